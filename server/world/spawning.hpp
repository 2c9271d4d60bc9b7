#pragma once

#include <optional>
#include <string>

#include "world/world.hpp"

namespace hearsay {

/// The most spawns or despawns of one cause that a tick takes from a burst. The rest wait for later ticks.
constexpr uint32_t burst_per_tick = 1024;

/// A walkable position within the placement, where the body fits if sampling finds one. Empty if it has no floor.
std::optional<Position> choose_position(const Placement& placement, float radius_m, const Terrain& terrain,
                                        RandomKey key);

/// Spawns that many entities from one entry in Rulebook::spawns.
void spawn_from(World& world, uint32_t spawn_index, uint32_t count);

/// Whether some entities' `lifetime` ended on an earlier tick, in a burst, and they have yet to despawn.
inline bool has_late_expiries(const World& world) {
    return !world.expiries.empty() && world.expiries.begin()->first < world.now();
}

/// Whether it is one of those, which must have no more effect on the world. False for `no_slot`.
inline bool has_outlived(const World& world, Slot slot) {
    return slot != no_slot && after(world.spawned_at[slot], world.kind_at(slot).lifetime) < world.now();
}

/// Spawns it now, unless this tick has already grown the world by a burst's share. It then waits for `run_timers`.
void spawn_or_defer(World& world, const EffectSpawn& request);

/// Spawns at once all of World::deferred_spawns but the oldest `kept`.
void spawn_deferred_after(World& world, size_t kept);

/// Spawns one tick's share of World::owed_spawns.
void spawn_owed(World& world);

/// Despawns entities whose `lifetime` is over, and respawns the entities and avatars that are due, oldest first.
void run_timers(World& world);

/// What a dead avatar will return with. Empty for one that is not dead.
std::vector<StatValue> stats_kept_by_dead(const Player& player, const Rulebook& rules);

/// Returns the avatar's id, or `invalid_entity` when there is no room for it. A dead avatar waits for its respawn.
EntityId join(World& world, const command::Join& request);
void leave(World& world, const std::string& name);

/// Drops all that is kept of a player whose avatar is not in the world.
void forget_player(World& world, const std::string& name);

}  // namespace hearsay
