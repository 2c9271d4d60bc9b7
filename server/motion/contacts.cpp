#include "motion/contacts.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// Each of two bodies may close half the gap, and lean in a little, so that a walker nudges an idler aside.
float allowed_approach(const Contacts::Contact& contact) {
    constexpr float nudge_m = 0.015F;
    return std::max(contact.gap_m / 2 + nudge_m, 0.F);
}

}  // namespace

void Contacts::add(const World& world, Slot self, Slot other, Vec2 place, float margin_m) {
    if (world.girths[other] == 0) return;
    const Vec2 offset = place - world.scene.bodies[self].place;
    const float apart_m = length(offset);
    const float gap_m = apart_m - world.girths[self] - world.girths[other];
    if (gap_m >= margin_m) return;
    Vec2 toward;
    if (apart_m > 1e-5F) {
        toward = offset * (1 / apart_m);
    } else {  // The two draw the same direction, and take opposite ends of it.
        const RandomKey key = world.random.with(world.now(), std::min(self, other), std::max(self, other));
        toward = exact::direction(360 * key.unit()) * (self < other ? 1.F : -1.F);
    }
    list_[count_++] = {toward, place, gap_m, other};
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
        const float aside = std::sqrt(std::max(length_squared(step) - square(onward), 0.F));
        step = worst.toward * onward + right * (dot(step, right) < -1e-4F ? -aside : aside);
    }
    for (const Contact& contact : all()) step += contact.toward * -std::max(excess(contact), 0.F);
    return step;
}

Vec2 Contacts::push(float most_m) const {
    constexpr float settled_m = 0.001F;
    constexpr float share = 0.45F;  // Under half, or a packed crowd would overshoot and tremble.
    Vec2 sum;
    for (const Contact& contact : all())
        if (contact.gap_m < -settled_m) sum += contact.toward * (contact.gap_m * share);
    const float size_m = length(sum);
    return size_m > most_m ? sum * (most_m / size_m) : sum;
}

}  // namespace hearsay
