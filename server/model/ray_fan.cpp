#include "model/ray_fan.hpp"

#include <algorithm>
#include <cstring>
#include <numbers>

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

Float4 bearings_of(Float4 xs, Float4 ys) {
    const Float4 ahead = abs(xs);
    const Float4 aside = abs(ys);
    const Float4 x = min(aside, ahead) / max(splat(1e-30F), max(aside, ahead));
    const Float4 w = x * x;
    // Abramowitz and Stegun 4.4.47. Rays take two angles for each body, and exact::heading_degrees is far slower.
    const Float4 radians = x * (0.999866F + w * (-0.3302995F + w * (0.180141F + w * (-0.085133F + w * 0.0208351F))));
    const Float4 small = radians * (180 / std::numbers::pi_v<float>);
    const Float4 quarter = aside > ahead ? 90 - small : small;
    const Int4 signs = std::bit_cast<Int4>(ys) ^ std::bit_cast<Int4>(abs(ys));
    return std::bit_cast<Float4>(std::bit_cast<Int4>(xs < 0 ? 180 - quarter : quarter) | signs);
}

}  // namespace

float bearing_of(Vec2 local_offset) { return bearings_of(splat(local_offset.x), splat(local_offset.y))[0]; }

RayFan::RayFan(const Rays& rays)
    : count_(rays.count),
      start_(rays.offset_degrees - rays.fov_degrees / 2),
      fov_(rays.fov_degrees),
      width_(rays.fov_degrees / static_cast<float>(rays.count)),
      range_m_(rays.range_m),
      first_edge_(exact::direction(start_)),
      edge_step_(exact::direction(width_)) {}

float RayFan::centre_degrees(size_t sector) const {
    const float left = start_ + (static_cast<float>(sector % count_) + 0.5F) * width_;
    return sector < static_cast<size_t>(count_) ? left : -left;
}

std::vector<Vec2> RayFan::directions() const {
    std::vector<Vec2> all(size());
    for (size_t sector = 0; sector < size(); ++sector) all[sector] = exact::direction(centre_degrees(sector));
    return all;
}

size_t RayFan::sector_at(float degrees) const {
    size_t nearest = size();
    float minimum = width_ / 2 + 1e-3F;
    for (size_t sector = 0; sector < size(); ++sector) {
        const float apart = degrees - centre_degrees(sector);
        const float off = std::abs(apart - 360 * std::floor(apart / 360 + 0.5F));
        if (off >= minimum || std::isnan(off)) continue;
        nearest = sector;
        minimum = off;
    }
    return nearest;
}

void RayFan::mark(float bearing_degrees, float spread_degrees, float distance_m, std::span<float> sectors) const {
    const Float4 middles = Float4{bearing_degrees, -bearing_degrees, bearing_degrees, -bearing_degrees} - start_;
    // A mark near the back may wrap around into a fan.
    const Float4 laps = middles + Float4{-360, -360, 360, 360};
    const bool wraps = bits_of((laps + spread_degrees >= 0) & (laps - spread_degrees <= fov_)) != 0;
    mark_sides(middles, spread_degrees, distance_m, sectors);
    if (wraps) {
        mark_sides(laps, spread_degrees, distance_m, sectors);
        mark_sides(middles + 360, spread_degrees, distance_m, sectors);
    }
}

/// The first two of `middles` are degrees from the start of the left fan and of the right. It visits every sector,
/// which is cheaper than a mispredicted loop over the marked ones.
void RayFan::mark_sides(Float4 middles, float spread_degrees, float distance_m, std::span<float> sectors) const {
    const Float4 low = middles - spread_degrees;
    const Float4 high = middles + spread_degrees;
    const Float4 ends =
        clamp(__builtin_shufflevector(low, high, 0, 1, 4, 5) / width_, 0, static_cast<float>(count_ - 1));
    const Int4 misses = (high < 0) | (low > fov_);
    const Int4 marked = truncate(ends) + Int4{0, count_, 0, count_};
    const int left_last = marked[2] | misses[0];
    const int right_last = marked[3] | misses[1];
    const auto is_marked = [&](auto sector) {
        return ((sector >= marked[0]) & (sector <= left_last)) | ((sector >= marked[1]) & (sector <= right_last));
    };
    int first = 0;
    for (; first + 4 <= 2 * count_; first += 4) {
        Float4 held;
        std::memcpy(&held, &sectors[first], sizeof held);
        held = is_marked(first + Int4{0, 1, 2, 3}) < 0 ? min(splat(distance_m), held) : held;
        std::memcpy(&sectors[first], &held, sizeof held);
    }
    for (; first < 2 * count_; ++first)
        if (is_marked(first) != 0) sectors[first] = std::min(sectors[first], distance_m);
}

void RayFan::mark_body(Vec2 local_offset, float radius_m, std::span<float> sectors) const {
    const LocalBody body{local_offset, radius_m};
    mark_bodies({&body, 1}, sectors);
}

void RayFan::mark_bodies(std::span<const LocalBody> bodies, std::span<float> rows) const {
    dispatch_avx2<&RayFan::mark_by_fours>(*this, bodies, rows);
}

void RayFan::mark_by_fours(std::span<const LocalBody> bodies, std::span<float> rows) const {
    for (size_t first = 0; first < bodies.size(); first += 4) {
        const auto body = [&](size_t at) -> const LocalBody& {
            return bodies[std::min(first + at, bodies.size() - 1)];
        };
        const Float4 xs{body(0).local_offset.x, body(1).local_offset.x, body(2).local_offset.x, body(3).local_offset.x};
        const Float4 ys{body(0).local_offset.y, body(1).local_offset.y, body(2).local_offset.y, body(3).local_offset.y};
        const Float4 radii{body(0).radius_m, body(1).radius_m, body(2).radius_m, body(3).radius_m};
        const Float4 squared = xs * xs + ys * ys;
        const Float4 tangents_squared = squared - radii * radii;
        const Int4 holds_eye = tangents_squared <= 0;
        const Float4 bearings = holds_eye < 0 ? Float4{} : bearings_of(xs, ys);
        const Float4 spreads = holds_eye < 0 ? splat(180) : bearings_of(sqrt(tangents_squared), radii);
        const Float4 edges_m = holds_eye < 0 ? Float4{} : max(sqrt(squared) - radii, Float4{});
        const Float4 distances_m = edges_m <= range_m_ ? edges_m : splat(infinity);
        for (size_t at = 0; at < std::min<size_t>(bodies.size() - first, 4); ++at)
            mark(bearings[at], spreads[at], distances_m[at], rows.subspan(body(at).row * size(), size()));
    }
}

}  // namespace hearsay
