#pragma once

#include <string>

#include "steering/nets.hpp"
#include "training/evolution.hpp"

namespace hearsay::training {

/// Loads a world without reading any net file. Throws InputError when the kind is unknown, does not steer, or is not
/// among those that the world spawns.
Environment load_environment(const std::string& path, Files& files, const std::string& kind);

/// Gives every other steering kind its nets. One whose file cannot be used gets the three skills, learned on the spot
/// and weighed evenly, so that prey and predators can each be trained first. Returns a warning for each of those.
std::vector<Diagnostic> load_other_policies(Environment& environment, Files& files, const TrainingConfig& config);

struct Training {
    SteeringNets before, after;
    std::array<LearningCurve, all_skills.size()> skill_curves;
    LearningCurve arbiter_curve;
};

/// The first half of training, on samples.
Training train_skills(const Rays& rays, const TrainingConfig& config);

/// The second half, in the world.
void train_arbiter(Training& training, const Environment& environment, const TrainingConfig& config,
                   const OnGeneration& on_generation);

}  // namespace hearsay::training
