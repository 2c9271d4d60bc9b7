#pragma once

#include <vector>

#include "core/math/random.hpp"
#include "training/skill_rules.hpp"

namespace hearsay::training {

/// A made-up moment for one skill to answer.
struct Drill {
    std::vector<float> sectors;
    Demand demand;
    bool on_left = false;  ///< Where the nearest thing lies.
};

/// Makes drills: nothing in sight, or one to four bodies of various sizes, and for `avoid` sometimes a wall. Each rule
/// comes up about as often as another.
class Drills {
public:
    Drills(Skill skill, const Rays& rays);

    void draw(RandomKey key, Drill& drill) const;

private:
    void place_things(RandomKey key, const SkillRule& rule, Drill& drill) const;
    void place_body(RandomKey key, float bearing_degrees, float edge_m, Drill& drill) const;
    void place_wall(float bearing_degrees, float distance_m, Drill& drill) const;

    Skill skill_;
    RayFan fan_;
    float widest_degrees_;
    std::vector<Vec2> directions_;
    std::vector<const SkillRule*> rules_;  ///< Those about something in sight, at angles that the rays reach.
};

}  // namespace hearsay::training
