#pragma once

#include <span>
#include <vector>

#include "space/pathfinding/cost_circle.hpp"
#include "world/world.hpp"

// The circles that an agent's paths avoid, which its last think drew around what it believes.
namespace hearsay {

/// The CostCircle::entry of a solid body that is in the way. It is listed only until a path is found.
constexpr uint32_t solid_entry = UINT32_MAX;

inline std::span<const CostCircle> avoided_by(const World& world, Slot slot) {
    return slot < world.avoided.size() ? world.avoided[slot] : std::span<const CostCircle>();
}

/// Replaces the agent's circles, and has it plan again if a new one lies on its path. Writes only to that slot.
void set_avoided(World& world, Slot slot, std::span<const CostCircle> believed);

}  // namespace hearsay
