#pragma once

#include <vector>

#include "core/math/random.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {

/// A synthetic input for one skill, with its target output.
struct TrainingSample {
    std::vector<float> sectors;
    TargetOutput target_output;
    bool on_left = false;  ///< Where the nearest thing lies.
};

/// Generates samples: nothing in sight, or one to four bodies of various sizes, and for `avoid` sometimes a wall. The
/// rules are sampled about equally often.
class SampleGenerator {
public:
    SampleGenerator(Skill skill, const Rays& rays);

    void draw(RandomKey key, TrainingSample& sample) const;

private:
    void place_things(RandomKey key, const SkillRule& rule, TrainingSample& sample) const;
    void place_body(RandomKey key, float bearing_degrees, float edge_m, TrainingSample& sample) const;
    void place_wall(float bearing_degrees, float distance_m, TrainingSample& sample) const;

    Skill skill_;
    RayFan fan_;
    float widest_degrees_;
    std::vector<Vec2> directions_;
    std::vector<const SkillRule*> rules_;  ///< Those about something in sight, at angles that the rays reach.
};

}  // namespace hearsay::training
