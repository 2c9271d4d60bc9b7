#pragma once

#include <vector>

#include "training/skill_rules.hpp"

namespace hearsay::training {

/// The ten rules as plain code, for the nets to be measured against: flee a predator that is near enough, or else
/// avoid what is close enough, or else seek food. It reads the same rays as they do.
class ScriptedPolicy final : public SteeringPolicy {
public:
    /// Each rule's change of speed and its turn; then how near a predator, its own kind and a wall must be to count.
    /// A setting of 0 is the middle of what is allowed, and -0.5 and 0.5 are the ends.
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
