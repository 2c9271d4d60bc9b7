#pragma once

#include <vector>

#include "training/skill_rules.hpp"

namespace hearsay::training {

/// The scripted baseline that the nets are measured against: the ten rules as code. It flees a near predator, else
/// avoids what is close, else seeks food. It reads the same rays as the nets.
class ScriptedPolicy final : public SteeringPolicy {
public:
    /// The settings are each rule's speed change and turn, then the trigger distances for a predator, kin and a wall. A
    /// setting of 0 is the middle of the allowed range, and -0.5 and 0.5 are its ends.
    static constexpr size_t setting_count = 2 * skill_rules.size() + 3;

    ScriptedPolicy(const Rays& rays, std::span<const float> settings);

    void answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                SteeringScratch& scratch) const override;

private:
    TargetOutput first_target_output(const RayInputs& ray_inputs) const;

    std::vector<Vec2> directions_;
    std::array<SteeringOutput, skill_rules.size()> answers_;
    float flee_m_, avoid_m_, obstacle_m_;
};

}  // namespace hearsay::training
