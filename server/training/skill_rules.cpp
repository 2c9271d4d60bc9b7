#include "training/skill_rules.hpp"

#include <algorithm>

namespace hearsay::training {

Nearest nearest_in(std::span<const float> sectors, std::span<const Vec2> directions) {
    const float nearest_m = std::ranges::min(sectors);
    if (nearest_m == infinity) return {};
    Vec2 sum;
    for (size_t sector = 0; sector < sectors.size(); ++sector)
        if (sectors[sector] == nearest_m) sum += directions[sector];
    return {nearest_m, bearing_of(sum)};
}

float TargetOutput::miss(SteeringOutput answer) const {
    const auto outside = [](float value, OutputRange band) {
        return std::max({band.low - value, value - band.high, 0.F});
    };
    if (rule == nullptr) return outside(answer.speed, keep_speed) + outside(answer.turn, keep_straight);
    return outside(answer.speed, rule->speed) +
           outside(side == 0 ? std::abs(answer.turn) : side * answer.turn, rule->turning);
}

TargetOutput target_output_of(Skill skill, Nearest nearest) {
    if (nearest.distance_m == infinity) return {skill == Skill::seek ? skill_rules.data() : nullptr};
    const float off = std::abs(nearest.bearing_degrees);
    const auto* const rule = std::ranges::find_if(skill_rules, [&](const SkillRule& it) {
        return it.skill == skill && it.to_degrees > 0 && off <= it.to_degrees;
    });
    constexpr float dead_ahead_degrees = 0.01F;
    if (off < dead_ahead_degrees || off > 180 - dead_ahead_degrees) return {rule};
    return {rule, (nearest.bearing_degrees > 0) == (skill == Skill::seek) ? 1.F : -1.F};
}

}  // namespace hearsay::training
