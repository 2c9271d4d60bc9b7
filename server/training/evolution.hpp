#pragma once

#include "training/adam.hpp"
#include "training/episode.hpp"

namespace hearsay::training {

struct TrainingConfig {
    uint64_t seed = 1;
    int threads = 1;  ///< The result is the same with any number.
    int skill_steps = 3000;
    int generations = 150;
    int pairs = 16;  ///< Of episodes in a generation.
    double episode_s = 30;
};

/// Episodes that anything learns from have seeds from here up. Evaluation uses 1, 2, 3 and so on.
constexpr uint64_t first_training_seed = uint64_t{1} << 63U;

using PolicyMaker = std::function<std::shared_ptr<const SteeringPolicy>(std::span<const float> parameters)>;

/// Evolution strategies. Each generation tries pairs of opposite changes to the parameters, both of a pair in a world
/// with the same seed, and moves toward those that scored better.
LearningCurve evolve(std::span<float> parameters, const PolicyMaker& make_policy, const Environment& environment,
                     const TrainingConfig& config, const OnGeneration& on_generation);

}  // namespace hearsay::training
