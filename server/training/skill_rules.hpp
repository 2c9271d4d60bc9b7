#pragma once

#include <array>
#include <span>
#include <string_view>

#include "steering/nets.hpp"

/// The reward definitions for training: the ten rules and the score. A running world does not use them.
namespace hearsay::training {

/// A range of allowed outputs, as fractions of the kind's acceleration or turn rate.
struct OutputRange {
    float low = 0, high = 0;
};

constexpr OutputRange speed_up{0.3F, 1}, keep_speed{-0.25F, 0.25F}, slow_down{-0.7F, -0.25F}, brake_hard{-1, -0.7F};
constexpr OutputRange keep_straight{-0.15F, 0.15F}, turn_slightly{0.05F, 0.3F}, turn{0.3F, 1}, turn_hard{0.7F, 1};

/// As a fraction of the rays' range.
constexpr float very_close = 0.25F;

/// A rule applies to the nearest thing that its skill sees. Turns are toward food, and away from everything else.
struct SkillRule {
    Skill skill{};
    std::string_view name;
    float from_degrees = 0, to_degrees = 0;  ///< Off the heading, to either side.
    OutputRange speed, turning;
};

constexpr std::array<SkillRule, 10> skill_rules = {{
    {Skill::seek, "no food in sight", 0, 0, speed_up, turn_slightly},
    {Skill::seek, "food ahead", 0, 12, speed_up, keep_straight},
    {Skill::seek, "food slightly off", 12, 47, keep_speed, turn},
    {Skill::seek, "food to the side", 47, 180, slow_down, turn},
    {Skill::avoid, "very close, ahead", 0, 32, brake_hard, turn},
    {Skill::avoid, "very close, not ahead", 32, 180, keep_speed, turn},
    {Skill::flee, "predator ahead", 0, 12, brake_hard, turn_hard},
    {Skill::flee, "predator near the heading", 12, 32, slow_down, turn_hard},
    {Skill::flee, "predator near 45 degrees", 32, 56, keep_speed, turn},
    {Skill::flee, "predator beyond 45 degrees", 56, 180, speed_up, turn},
}};

/// An episode's score is the sum of these points, divided by the minutes alive.
constexpr double meal_points = 1, collision_points = -3, death_points = -10;

/// Hysteresis: a collision starts when the gap between two bodies is under the first, and ends over the second.
constexpr float collision_gap_m = 0.1F, parted_gap_m = 0.3F;

/// The nearest thing in a row of sectors, as the rays show it.
struct Nearest {
    float distance_m = infinity;
    float bearing_degrees = 0;
};

Nearest nearest_in(std::span<const float> sectors, std::span<const Vec2> directions);

/// The output that the rules require of one skill for one sample.
struct TargetOutput {
    const SkillRule* rule = nullptr;  ///< Null when none applies, and the skill should change nothing.
    float side = 0;                   ///< 1 to turn left, -1 to turn right, 0 when either will do.

    /// How far the output lies outside the allowed ranges; 0 if it complies.
    float miss(SteeringOutput answer) const;
};

/// Selects the rule by the thing's bearing. The caller must exclude things that are too far away.
TargetOutput target_output_of(Skill skill, Nearest nearest);

}  // namespace hearsay::training
