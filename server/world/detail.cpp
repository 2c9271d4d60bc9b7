#include "world/detail.hpp"

#include <algorithm>

#include "space/mesh/mesh_terrain.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

void leave_far_grid(World& world, Slot slot) {
    EntityFlags& entity_flags = world.entity_flags[slot];
    if (!entity_flags.in_far_grid) return;
    world.scene.far.remove(world.listed_at[slot], slot);
    world.listed_at[slot] = {};
    entity_flags.in_far_grid = false;
    entity_flags.in_moving_grid = true;
    world.index_flags(slot);
    world.note_shifted(slot);  // It is in no grid until the publish phase.
}

/// Its leg was found to be open as it began, so usually only the height is needed.
Position on_the_ground(const World& world, Slot slot, Position position) {
    constexpr float within_m = 0.15F;
    const Terrain& terrain = terrain_at_slot(world, slot);
    if (const std::optional<float> z = terrain.mesh()->surface_near(position.point(), within_m))
        return Position::at(position.flat(), *z);
    const Position from = world.scene.bodies[slot].position;
    return terrain.slide(from, position - from, world.kind_at(slot).radius_m);
}

}  // namespace

void catch_up_position(World& world, Slot slot) {
    Scene& scene = world.scene;
    FarState& far_state = scene.far_states[slot];
    if (far_state.moved_to >= scene.moves_done()) return;
    if (Body& body = scene.bodies[slot]; body.velocity != Vec2{}) {
        const Position position = scene.position_of(slot);
        body.position = scene.metric.has_heights ? on_the_ground(world, slot, position) : position;
    }
    far_state.moved_to = scene.moves_done();
}

void wake(World& world, Slot slot) {
    const EntityFlags entity_flags = world.entity_flags[slot];
    if (!entity_flags.is_far) return;
    if (!entity_flags.needs_update) return make_near(world, slot);
    catch_up_position(world, slot);
    Tick& wake_at = world.scene.far_states[slot].wake_at;
    wake_at = std::min(wake_at, world.scene.moves_done());
    world.index_flags(slot);
}

void keep_near_until(World& world, Slot slot, Tick until) {
    Tick& near_until = world.scene.far_states[slot].near_until;
    near_until = std::max(near_until, until);
    wake(world, slot);
}

void alert(World& world, Slot slot) {
    constexpr double alert_s = 5;
    if (world.scene.has_detail && world.entity_flags[slot].thinks)
        keep_near_until(world, slot, world.now() + 1 + world.rules->ticks(alert_s));
}

void prepare_to_move(World& world, Slot slot) {
    if (!world.entity_flags[slot].is_far) return;
    keep_near_until(world, slot, world.now() + 2);
    leave_far_grid(world, slot);
}

void make_near(World& world, Slot slot) {
    leave_far_grid(world, slot);
    FarState& far_state = world.scene.far_states[slot];
    far_state = {.near_until = far_state.near_until};
    world.listed_at[slot] = {};
    world.entity_flags[slot].is_far = false;
    world.index_flags(slot);
}

void make_far(World& world, Slot slot) {
    const Tick moves_done = world.scene.moves_done();
    world.scene.far_states[slot] = {.moved_to = moves_done, .drifted_to = moves_done, .wake_at = moves_done};
    EntityFlags& entity_flags = world.entity_flags[slot];
    entity_flags.is_far = true;
    if (!entity_flags.is_static && entity_flags.in_moving_grid) {
        entity_flags.in_moving_grid = false;
        entity_flags.in_far_grid = true;
        world.sets.strayed.set(slot, true);
    }
    world.index_flags(slot);
}

}  // namespace hearsay
