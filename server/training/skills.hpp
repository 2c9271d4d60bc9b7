#pragma once

#include <array>

#include "training/adam.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {

/// Initial weights: random skills, which the arbiter weighs evenly.
SteeringNets untrained_nets(const Rays& rays, RandomKey key);

/// Reinforcement learning by policy gradient: the net tries noisy outputs on samples, gets only a reward for each, and
/// moves toward the better ones.
LearningCurve learn_skill(Skill skill, SteeringNets& nets, int steps, RandomKey key);

struct ComplianceCount {
    int asked = 0, obeyed = 0;
};

/// For each of `skill_rules`, with the thing on the left and on the right.
using RuleCompliance = std::array<std::array<ComplianceCount, 2>, skill_rules.size()>;

/// Measures rule compliance on `count` held-out samples for each skill.
RuleCompliance evaluate_skills(const SteeringNets& nets, int count);

}  // namespace hearsay::training
