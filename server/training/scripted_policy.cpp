#include "training/scripted_policy.hpp"

#include <algorithm>

namespace hearsay::training {
namespace {

float set_within(OutputRange band, float setting) {
    return band.low + (band.high - band.low) * std::clamp(0.5F + setting, 0.F, 1.F);
}

}  // namespace

ScriptedPolicy::ScriptedPolicy(const Rays& rays, std::span<const float> settings)
    : directions_(RayFan(rays).directions()),
      flee_m_(rays.range_m * set_within({0, 1}, settings[setting_count - 3])),
      avoid_m_(rays.range_m * set_within({0, 1.6F * very_close}, settings[setting_count - 2])),
      obstacle_m_(rays.range_m * set_within({0, obstacle_reach}, settings[setting_count - 1])) {
    for (size_t rule = 0; rule < skill_rules.size(); ++rule)
        answers_[rule] = {set_within(skill_rules[rule].speed, settings[2 * rule]),
                          set_within(skill_rules[rule].turning, settings[2 * rule + 1])};
}

TargetOutput ScriptedPolicy::first_target_output(const RayInputs& ray_inputs) const {
    if (const Nearest predator = nearest_in(ray_inputs.predators, directions_); predator.distance_m <= flee_m_)
        return target_output_of(Skill::flee, predator);
    if (const Nearest kin = nearest_in(ray_inputs.kin, directions_); kin.distance_m <= avoid_m_)
        return target_output_of(Skill::avoid, kin);
    if (const Nearest obstacle = nearest_in(ray_inputs.obstacles, directions_); obstacle.distance_m <= obstacle_m_)
        return target_output_of(Skill::avoid, obstacle);
    return target_output_of(Skill::seek, nearest_in(ray_inputs.food, directions_));
}

void ScriptedPolicy::answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                            SteeringScratch& /*scratch*/) const {
    for (size_t agent = 0; agent < ray_inputs.size(); ++agent) {
        const TargetOutput target_output = first_target_output(ray_inputs[agent]);
        const SteeringOutput size = answers_[target_output.rule - skill_rules.data()];
        steering_outputs[agent] = {size.speed, target_output.side < 0 ? -size.turn : size.turn};
    }
}

}  // namespace hearsay::training
