#pragma once

#include "sim/test_world.hpp"
#include "world/task_reservations.hpp"

/// What must hold of tasks and items at the end of every tick. Each check returns the first fault, or nothing.
namespace hearsay::task_checks {

inline std::string fault_in_reservations(const World& world) {
    const TaskBoard& board = world.tasks;
    size_t reservations = 0;
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        const Body& body = world.scene.bodies[slot];
        const TaskReservation reservation =
            slot < board.reservations.size() ? board.reservations[slot] : TaskReservation{};
        if (reservation.task != body.task) return "a body shows a task that it does not hold";
        if (reservation.task == none<TaskId>) continue;
        ++reservations;
        if (body.id == invalid_entity || !is_working(world, slot)) return "a claim has no live worker";
        if (!(body.progress >= 0 && body.progress <= 1)) return "progress is out of bounds";
        const Slot holder = reservation.stage == TaskReservation::Stage::item_task
                                ? board.item_tasks.at(reservation.subject).holder
                                : board.smart_objects.at(reservation.subject).spots.at(reservation.spot).holder;
        if (holder != slot) return "two hold one spot or errand";
    }
    size_t held = 0;
    for (const auto& [id, smart_object] : board.smart_objects)
        for (const SpotState& spot : smart_object.spots) held += spot.holder != no_slot ? 1 : 0;
    for (const auto& [id, item_task] : board.item_tasks) held += item_task.holder != no_slot ? 1 : 0;
    return held == reservations ? "" : "a spot or an errand is held without a claim";
}

/// For worlds whose chains never end.
inline std::string fault_in_chains(const World& world) {
    size_t object_count = 0;
    for (const Body& body : world.scene.bodies) {
        if (body.id == invalid_entity || world.rules->kinds[body.kind].spots.empty()) continue;
        ++object_count;
        int64_t owed = 0;
        for (const auto& [task, count] : tasks_opened_by(world.rules->kinds[body.kind], *world.rules)) owed += count;
        const SmartObject& smart_object = world.tasks.smart_objects.at(body.id);
        for (const auto& [task, count] : smart_object.open) owed -= count;
        for (const SpotState& spot : smart_object.spots) owed -= spot.holder != no_slot ? 1 : 0;
        if (owed != 0) return "a place is " + std::to_string(owed) + " tasks short";
    }
    return object_count == world.tasks.smart_objects.size() ? "" : "a place that is gone has tasks";
}

inline std::string fault_in_index(const World& world) {
    const auto sizes = [](const TaskBoard& board) {
        std::map<TaskOfferKey, uint32_t> of_offers;
        for (const auto& [key, tree] : board.offers)
            if (tree.size() > 0) of_offers[key] = tree.size();
        return std::pair{of_offers, board.open.rows};
    };
    TaskBoard rebuilt{.smart_objects = world.tasks.smart_objects, .item_tasks = world.tasks.item_tasks};
    rebuilt.index(*world.rules, *world.terrain);
    return sizes(rebuilt) == sizes(world.tasks) ? "" : "the index differs from one built afresh";
}

inline std::string fault_in_items(const World& world) {
    const std::vector<Body>& bodies = world.scene.bodies;
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
        const Body& body = bodies[slot];
        if (body.id == invalid_entity) continue;
        if (body.holds != no_slot && (bodies[body.holds].id == invalid_entity || bodies[body.holds].holder != slot))
            return "someone holds an item that is elsewhere";
        if (body.holder == no_slot) continue;
        const Body& holder = bodies[body.holder];
        if (holder.id == invalid_entity || holder.holds != slot || holder.position != body.position)
            return "an item is not with its holder";
    }
    return {};
}

inline std::string fault_in_props(const World& world) {
    size_t props = 0;
    for (const auto& [id, smart_object] : world.tasks.smart_objects) {
        for (size_t index = 0; index < smart_object.spots.size(); ++index) {
            const Spot& spot = world.rules->kinds[smart_object.kind].spots.at(index);
            const SpotState& state = smart_object.spots[index];
            if (spot.prop == none<KindId>) continue;
            ++props;
            const Slot prop = world.scene.slot_of(state.prop);
            if (prop == no_slot || world.scene.bodies[prop].kind != spot.prop) return "a spot lacks its prop";
            const Vec2 home = smart_object.position + rotated(spot.prop_at, smart_object.heading);
            if (state.holder == no_slot && !world.tasks.sliding.contains(id) &&
                distance(world.scene.bodies[prop].position.flat(), home) > 0.001F)
                return "a prop has come to rest away from home";
        }
    }
    for (const Body& body : world.scene.bodies)
        props -= body.id != invalid_entity && world.rules->kinds[body.kind].is_prop;
    return props == 0 ? "" : "a prop has outlived its spot";
}

inline std::string first_fault(const World& world) {
    for (const auto check : {fault_in_reservations, fault_in_chains, fault_in_index, fault_in_items, fault_in_props})
        if (std::string fault = check(world); !fault.empty()) return fault;
    return {};
}

}  // namespace hearsay::task_checks
