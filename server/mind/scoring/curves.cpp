#include "mind/scoring/curves.hpp"

#include <algorithm>

namespace hearsay {
namespace {

float through_points(const std::vector<Vec2>& points, float x) {
    const auto right = std::ranges::upper_bound(points, x, {}, &Vec2::x);
    if (right == points.begin()) return right->y;
    const Vec2 left = *(right - 1);
    if (right == points.end()) return left.y;
    return left.y + (right->y - left.y) * (x - left.x) / (right->x - left.x);
}

}  // namespace

float scalar_curve(const Curve& curve, float x) {
    const float shifted = x - curve.shift_x;
    switch (curve.type) {
        case Curve::Type::points:
            return through_points(curve.points, x);
        case Curve::Type::sine:
            return 0.5F * curve.slope * exact::sin_degrees(360 * shifted) + 0.5F + curve.shift_y;
        case Curve::Type::logit: {
            const float inside = std::clamp(shifted, 0.F, 1.F);
            const float odds = inside == 1 ? infinity : inside / (1 - inside);
            return (curve.slope == 0 ? 0 : curve.slope * exact::log(odds) / 5) + 0.5F + curve.shift_y;
        }
        default:
            return curve.slope * exact::pow(shifted, curve.power) + curve.shift_y;
    }
}

}  // namespace hearsay
