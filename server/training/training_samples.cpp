#include "training/training_samples.hpp"

#include <algorithm>

namespace hearsay::training {
namespace {

constexpr float share_with_nothing = 0.12F;

/// Other things are at least this fraction of the range behind the nearest, so that the rule's subject is unambiguous.
constexpr float clear_lead = 0.05F;

float drawn_between(RandomKey key, float low, float high) { return low + key.unit() * (high - low); }

}  // namespace

SampleGenerator::SampleGenerator(Skill skill, const Rays& rays)
    : skill_(skill),
      fan_(rays),
      widest_degrees_(std::min(rays.offset_degrees + rays.fov_degrees / 2, 180.F)),
      directions_(fan_.directions()) {
    for (const SkillRule& rule : skill_rules)
        if (rule.skill == skill && rule.to_degrees > 0 && rule.from_degrees < widest_degrees_) rules_.push_back(&rule);
}

void SampleGenerator::draw(RandomKey key, TrainingSample& sample) const {
    sample.sectors.assign(fan_.size(), infinity);
    sample.on_left = key.with(1).below(2) == 0;
    if (key.with(2).unit() >= share_with_nothing)
        place_things(key.with(3), *rules_[key.with(4).below(static_cast<uint32_t>(rules_.size()))], sample);
    const Nearest nearest = nearest_in(sample.sectors, directions_);
    const bool too_far = skill_ == Skill::avoid && nearest.distance_m > very_close * fan_.range_m();
    sample.target_output = too_far ? TargetOutput{} : target_output_of(skill_, nearest);
}

void SampleGenerator::place_things(RandomKey key, const SkillRule& rule, TrainingSample& sample) const {
    const float range_m = fan_.range_m();
    const bool close = skill_ == Skill::avoid && key.with(1).unit() < 0.7F;
    const float nearest_m = range_m * drawn_between(key.with(2), 0.002F, close ? very_close : 1);
    const float bearing = drawn_between(key.with(3), rule.from_degrees, std::min(rule.to_degrees, widest_degrees_)) *
                          (sample.on_left ? 1.F : -1.F);
    if (skill_ == Skill::avoid && key.with(4).unit() < 0.2F) {
        place_wall(bearing, nearest_m, sample);
    } else {
        place_body(key.with(5), bearing, nearest_m, sample);
    }
    const float behind_m = std::ranges::min(sample.sectors) + clear_lead * range_m;
    for (uint32_t more = key.with(6).below(4); more > 0 && behind_m < range_m; --more)
        place_body(key.with(7, more), drawn_between(key.with(8, more), -widest_degrees_, widest_degrees_),
                   drawn_between(key.with(9, more), behind_m, range_m), sample);
}

void SampleGenerator::place_body(RandomKey key, float bearing_degrees, float edge_m, TrainingSample& sample) const {
    const float radius_m = fan_.range_m() * drawn_between(key, 0.01F, 0.06F);
    fan_.mark_body(exact::direction(bearing_degrees) * (edge_m + radius_m), radius_m, sample.sectors);
}

/// A straight wall whose nearest point lies at that bearing.
void SampleGenerator::place_wall(float bearing_degrees, float distance_m, TrainingSample& sample) const {
    for (size_t sector = 0; sector < fan_.size(); ++sector) {
        const float apart = std::abs(fan_.centre_degrees(sector) - bearing_degrees);
        const float slant = exact::cos_degrees(std::max(std::min(apart, 360 - apart) - fan_.width_degrees() / 2, 0.F));
        if (distance_m <= slant * obstacle_reach * fan_.range_m()) sample.sectors[sector] = distance_m / slant;
    }
}

}  // namespace hearsay::training
