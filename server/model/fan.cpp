#include "model/fan.hpp"

#include <algorithm>
#include <numbers>

namespace hearsay {

float bearing_of(Vec2 faced) {
    const float ahead = std::abs(faced.x);
    const float aside = std::abs(faced.y);
    const float x = std::min(ahead, aside) / std::max({ahead, aside, 1e-30F});
    const float w = x * x;
    // Abramowitz and Stegun 4.4.47. Rays take two angles for each body, and exact::heading_degrees is far slower.
    const float radians = x * (0.999866F + w * (-0.3302995F + w * (0.180141F + w * (-0.085133F + w * 0.0208351F))));
    const float small = radians * (180 / std::numbers::pi_v<float>);
    const float quarter = aside > ahead ? 90 - small : small;
    return std::copysign(faced.x < 0 ? 180 - quarter : quarter, faced.y);
}

Fan::Fan(const Rays& rays)
    : count_(rays.count),
      start_(rays.offset_degrees - rays.fov_degrees / 2),
      fov_(rays.fov_degrees),
      width_(rays.fov_degrees / static_cast<float>(rays.count)),
      range_m_(rays.range_m) {}

float Fan::centre_degrees(size_t sector) const {
    const float left = start_ + (static_cast<float>(sector % count_) + 0.5F) * width_;
    return sector < static_cast<size_t>(count_) ? left : -left;
}

std::vector<Vec2> Fan::directions() const {
    std::vector<Vec2> all(size());
    for (size_t sector = 0; sector < size(); ++sector) all[sector] = exact::direction(centre_degrees(sector));
    return all;
}

size_t Fan::sector_at(float degrees) const {
    size_t nearest = size();
    float least = width_ / 2 + 1e-3F;
    for (size_t sector = 0; sector < size(); ++sector) {
        const float apart = degrees - centre_degrees(sector);
        const float off = std::abs(apart - 360 * std::floor(apart / 360 + 0.5F));
        if (off >= least || std::isnan(off)) continue;
        nearest = sector;
        least = off;
    }
    return nearest;
}

void Fan::mark(float bearing_degrees, float spread_degrees, float distance_m, std::span<float> sectors) const {
    const auto mark_side = [&](float bearing, float* side) {
        const float middle = bearing - start_;
        for (const float lap : {-360.F, 0.F, 360.F}) {
            const float low = middle + lap - spread_degrees;
            const float high = middle + lap + spread_degrees;
            if (high < 0 || low > fov_) continue;
            const int last = std::min(static_cast<int>(high / width_), count_ - 1);
            for (int sector = std::min(static_cast<int>(std::max(low, 0.F) / width_), last); sector <= last; ++sector)
                side[sector] = std::min(side[sector], distance_m);
        }
    };
    mark_side(bearing_degrees, sectors.data());
    mark_side(-bearing_degrees, sectors.data() + count_);
}

void Fan::mark_body(Vec2 faced, float radius_m, std::span<float> sectors) const {
    const float tangent_squared = length_squared(faced) - square(radius_m);
    if (tangent_squared <= 0) return mark(0, 180, 0, sectors);
    const float edge_m = std::max(length(faced) - radius_m, 0.F);
    if (edge_m <= range_m_)
        mark(bearing_of(faced), bearing_of({std::sqrt(tangent_squared), radius_m}), edge_m, sectors);
}

}  // namespace hearsay
