#pragma once

#include <string>

#include "steering/nets.hpp"
#include "training/evolution.hpp"

namespace hearsay::training {

/// Loads a world without reading any net file. Throws InputError when the kind is unknown, does not steer, or is not
/// among those that the world spawns.
Environment load_environment(const std::string& path, Files& files, const std::string& kind);

/// Loads the nets of every other steering kind. A kind whose file is unusable gets freshly trained skills, weighed
/// evenly, so that either prey or predators can be trained first. Returns a warning for each such kind.
std::vector<Diagnostic> load_other_policies(Environment& environment, Files& files, const TrainingConfig& config);

struct Training {
    SteeringNets before, after;
    std::array<LearningCurve, all_skills.size()> skill_curves;
    LearningCurve arbiter_curve;
};

/// The first stage of training: the skills, on synthetic samples.
Training train_skills(const Rays& rays, const TrainingConfig& config);

/// The second stage: the arbiter, on episodes in the world.
void train_arbiter(Training& training, const Environment& environment, const TrainingConfig& config,
                   const OnGeneration& on_generation);

}  // namespace hearsay::training
