#pragma once

#include <array>

#include "training/ascent.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {

/// Where all learning starts: random skills, weighed evenly.
SteeringNets untrained_nets(const Rays& rays, RandomKey key);

/// Policy gradient: the net tries noisy answers to drills, is told only a reward for each, and moves toward the better.
Curve learn_skill(Skill skill, SteeringNets& nets, int steps, RandomKey key);

struct Obeyed {
    int asked = 0, obeyed = 0;
};

/// For each of `skill_rules`, with the thing on the left and on the right.
using Obedience = std::array<std::array<Obeyed, 2>, skill_rules.size()>;

/// How the skills answer `count` drills each, drawn from a stream that no training draws from.
Obedience examine_skills(const SteeringNets& nets, int count);

}  // namespace hearsay::training
