#pragma once

#include "training/adam.hpp"
#include "training/episode.hpp"

namespace hearsay::training {

struct TrainingConfig {
    uint64_t seed = 1;
    int threads = 1;  ///< The result is the same with any number.
    int skill_steps = 3000;
    int generations = 150;
    int pairs = 16;  ///< Pairs of episodes in a generation.
    double episode_s = 30;
};

/// Training episodes use seeds from here up. Evaluation uses 1, 2, 3 and so on.
constexpr uint64_t first_training_seed = uint64_t{1} << 63U;

using PolicyMaker = std::function<std::shared_ptr<const SteeringPolicy>(std::span<const float> parameters)>;

/// Evolution strategies with antithetic sampling. Each generation tries pairs of opposite perturbations of the
/// parameters, both on the same world seed, and moves toward the better scores.
LearningCurve evolve(std::span<float> parameters, const PolicyMaker& make_policy, const Environment& environment,
                     const TrainingConfig& config, const OnGeneration& on_generation);

}  // namespace hearsay::training
