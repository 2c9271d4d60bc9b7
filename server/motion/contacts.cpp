#include "motion/contacts.hpp"

#include <algorithm>
#include <array>

namespace hearsay {
namespace {

float at_least_0(float value) { return greater(Four{}, four_times(value))[0]; }

/// Each of two bodies may close half the gap, and lean in a little, so that a walker nudges an idler aside.
float allowed_approach(const Contacts::Contact& contact) {
    constexpr float nudge_m = 0.015F;
    return at_least_0(contact.gap_m / 2 + nudge_m);
}

/// Or else 0, without a branch.
float kept_if(bool keep, float value) {
    return std::bit_cast<float>(std::bit_cast<uint32_t>(value) & -static_cast<uint32_t>(keep));
}

/// The direction from one body to another at the same point. The two draw the same line, and take opposite ends of it.
[[gnu::noinline]] Vec2 drawn_direction(const World& world, Slot self, Slot other) {
    const RandomKey key = world.random.with(world.now(), std::min(self, other), std::max(self, other));
    return exact::direction(360 * key.unit()) * (self < other ? 1.F : -1.F);
}

}  // namespace

void Contacts::find(const World& world, Slot slot, float margin_m) {
    // Heeding only so many keeps a heap of bodies at one point from costing their number squared.
    constinit thread_local std::array<Contact, 16> found{};
    size_t count = 0;
    const Grid& grid = world.scene.moving;
    const Vec2 place = world.scene.bodies[slot].place;
    const float reach_m = world.girths[slot] + world.widest_girth_m + margin_m;
    const auto consider = [&](uint32_t at) {
        const Vec2 offset = grid.place(at) - place;
        const Slot other = grid.slots()[at];
        if (length_squared(offset) >= square(reach_m) || other == slot || world.girths[other] == 0) return;
        if (!world.terrain->are_on_one_storey(place, grid.place(at))) return;
        const float apart_m = length(offset);
        const float gap_m = apart_m - world.girths[slot] - world.girths[other];
        if (gap_m >= margin_m) return;
        const Vec2 toward = apart_m > 1e-5F ? offset * (1 / apart_m) : drawn_direction(world, slot, other);
        found[count++] = {toward, grid.place(at), gap_m, other};
    };
    if (const Nearby nearby = world.nearby[slot]; nearby.lanes != Nearby::scattered) {
        for_each_lane(nearby.lanes, [&](int lane) { consider(nearby.first + static_cast<uint32_t>(lane)); });
    } else {
        grid.for_each_run(Box::around(place, reach_m), [&](Grid::Run run) {
            for (uint32_t at = run.first; at < run.last && count < found.size(); ++at) consider(at);
        });
    }
    list_ = {found.data(), count};
}

Vec2 Contacts::deflect(Vec2 step, const Vec2* goal) const {
    const auto excess = [&](const Contact& contact) { return dot(step, contact.toward) - allowed_approach(contact); };
    const Contact& worst = *std::ranges::max_element(all(), {}, excess);
    if (excess(worst) <= 0) return step;

    constexpr float on_goal_m = 0.6F;
    if (goal == nullptr || distance(*goal, worst.place) > on_goal_m) {
        // Head on, each turns to its own right.
        const Vec2 right{-worst.toward.y, worst.toward.x};
        const float onward = allowed_approach(worst);
        const float aside = std::sqrt(at_least_0(length_squared(step) - square(onward)));
        step = worst.toward * onward + right * std::copysign(aside, dot(step, right) + 1e-4F);
    }
    for (const Contact& contact : all()) step += contact.toward * -at_least_0(excess(contact));
    return step;
}

Vec2 Contacts::push(float most_m) const {
    constexpr float settled_m = 0.001F;
    constexpr float share = 0.45F;  // Under half, or a packed crowd would overshoot and tremble.
    Vec2 sum;
    for (const Contact& contact : all())
        sum += contact.toward * (kept_if(contact.gap_m < -settled_m, contact.gap_m) * share);
    const float size_m = length(sum);
    return size_m > most_m ? sum * (most_m / size_m) : sum;
}

}  // namespace hearsay
