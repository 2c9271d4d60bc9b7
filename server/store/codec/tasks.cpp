#include "store/codec/world.hpp"

#include "world/open_ground.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(Claim::Stage::errand) == 4, "stages are saved by number, so new ones go last");

void write_count(TaskId task, uint64_t count, saved::TaskCount& out) {
    out.set_task(Encoder::name(task));
    out.set_count(count);
}

void write_site(const Site& site, saved::Site& out) {
    out.set_kind(Encoder::name(site.kind));
    write(site.position, out.mutable_position());
    write(site.heading, out.mutable_heading());
    for (const SpotState& spot : site.spots) {
        saved::Spot& row = *out.add_spots();
        write(spot.stand.position, row.mutable_stand());
        if (spot.holder != no_slot) row.set_holder_slot(spot.holder);
        row.set_prop(raw(spot.prop));
        row.set_prop_wanted(spot.prop_wanted);
        row.set_slid(spot.slid);
    }
    for (const auto& [task, count] : site.open) write_count(task, count, *out.add_open());
}

Site read_site(const Decoder& decoder, const saved::Site& from, const World& world) {
    Site site{decoder.needed<KindId>(from.kind()), read(from.position()), read(from.heading())};
    for (const saved::Spot& row : from.spots())
        site.spots.push_back({footfall_at(read(row.stand()), bare_map(world)), read_holder(row, world),
                              EntityId{row.prop()}, row.prop_wanted(), row.slid()});
    if (site.spots.size() != decoder.rules.kinds[site.kind].spots.size()) throw Damaged("a place has the wrong spots");
    for (const saved::TaskCount& row : from.open())
        site.open[decoder.needed<TaskId>(row.task())] = static_cast<uint32_t>(row.count());
    return site;
}

void write_errand(const Encoder& encoder, const Errand& errand, saved::Errand& out) {
    out.set_task(Encoder::name(errand.task));
    write(errand.where.position, out.mutable_position());
    out.set_seen_at(encoder.time(errand.seen_at));
    out.set_until(encoder.time(errand.until));
    if (errand.holder != no_slot) out.set_holder_slot(errand.holder);
}

Errand read_errand(const Decoder& decoder, const saved::Errand& from, const World& world) {
    return {decoder.needed<TaskId>(from.task()), footfall_at(read(from.position()), bare_map(world)),
            decoder.time(from.seen_at()), decoder.time(from.until()), read_holder(from, world)};
}

void write_claim(const Encoder& encoder, const Claim& claim, saved::Claim& out) {
    out.set_task(Encoder::name(claim.task));
    out.set_stage(raw(claim.stage));
    out.set_spot(claim.spot);
    out.set_step(claim.step);
    out.set_subject(raw(claim.subject));
    out.set_began(encoder.time(claim.began));
    out.set_due(encoder.time(claim.due));
}

Claim read_claim(const Decoder& decoder, const saved::Claim& from) {
    return {.task = decoder.needed<TaskId>(from.task()),
            .stage = read_enum(from.stage(), Claim::Stage::errand),
            .spot = from.spot(),
            .step = from.step(),
            .subject = EntityId{from.subject()},
            .began = decoder.time(from.began()),
            .due = decoder.time(from.due())};
}

}  // namespace

void write_tasks(const Encoder& encoder, const TaskBoard& board, saved::TaskBoard& out) {
    for (const auto& [id, site] : board.sites) {
        saved::Site& row = *out.add_sites();
        row.set_id(raw(id));
        write_site(site, row);
    }
    for (const auto& [item, errand] : board.errands) {
        saved::Errand& row = *out.add_errands();
        row.set_item(raw(item));
        write_errand(encoder, errand, row);
    }
    for (Slot slot = 0; slot < board.claims.size(); ++slot) {
        if (board.claims[slot].task == none<TaskId>) continue;
        saved::Claim& row = *out.add_claims();
        row.set_slot(slot);
        write_claim(encoder, board.claims[slot], row);
    }
    for (const uint64_t& count : board.completed)
        write_count(board.completed.id_of(count), count, *out.add_completed());
    for (const EntityId id : board.sliding) out.add_sliding(raw(id));
    for (const EntityId id : board.unsettled) out.add_unsettled(raw(id));
}

void read_tasks(const Decoder& decoder, const saved::TaskBoard& from, World& world) {
    TaskBoard& board = world.tasks;
    for (const saved::Site& row : from.sites()) board.sites[EntityId{row.id()}] = read_site(decoder, row, world);
    for (const saved::Errand& row : from.errands())
        board.errands[EntityId{row.item()}] = read_errand(decoder, row, world);
    for (const saved::Claim& row : from.claims()) {
        const Slot slot = read_slot(row.slot(), world);
        if (board.claims.size() <= slot) board.claims.resize(size_t{slot} + 1);
        board.claims[slot] = read_claim(decoder, row);
    }
    for (const saved::TaskCount& row : from.completed())
        board.completed[decoder.needed<TaskId>(row.task())] = row.count();
    for (const uint64_t id : from.sliding()) board.sliding.insert(EntityId{id});
    for (const uint64_t id : from.unsettled()) board.unsettled.insert(EntityId{id});
    board.index(decoder.rules, *world.terrain);
}

}  // namespace hearsay::store
