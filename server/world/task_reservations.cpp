#include "world/task_reservations.hpp"

#include "world/smart_objects.hpp"

namespace hearsay {
namespace {

TaskReservation take_reservation(World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    body.task = none<TaskId>;
    body.progress = 0;
    return std::exchange(world.tasks.reservations[slot], {});
}

void vacate(World& world, const TaskReservation& reservation, TaskId opened) {
    SmartObject& smart_object = world.tasks.smart_objects.at(reservation.subject);
    edit(world, reservation.subject, smart_object, [&] {
        SpotState& spot = smart_object.spots[reservation.spot];
        spot.holder = no_slot;
        if (std::exchange(spot.prop_wanted, false)) world.tasks.sliding.insert(reservation.subject);
        if (opened != none<TaskId>) ++smart_object.open[opened];
    });
}

}  // namespace

void reserve(World& world, Slot slot, const TaskMatch& match) {
    TaskBoard& board = world.tasks;
    if (board.reservations.size() <= slot) board.reservations.resize(world.entity_flags.size());
    TaskReservation& reservation = board.reservations[slot] = {
        .task = match.task, .spot = match.spot, .subject = match.subject, .began = world.activities[slot].began};
    world.scene.bodies[slot].task = match.task;
    if (!world.rules->tasks[match.task].type.empty()) {
        reservation.stage = TaskReservation::Stage::item_task;
        ItemTask& item_task = board.item_tasks.at(match.subject);
        return edit(world, match.subject, item_task, [&] { item_task.holder = slot; });
    }
    SmartObject& smart_object = board.smart_objects.at(match.subject);
    edit(world, match.subject, smart_object, [&] {
        smart_object.spots[match.spot].holder = slot;
        if (--smart_object.open[match.task] == 0) smart_object.open.erase(match.task);
    });
}

void release_reservation(World& world, Slot slot) {
    const TaskReservation reservation = take_reservation(world, slot);
    if (reservation.stage != TaskReservation::Stage::item_task) return vacate(world, reservation, reservation.task);
    ItemTask& item_task = world.tasks.item_tasks.at(reservation.subject);
    edit(world, reservation.subject, item_task, [&] {
        item_task.holder = no_slot;
        item_task.until = std::max(item_task.until, world.now() + world.rules->tick_rate);
    });
}

void fulfil_reservation(World& world, Slot slot) {
    const TaskReservation reservation = take_reservation(world, slot);
    ++world.tasks.completed[reservation.task];
    if (reservation.stage != TaskReservation::Stage::item_task)
        return vacate(world, reservation, world.rules->tasks[reservation.task].then);
    world.tasks.item_tasks.erase(reservation.subject);
}

bool post_item_task(World& world, EntityId item, const ItemTask& update) {
    const auto [found, is_new] = world.tasks.item_tasks.try_emplace(item, update);
    ItemTask& item_task = found->second;
    if (is_new) {
        world.tasks.set_listed(true, item, item_task, *world.rules, *world.terrain);
        return true;
    }
    if (item_task.task != update.task) return false;
    edit(world, item, item_task, [&] {
        item_task.until = std::max(item_task.until, update.until);
        if (update.seen_at <= item_task.seen_at) return;
        item_task.where = update.where;
        item_task.seen_at = update.seen_at;
    });
    return false;
}

void close_lapsed_item_tasks(World& world) {
    std::erase_if(world.tasks.item_tasks, [&](const auto& entry) {
        const auto& [item, item_task] = entry;
        if (item_task.holder != no_slot || item_task.until >= world.now()) return false;
        world.tasks.set_listed(false, item, item_task, *world.rules, *world.terrain);
        return true;
    });
}

}  // namespace hearsay
