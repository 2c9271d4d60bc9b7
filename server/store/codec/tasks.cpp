#include "store/codec/world.hpp"

#include "world/terrain_access.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(TaskReservation::Stage::item_task) == 4, "stages are saved by number, so new ones go last");

void write_count(TaskId task, uint64_t count, saved::TaskCount& out) {
    out.set_task(Encoder::name(task));
    out.set_count(count);
}

void write_smart_object(const SmartObject& smart_object, saved::SmartObject& out) {
    out.set_kind(Encoder::name(smart_object.kind));
    write(smart_object.position, out.mutable_position());
    write(smart_object.heading, out.mutable_heading());
    for (const SpotState& spot : smart_object.spots) {
        saved::Spot& row = *out.add_spots();
        write(spot.stand.position, row.mutable_stand());
        if (spot.holder != no_slot) row.set_holder_slot(spot.holder);
        row.set_prop(raw(spot.prop));
        row.set_prop_wanted(spot.prop_wanted);
        row.set_slid(spot.slid);
    }
    for (const auto& [task, count] : smart_object.open) write_count(task, count, *out.add_open());
}

SmartObject read_smart_object(const Decoder& decoder, const saved::SmartObject& from, const World& world) {
    SmartObject smart_object{decoder.needed<KindId>(from.kind()), decoder.position(from.position()),
                             read(from.heading())};
    for (const saved::Spot& row : from.spots())
        smart_object.spots.push_back({region_point_at(decoder.position(row.stand()), static_terrain(world)),
                                      read_holder(row, world), EntityId{row.prop()}, row.prop_wanted(), row.slid()});
    if (smart_object.spots.size() != decoder.rules.kinds[smart_object.kind].spots.size())
        throw CorruptionError("a place has the wrong spots");
    for (const saved::TaskCount& row : from.open())
        smart_object.open[decoder.needed<TaskId>(row.task())] = static_cast<uint32_t>(row.count());
    return smart_object;
}

void write_item_task(const Encoder& encoder, const ItemTask& item_task, saved::ItemTask& out) {
    out.set_task(Encoder::name(item_task.task));
    write(item_task.where.position, out.mutable_position());
    out.set_seen_at(encoder.time(item_task.seen_at));
    out.set_until(encoder.time(item_task.until));
    if (item_task.holder != no_slot) out.set_holder_slot(item_task.holder);
}

ItemTask read_item_task(const Decoder& decoder, const saved::ItemTask& from, const World& world) {
    return {decoder.needed<TaskId>(from.task()),
            region_point_at(decoder.position(from.position()), static_terrain(world)), decoder.time(from.seen_at()),
            decoder.time(from.until()), read_holder(from, world)};
}

void write_reservation(const Encoder& encoder, const TaskReservation& reservation, saved::TaskReservation& out) {
    out.set_task(Encoder::name(reservation.task));
    out.set_stage(raw(reservation.stage));
    out.set_spot(reservation.spot);
    out.set_step(reservation.step);
    out.set_subject(raw(reservation.subject));
    out.set_began(encoder.time(reservation.began));
    out.set_due(encoder.time(reservation.due));
}

TaskReservation read_reservation(const Decoder& decoder, const saved::TaskReservation& from) {
    return {.task = decoder.needed<TaskId>(from.task()),
            .stage = read_enum(from.stage(), TaskReservation::Stage::item_task),
            .spot = from.spot(),
            .step = from.step(),
            .subject = EntityId{from.subject()},
            .began = decoder.time(from.began()),
            .due = decoder.time(from.due())};
}

}  // namespace

void write_tasks(const Encoder& encoder, const TaskBoard& board, saved::TaskBoard& out) {
    for (const auto& [id, smart_object] : board.smart_objects) {
        saved::SmartObject& row = *out.add_smart_objects();
        row.set_id(raw(id));
        write_smart_object(smart_object, row);
    }
    for (const auto& [item, item_task] : board.item_tasks) {
        saved::ItemTask& row = *out.add_item_tasks();
        row.set_item(raw(item));
        write_item_task(encoder, item_task, row);
    }
    for (Slot slot = 0; slot < board.reservations.size(); ++slot) {
        if (board.reservations[slot].task == none<TaskId>) continue;
        saved::TaskReservation& row = *out.add_reservations();
        row.set_slot(slot);
        write_reservation(encoder, board.reservations[slot], row);
    }
    for (const uint64_t& count : board.completed)
        write_count(board.completed.id_of(count), count, *out.add_completed());
    for (const EntityId id : board.sliding) out.add_sliding(raw(id));
    for (const EntityId id : board.unsettled) out.add_unsettled(raw(id));
}

void read_tasks(const Decoder& decoder, const saved::TaskBoard& from, World& world) {
    TaskBoard& board = world.tasks;
    for (const saved::SmartObject& row : from.smart_objects())
        board.smart_objects[EntityId{row.id()}] = read_smart_object(decoder, row, world);
    for (const saved::ItemTask& row : from.item_tasks())
        board.item_tasks[EntityId{row.item()}] = read_item_task(decoder, row, world);
    for (const saved::TaskReservation& row : from.reservations()) {
        const Slot slot = read_slot(row.slot(), world);
        if (board.reservations.size() <= slot) board.reservations.resize(size_t{slot} + 1);
        board.reservations[slot] = read_reservation(decoder, row);
    }
    for (const saved::TaskCount& row : from.completed())
        board.completed[decoder.needed<TaskId>(row.task())] = row.count();
    for (const uint64_t id : from.sliding()) board.sliding.insert(EntityId{id});
    for (const uint64_t id : from.unsettled()) board.unsettled.insert(EntityId{id});
    board.index(decoder.rules, *world.terrain);
}

}  // namespace hearsay::store
