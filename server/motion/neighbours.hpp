// The narrow phase of collision detection: which bodies are near one, before this tick's moves.
#pragma once

#include <array>
#include <span>

#include "motion/velocity_selection.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether `test(slot)` holds for any other body of the moving grid that may be within `reach_m` of the slot's centre,
/// counting from that body's edge. `nearby` is the slot's result from the broad phase.
template <class Test>
[[gnu::always_inline]] inline bool any_candidate(const World& world, Slot slot, NeighbourMask nearby, float reach_m,
                                                 Test&& test) {
    const auto holds_for = [&](Slot other, float max_radius_m) {
        const float radius_m = world.collision_radii[other];
        return radius_m > 0 && radius_m <= max_radius_m && other != slot && test(other);
    };
    const BroadPhase& broad_phase = world.broad_phase;
    if (nearby.lanes != NeighbourMask::scattered) {
        const Slot* const slots = world.scene.moving.slots() + nearby.first;
        for (uint32_t lanes = nearby.lanes; lanes != 0; lanes &= lanes - 1)
            if (holds_for(slots[std::countr_zero(lanes)], broad_phase.usual_radius_m)) return true;
        return false;
    }
    const Vec2 centre = world.scene.bodies[slot].position.flat();
    bool found = false;
    const auto search = [&](const SpatialGrid& grid, float max_radius_m) {
        found = found || grid.any_near(centre, reach_m + max_radius_m,
                                       [&](Slot other) { return holds_for(other, max_radius_m); });
    };
    broad_phase.large_bodies.for_each_level(search);
    search(world.scene.moving, broad_phase.usual_radius_m);
    return found;
}

/// The bodies within a margin of touching one body, each with its full clearance and as nobody's leader or goal.
class Neighbours {
public:
    /// The limit keeps a pile of bodies at one point from taking quadratic time.
    static constexpr size_t capacity = 32;

    /// Those within `ahead_m` in front of a body that faces `direction`, and within `around_m` on any side. If there
    /// are too many it narrows both. Solid ones come first.
    Neighbours(const World& world, Slot slot, NeighbourMask nearby, Vec2 direction, float ahead_m, float around_m);

    Neighbours(const Neighbours&) = delete;
    Neighbours& operator=(const Neighbours&) = delete;

    std::span<Neighbour> all() { return {list.data(), count_}; }

    /// The margin on every side that was searched. A step of half this cannot meet anybody else.
    float around_m() const { return around_m_; }

private:
    /// Each returns whether the list is full.
    bool search(NeighbourMask nearby);
    bool add_solids();
    bool add(Slot other, Position position);

    const World& world_;
    const Body& body_;
    const Kind& kind_;
    Slot slot_;
    Vec2 direction_;
    float ahead_m_, around_m_;
    size_t count_ = 0;
    union {
        std::array<Neighbour, capacity> list;  ///< In a union, so that it is not cleared for each body on each tick.
    };
};

}  // namespace hearsay
