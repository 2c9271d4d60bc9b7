#include "world/smart_objects.hpp"

#include "model/intent.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"
#include "world/task_reservations.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// At least 1, so that a prop with no `prepare` time still has two distinct states.
Ticks slide_ticks(const Spot& spot) { return std::max(spot.prepare, 1); }

Position prop_position(const World& world, const SmartObject& smart_object, const Spot& spot, Ticks slid) {
    const float share = static_cast<float>(slid) / static_cast<float>(slide_ticks(spot));
    return world.terrain->beside(
        smart_object.position,
        smart_object.position + rotated(spot.prop_at + (spot.at - spot.prop_at) * share, smart_object.heading));
}

/// The prop's slot, unless it is gone, held or displaced.
Slot prop_on_track(const World& world, const SmartObject& smart_object, size_t spot) {
    const Slot slot = world.scene.slot_of(smart_object.spots[spot].prop);
    if (slot == no_slot) return no_slot;
    const Body& prop = world.scene.bodies[slot];
    const Position expected = prop_position(world, smart_object, world.rules->kinds[smart_object.kind].spots[spot],
                                            smart_object.spots[spot].slid);
    const bool is_there = std::min(world.rules->metric(prop.position, expected),
                                   world.rules->metric(prop.position, world.scene.homes[slot])) <= misplaced_m;
    return prop.holder == no_slot && is_there ? slot : no_slot;
}

/// Returns whether the prop moved.
bool slide_prop(World& world, SmartObject& smart_object, size_t index) {
    const Spot& spot = world.rules->kinds[smart_object.kind].spots[index];
    SpotState& state = smart_object.spots[index];
    if (state.prop == invalid_entity) return false;
    const Slot slot = prop_on_track(world, smart_object, index);
    const Ticks before = state.slid;
    state.slid = std::clamp(before + (state.prop_wanted ? 1 : -1), 0, slide_ticks(spot));
    if (slot != no_slot) {
        prepare_to_move(world, slot);
        Body& prop = world.scene.bodies[slot];
        const Position next =
            state.slid == before ? prop.position : prop_position(world, smart_object, spot, state.slid);
        prop.velocity = (next - prop.position) * static_cast<float>(world.rules->tick_rate);
        prop.position = next;
        world.note_shifted(slot);
    }
    return state.slid != before;
}

void end_task_at_spot(World& world, Slot holder) {
    release_reservation(world, holder);
    if (world.rules->traits_of(world.activities[holder].intent.action).runs_task())
        end_activity(world, holder, Result::absent, world.tick_events.action_results);
}

void move_smart_object(World& world, EntityId id, SmartObject& smart_object, const Body& body) {
    std::vector<Slot> props;
    props.reserve(smart_object.spots.size());
    for (size_t spot = 0; spot < smart_object.spots.size(); ++spot)
        props.push_back(prop_on_track(world, smart_object, spot));
    edit(world, id, smart_object, [&] {
        smart_object.position = body.position;
        smart_object.heading = body.heading;
        lay_out_spots(world, smart_object);
    });
    for (size_t index = 0; index < smart_object.spots.size(); ++index) {
        const Spot& spot = world.rules->kinds[smart_object.kind].spots[index];
        const SpotState& state = smart_object.spots[index];
        if (const Slot prop = world.scene.slot_of(state.prop); prop != no_slot)
            world.scene.homes[prop] = prop_position(world, smart_object, spot, 0);
        if (props[index] != no_slot)
            relocate(world, props[index], prop_position(world, smart_object, spot, state.slid));
        if (state.holder == no_slot) continue;
        if (world.tasks.reservations[state.holder].stage != TaskReservation::Stage::arrive) {
            end_task_at_spot(world, state.holder);
        } else if (is_working(world, state.holder)) {
            wake(world, state.holder);
            world.move_states[state.holder].start_move(MoveState::MoveMode::position, state.stand.position);
            world.activities[state.holder].intent.goal = state.stand.position;
        }
    }
}

}  // namespace

void lay_out_spots(const World& world, SmartObject& smart_object) {
    const std::vector<Spot>& spots = world.rules->kinds[smart_object.kind].spots;
    smart_object.spots.resize(spots.size());
    for (size_t spot = 0; spot < spots.size(); ++spot)
        smart_object.spots[spot].stand = region_point_at(
            world.terrain->beside(smart_object.position,
                                  smart_object.position + rotated(spots[spot].at, smart_object.heading)),
            static_terrain(world));
}

void open_smart_object(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    SmartObject& smart_object = world.tasks.smart_objects[body.id] = {body.kind, body.position, body.heading};
    smart_object.open = tasks_opened_by(world.kind_at(slot), *world.rules);
    lay_out_spots(world, smart_object);
    world.tasks.set_listed(true, body.id, smart_object, *world.rules, *world.terrain);
    if (!world.entity_flags[slot].is_static) world.tasks.unsettled.insert(body.id);
}

void spawn_props(World& world, EntityId object_id) {
    SmartObject& smart_object = world.tasks.smart_objects.at(object_id);
    for (size_t index = 0; index < smart_object.spots.size(); ++index) {
        const Spot& spot = world.rules->kinds[smart_object.kind].spots[index];
        if (spot.prop == none<KindId>) continue;
        const Position at = prop_position(world, smart_object, spot, 0);
        const Slot prop = spawn(world, {spot.prop, at, direction_or(smart_object.position - at, smart_object.heading)});
        if (prop != no_slot) smart_object.spots[index].prop = world.scene.bodies[prop].id;
    }
}

void despawn_props(World& world, const SmartObject& smart_object) {
    for (const SpotState& spot : smart_object.spots)
        if (const Slot prop = world.scene.slot_of(spot.prop); prop != no_slot)
            despawn(world, prop, DespawnEvent::Cause::removed);
}

void init_smart_object(World& world, Slot slot) {
    open_smart_object(world, slot);
    spawn_props(world, world.scene.bodies[slot].id);
}

void destroy_smart_object(World& world, Slot slot) {
    const EntityId id = world.scene.bodies[slot].id;
    const auto found = world.tasks.smart_objects.find(id);
    if (found == world.tasks.smart_objects.end()) return;
    for (const SpotState& spot : found->second.spots)
        if (spot.holder != no_slot) end_task_at_spot(world, spot.holder);
    despawn_props(world, found->second);
    world.tasks.set_listed(false, id, found->second, *world.rules, *world.terrain);
    world.tasks.smart_objects.erase(found);
    world.tasks.sliding.erase(id);
    world.tasks.unsettled.erase(id);
}

void follow_moved_objects(World& world) {
    constexpr float same_heading = 0.97F;
    std::erase_if(world.tasks.unsettled, [&](EntityId id) {
        const Slot slot = world.scene.slot_of(id);
        const Body body = world.scene.body_now(slot);
        SmartObject& smart_object = world.tasks.smart_objects.at(id);
        if (world.rules->metric(body.position, smart_object.position) > arrival_m ||
            dot(body.heading, smart_object.heading) < same_heading)
            move_smart_object(world, id, smart_object, body);
        return world.entity_flags[slot].is_static;
    });
}

void slide_props(World& world) {
    std::erase_if(world.tasks.sliding, [&](EntityId id) {
        SmartObject& smart_object = world.tasks.smart_objects.at(id);
        bool moved = false;
        for (size_t spot = 0; spot < smart_object.spots.size(); ++spot)
            moved = slide_prop(world, smart_object, spot) || moved;
        return !moved;
    });
}

}  // namespace hearsay
