#include "motion/neighbours.hpp"

#include <algorithm>

#include "motion/solid_bodies.hpp"
#include "world/detail.hpp"

namespace hearsay {
namespace {

/// A random direction from one body to another at the same point. The two get opposite directions.
[[gnu::noinline, gnu::cold]] Vec2 drawn_direction(const World& world, Slot self, Slot other) {
    const RandomKey key = world.random.with(world.now(), std::min(self, other), std::max(self, other));
    return exact::direction(360 * key.unit()) * (self < other ? 1.F : -1.F);
}

}  // namespace

// NOLINTNEXTLINE(*-member-init): the list is written before it is read.
Neighbours::Neighbours(const World& world, Slot slot, NeighbourMask nearby, Vec2 direction, float ahead_m,
                       float around_m)
    : world_(world),
      body_(world.scene.bodies[slot]),
      kind_(world.kind_at(slot)),
      slot_(slot),
      direction_(direction),
      ahead_m_(std::max(ahead_m, around_m)),
      around_m_(around_m) {
    constexpr float narrowest_m = 0.1F;
    while (search(nearby) && ahead_m_ > narrowest_m) {
        ahead_m_ /= 2;
        around_m_ = std::min(around_m_, ahead_m_);
    }
}

bool Neighbours::search(NeighbourMask nearby) {
    count_ = 0;
    const bool has_solids = nearby.may_have_solids();
    if (has_solids && add_solids()) return true;
    if (world_.collision_radii[slot_] == 0 || !world_.entity_flags[slot_].in_moving_grid) return false;
    return any_candidate(world_, slot_, nearby, kind_.radius_m + ahead_m_, [&](Slot other) {
        return !(has_solids && world_.sets.solids.contains(other)) && add(other, world_.scene.bodies[other].position);
    });
}

[[gnu::noinline]] bool Neighbours::add_solids() {
    const Vec2 centre = body_.position.flat();
    bool is_full = false;
    for_each_solid_near(world_, centre, kind_.radius_m + ahead_m_, [&](Slot other) {
        is_full = is_full || (other != slot_ && add(other, world_.scene.bodies[other].position));
    });
    std::ranges::sort(all(), {}, &Neighbour::slot);
    return is_full;
}

[[gnu::always_inline]] inline bool Neighbours::add(Slot other, Position position) {
    constexpr float skin_m = 0.004F;  // So that rounding cannot let a body creep into a solid one.
    const Vec2 offset = position - body_.position;
    const bool is_solid = world_.rules->uses.solid && world_.sets.solids.contains(other);
    const float radii_m = kind_.radius_m + (is_solid ? world_.kind_at(other).radius_m : world_.collision_radii[other]);
    const float margin_m = dot(offset, direction_) > 0 ? ahead_m_ : around_m_;
    if (length_squared(offset) >= square(radii_m + margin_m) ||
        !world_.terrain->are_on_one_storey(body_.position.z, position.z))
        return false;
    const float distance_m = length(offset);
    const Vec2 velocity = world_.scene.bodies[other].velocity;
    list[count_++] = {.offset = offset,
                      .toward = distance_m > 1e-5F ? offset * (1 / distance_m) : drawn_direction(world_, slot_, other),
                      .velocity = velocity,
                      .distance_m = distance_m,
                      .radii_m = radii_m,
                      .clearance_m = is_solid || kind_.solid ? radii_m + skin_m : radii_m,
                      .slot = other,
                      .is_solid = is_solid || kind_.solid,
                      .is_walking = world_.stances[other] == Stance::walking,
                      .is_leader = false,
                      .is_at_goal = false};
    return count_ == capacity;
}

}  // namespace hearsay
