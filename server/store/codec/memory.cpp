#include "store/codec/mind.hpp"

#include "memory/migration.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(why::Source::planted) == 5, "sources are saved by number, so new ones go last");

template <class... Columns>
int count_rows(int rows, const Columns&... columns) {
    if (((columns.size() != rows) || ...)) throw CorruptionError("its columns differ in length");
    return rows;
}

template <class Columns>
Position position_in(const Decoder& decoder, const Columns& from, int row) {
    const Vec2 flat{from.x(row), from.y(row)};
    if (from.z().empty()) return position_without_z(flat, decoder.terrain);
    count_rows(from.x_size(), from.z());
    return Position::at(flat, from.z(row));
}

void write_sightings(const Encoder& encoder, const Memory& memory, saved::Sightings& out) {
    using namespace sighting_flag;
    const auto stats = static_cast<int>(encoder.rules.visible_stats.size());
    for (const auto& [slot, seen, lasts] : memory.held_sightings(encoder.now)) {
        out.add_slot(static_cast<uint32_t>(slot));
        out.add_id(raw(seen.id));
        out.add_kind(Encoder::name(seen.kind));
        out.add_action(Encoder::name(seen.action));
        out.add_flags((seen.in_sight ? in_sight : 0) | (seen.moving ? moving : 0) | (lasts ? lasting : 0) |
                      (seen.known ? 0 : missing) | (seen.details != nullptr ? detailed : 0));
        out.add_age(seen.age);
        out.add_x(seen.position.x);
        out.add_y(seen.position.y);
        if (encoder.rules.metric.has_heights) out.add_z(seen.position.z);
        for (int stat = 0; stat < stats; ++stat) out.add_stats(seen.stat(stat));
        if (seen.details != nullptr) write(*seen.details, out.add_details());
    }
}

void read_sightings(const Decoder& decoder, const saved::Sightings& from, Memory& memory) {
    using namespace sighting_flag;
    const int rows = count_rows(from.slot_size(), from.id(), from.kind(), from.action(), from.flags(), from.age(),
                                from.x(), from.y());
    std::vector<float> stats;
    int details_read = 0;
    for (int row = 0; row < rows; ++row) {
        const auto has = [&](uint32_t flag) { return (from.flags(row) & flag) != 0; };
        const Position position = position_in(decoder, from, row);
        if (has(detailed) && details_read == from.details_size()) throw CorruptionError("a sighting lacks its details");
        ItemDetails details =
            has(detailed) ? read(decoder, from.details(details_read++)) : ItemDetails{.home = position};
        Sighting seen{.id = EntityId{from.id(row)},
                      .kind = decoder.required_saved_id<KindId>(from.kind(row)),
                      .action = decoder.saved_id<ActionId>(from.action(row)),
                      .known = !has(missing),
                      .in_sight = has(in_sight),
                      .moving = has(moving),
                      .position = position,
                      .age = from.age(row),
                      .details = &details};
        if (!remap_fields(seen, decoder.remap)) continue;
        remap_fields(details, decoder.remap);
        decoder.read_visible_stats(from.stats(), row, seen.kind, stats);
        seen.stats = stats.data();
        memory.restore({from.slot(row), seen, has(lasting)}, decoder.rules, decoder.now);
    }
}

void write_associations(const Encoder& encoder, const Memory& memory, saved::Associations& out) {
    for (const Association& held : memory.associations().held()) {
        out.add_concept_name(Encoder::name(ConceptId{held.concept_id}));
        out.add_actor(raw(held.actor));
        out.add_actor_kind(Encoder::name(held.actor_kind));
        out.add_target(raw(held.target));
        out.add_target_kind(Encoder::name(held.target_kind));
        out.add_source(raw(held.source));
        out.add_informant(raw(held.informant()));
        out.add_x(held.position.x);
        out.add_y(held.position.y);
        if (encoder.rules.metric.has_heights) out.add_z(held.position.z);
        out.add_strength(held.strength);
        out.add_stamped(encoder.time(held.stamped));
        out.add_faults(held.faults);
        out.add_prior_age_s(held.prior_age_s);
    }
}

void read_associations(const Decoder& decoder, const saved::Associations& from, Memory& memory) {
    const int rows =
        count_rows(from.concept_name_size(), from.actor(), from.actor_kind(), from.target(), from.target_kind(),
                   from.source(), from.informant(), from.x(), from.y(), from.strength(), from.stamped());
    for (int row = 0; row < rows; ++row) {
        Association held{.actor = EntityId{from.actor(row)},
                         .target = EntityId{from.target(row)},
                         .informant_bits = from.informant(row),
                         .source = read_enum(from.source(row), why::Source::planted),
                         .stamped = from.stamped(row),
                         .concept_id = decoder.required_saved_id<ConceptId>(from.concept_name(row)),
                         .position = position_in(decoder, from, row),
                         .strength = from.strength(row),
                         .actor_kind = decoder.saved_id<KindId>(from.actor_kind(row)),
                         .target_kind = decoder.saved_id<KindId>(from.target_kind(row))};
        if (!from.faults().empty() || !from.prior_age_s().empty()) {
            count_rows(rows, from.faults(), from.prior_age_s());
            if (from.faults(row) > fault::all) throw CorruptionError("it has a value that this release does not know");
            held.faults = from.faults(row) & fault::all;
            held.prior_age_s = from.prior_age_s(row);
        }
        if (remap_association(held, decoder.remap, decoder.now)) memory.restore(held, decoder.rules, decoder.now);
    }
}

}  // namespace

void write(const Encoder& encoder, const Observation& seen, saved::Observation* out) {
    out->set_id(raw(seen.id));
    write(seen.position, out->mutable_position());
    out->set_at(encoder.time(seen.at));
}

Observation read_saved(const Decoder& decoder, const saved::Observation& seen) {
    return {EntityId{seen.id()}, decoder.position(seen.position()), seen.at()};
}

void write_memory(const Encoder& encoder, const Memory& memory, saved::Mind& out) {
    write_sightings(encoder, memory, *out.mutable_sightings());
    write_associations(encoder, memory, *out.mutable_associations());
    for (const Trails::Trail& trail : memory.trails().all()) {
        saved::Trail& row = *out.add_trails();
        write(encoder, trail.anchor, row.mutable_anchor());
        for (const Observation& seen : trail.observations) write(encoder, seen, row.add_observations());
    }
}

void read_memory(const Decoder& decoder, const saved::Mind& from, Memory& memory) {
    read_associations(decoder, from.associations(), memory);
    read_sightings(decoder, from.sightings(), memory);
    for (const saved::Trail& row : from.trails()) {
        Trails::Trail trail{EntityId{row.anchor().id()}, {}, read_saved(decoder, row.anchor())};
        for (const saved::Observation& seen : row.observations())
            trail.observations.push_back(read_saved(decoder, seen));
        remap_fields(trail, decoder.remap);
        memory.restore(std::move(trail));
    }
}

}  // namespace hearsay::store
