#pragma once

#include <array>

#include "training/adam.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {

/// Where all learning starts: random skills, weighed evenly.
SteeringNets untrained_nets(const Rays& rays, RandomKey key);

/// Policy gradient: the net tries noisy answers to samples, is told only a reward for each, and moves toward the
/// better.
LearningCurve learn_skill(Skill skill, SteeringNets& nets, int steps, RandomKey key);

struct ComplianceCount {
    int asked = 0, obeyed = 0;
};

/// For each of `skill_rules`, with the thing on the left and on the right.
using RuleCompliance = std::array<std::array<ComplianceCount, 2>, skill_rules.size()>;

/// How the skills answer `count` samples each, drawn from a stream that no training draws from.
RuleCompliance evaluate_skills(const SteeringNets& nets, int count);

}  // namespace hearsay::training
