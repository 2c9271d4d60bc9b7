#pragma once

#include <span>

#include "world/world.hpp"

namespace hearsay {

/// A bit in World::spawned_by: a reload left its entry with more than its `count`, so this one will not respawn.
constexpr uint32_t surplus_spawn = 0x80000000;

struct SpawnParams {
    KindId kind{};
    Position position;
    Vec2 heading{1, 0};
    std::span<const StatValue> stats;  ///< In place of the kind's.
    uint32_t spawned_by = no_spawn;
    Controller controller = Controller::itself;
    EntityId id = invalid_entity;  ///< A former or reserved id. By default it gets the next one.
    EntityId owner = invalid_entity;
    EntityId bearer = invalid_entity;       ///< A living entity, for a kind that is `attached`.
    std::span<const StatRule> start_rules;  ///< For some of `stats`, the expressions that give them.
};

/// Returns `no_slot`, and reports a problem, when the limit on entities or on minds is reached.
Slot spawn(World& world, const SpawnParams& params);

/// Removes the entity at once, drops what it holds, and schedules its respawn.
void despawn(World& world, Slot slot, DespawnEvent::Cause cause, EntityId by = invalid_entity);

/// Gives one that has just spawned an earlier spawn tick, from which its `lifetime` and `every` then count.
void backdate(World& world, Slot slot, Tick spawned_at);

/// Moves it, and what it holds, other than by walking. It keeps its path.
void displace(World& world, Slot slot, Position position);

/// Teleports it: the same, and it ends a push and plans its path again.
void relocate(World& world, Slot slot, Position position);

/// Sets the flags that derive from the entity's kind and controller.
void derive_entity_flags(World& world, Slot slot);

void pick_up(World& world, Slot holder, Slot item);

/// Takes the item out of the hands that hold it, if any do.
void put_down(World& world, Slot item);

/// Ends the running action, and reports `result` for it.
void end_activity(World& world, Slot slot, Result result, std::vector<ActionResult>& action_results);

/// Ends it and leaves the report to the caller. An agent's own choice stays visible until it next thinks.
void close_activity(World& world, Slot slot);

}  // namespace hearsay
