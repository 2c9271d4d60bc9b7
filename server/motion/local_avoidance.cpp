#include "motion/local_avoidance.hpp"

#include <algorithm>
#include <array>

namespace hearsay {
namespace {

float at_least_0(float value) { return max(Float4{}, splat(value))[0]; }

/// Each of two bodies may close half the gap, plus a little, so that a walker nudges an idle body aside.
float allowed_approach(const LocalAvoidance::Contact& contact) {
    constexpr float nudge_m = 0.015F;
    return at_least_0(contact.gap_m / 2 + nudge_m);
}

/// Branchless `keep ? value : 0`.
float kept_if(bool keep, float value) {
    return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & -static_cast<uint32_t>(keep));
}

/// A random direction from one body to another at the same point. The two get opposite directions.
[[gnu::noinline, gnu::cold]] Vec2 drawn_direction(const World& world, Slot self, Slot other) {
    const RandomKey key = world.random.with(world.now(), std::min(self, other), std::max(self, other));
    return exact::direction(360 * key.unit()) * (self < other ? 1.F : -1.F);
}

/// Lists the bodies of the moving grid that are within a margin of touching one body.
class ContactFinder {
public:
    ContactFinder(const World& world, Slot slot, float margin_m, LocalAvoidance::Buffer& found)
        : world_(world),
          slot_(slot),
          position_(world.scene.bodies[slot].position),
          collision_radius_m_(world.collision_radii[slot]),
          margin_m_(margin_m),
          found_(found) {}

    std::span<const LocalAvoidance::Contact> among(NeighbourMask nearby) {
        for (uint32_t lanes = nearby.lanes; lanes != 0; lanes &= lanes - 1)
            consider(world_.scene.moving, nearby.first + static_cast<uint32_t>(std::countr_zero(lanes)),
                     world_.broad_phase.usual_radius_m);
        return {found_.data(), end_};
    }

    std::span<const LocalAvoidance::Contact> anywhere() {
        const auto search = [&](const SpatialGrid& grid, float max_radius_m) {
            grid.for_each_run(Aabb2::around(position_.flat(), reach_to(max_radius_m)), [&](SpatialGrid::Run run) {
                for (uint32_t at = run.first; at < run.last && end_ != found_.end(); ++at)
                    consider(grid, at, max_radius_m);
            });
        };
        world_.broad_phase.large_bodies.for_each_level(search);
        search(world_.scene.moving, world_.broad_phase.usual_radius_m);
        return {found_.data(), end_};
    }

private:
    float reach_to(float radius_m) const { return collision_radius_m_ + radius_m + margin_m_; }

    /// It leaves a body over `max_radius_m` to another search.
    [[gnu::always_inline]] void consider(const SpatialGrid& grid, uint32_t entry, float max_radius_m) {
        const Vec2 position = grid.position(entry);
        const Vec2 offset = position - position_.flat();
        const Slot other = grid.slots()[entry];
        if (length_squared(offset) >= square(reach_to(max_radius_m)) || other == slot_) return;
        if (!(world_.collision_radii[other] > 0) || world_.collision_radii[other] > max_radius_m) return;
        if (!world_.terrain->are_on_one_storey(position_.z, world_.broad_phase.height_of(other))) return;
        const float apart_m = length(offset);
        const float gap_m = apart_m - collision_radius_m_ - world_.collision_radii[other];
        if (gap_m >= margin_m_) return;
        *end_++ = {apart_m > 1e-5F ? offset * (1 / apart_m) : drawn_direction(world_, slot_, other), position, gap_m,
                   other};
    }

    const World& world_;
    Slot slot_;
    Position position_;
    float collision_radius_m_, margin_m_;
    LocalAvoidance::Buffer& found_;
    LocalAvoidance::Contact* end_ = found_.data();
};

[[gnu::noinline, gnu::flatten]] std::span<const LocalAvoidance::Contact> find_scattered(const World& world, Slot slot,
                                                                                        float margin_m,
                                                                                        LocalAvoidance::Buffer& found) {
    return ContactFinder(world, slot, margin_m, found).anywhere();
}

}  // namespace

void LocalAvoidance::find(const World& world, Slot slot, float margin_m) {
    const NeighbourMask nearby = world.nearby[slot];
    list_ = nearby.lanes == NeighbourMask::scattered ? find_scattered(world, slot, margin_m, buffer)
                                                     : ContactFinder(world, slot, margin_m, buffer).among(nearby);
}

Vec2 LocalAvoidance::deflect(Vec2 step, const Position* goal) const {
    const auto excess = [&](const Contact& contact) { return dot(step, contact.toward) - allowed_approach(contact); };
    const Contact& worst = *std::ranges::max_element(all(), {}, excess);
    if (excess(worst) <= 0) return step;

    constexpr float on_goal_m = 0.6F;
    if (goal == nullptr || distance(goal->flat(), worst.position) > on_goal_m) {
        // Head on, each turns to its own right.
        const Vec2 right{-worst.toward.y, worst.toward.x};
        const float onward = allowed_approach(worst);
        const float aside = std::sqrt(at_least_0(length_squared(step) - square(onward)));
        step = worst.toward * onward + right * std::copysign(aside, dot(step, right) + 1e-4F);
    }
    for (const Contact& contact : all()) step += contact.toward * -at_least_0(excess(contact));
    return step;
}

Vec2 LocalAvoidance::push(float max_m) const {
    constexpr float settled_m = 0.001F;
    constexpr float share = 0.45F;  // Under half, or a packed crowd would overshoot and jitter.
    Vec2 sum;
    for (const Contact& contact : all())
        sum += contact.toward * (kept_if(contact.gap_m < -settled_m, contact.gap_m) * share);
    if (length_squared(sum) < 0.99F * square(max_m)) return sum;  // Avoids a square root in most cases.
    const float size_m = length(sum);
    return size_m > max_m ? sum * (max_m / size_m) : sum;
}

}  // namespace hearsay
