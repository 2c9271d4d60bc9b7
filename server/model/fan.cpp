#include "model/fan.hpp"

#include <algorithm>
#include <cstring>
#include <numbers>

#include "core/widest.hpp"

namespace hearsay {
namespace {

Four bearings_of(Four xs, Four ys) {
    const Four ahead = magnitudes(xs);
    const Four aside = magnitudes(ys);
    const Four x = lesser(aside, ahead) / greater(four_times(1e-30F), greater(aside, ahead));
    const Four w = x * x;
    // Abramowitz and Stegun 4.4.47. Rays take two angles for each body, and exact::heading_degrees is far slower.
    const Four radians = x * (0.999866F + w * (-0.3302995F + w * (0.180141F + w * (-0.085133F + w * 0.0208351F))));
    const Four small = radians * (180 / std::numbers::pi_v<float>);
    const Four quarter = aside > ahead ? 90 - small : small;
    const FourInts signs = std::bit_cast<FourInts>(ys) ^ std::bit_cast<FourInts>(magnitudes(ys));
    return std::bit_cast<Four>(std::bit_cast<FourInts>(xs < 0 ? 180 - quarter : quarter) | signs);
}

}  // namespace

float bearing_of(Vec2 faced) { return bearings_of(four_times(faced.x), four_times(faced.y))[0]; }

Fan::Fan(const Rays& rays)
    : count_(rays.count),
      start_(rays.offset_degrees - rays.fov_degrees / 2),
      fov_(rays.fov_degrees),
      width_(rays.fov_degrees / static_cast<float>(rays.count)),
      range_m_(rays.range_m),
      first_edge_(exact::direction(start_)),
      edge_step_(exact::direction(width_)) {}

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

void Fan::mark(float bearing_degrees, float spread_degrees, float distance_m, std::span<float> sectors) const {
    const Four middles = Four{bearing_degrees, -bearing_degrees, bearing_degrees, -bearing_degrees} - start_;
    // A mark that is near the back may reach a fan the other way round.
    const Four laps = middles + Four{-360, -360, 360, 360};
    const bool wraps = bits_of((laps + spread_degrees >= 0) & (laps - spread_degrees <= fov_)) != 0;
    mark_sides(middles, spread_degrees, distance_m, sectors);
    if (wraps) {
        mark_sides(laps, spread_degrees, distance_m, sectors);
        mark_sides(middles + 360, spread_degrees, distance_m, sectors);
    }
}

/// The first two of `middles` are degrees from the start of the left fan and of the right. It passes over every sector,
/// which costs less than guessing how many are marked.
void Fan::mark_sides(Four middles, float spread_degrees, float distance_m, std::span<float> sectors) const {
    const Four low = middles - spread_degrees;
    const Four high = middles + spread_degrees;
    const Four ends =
        within(__builtin_shufflevector(low, high, 0, 1, 4, 5) / width_, 0, static_cast<float>(count_ - 1));
    const FourInts misses = (high < 0) | (low > fov_);
    const FourInts marked = whole(ends) + FourInts{0, count_, 0, count_};
    const int left_last = marked[2] | misses[0];
    const int right_last = marked[3] | misses[1];
    const auto is_marked = [&](auto sector) {
        return ((sector >= marked[0]) & (sector <= left_last)) | ((sector >= marked[1]) & (sector <= right_last));
    };
    int first = 0;
    for (; first + 4 <= 2 * count_; first += 4) {
        Four held;
        std::memcpy(&held, &sectors[first], sizeof held);
        held = is_marked(first + FourInts{0, 1, 2, 3}) < 0 ? lesser(four_times(distance_m), held) : held;
        std::memcpy(&sectors[first], &held, sizeof held);
    }
    for (; first < 2 * count_; ++first)
        if (is_marked(first) != 0) sectors[first] = std::min(sectors[first], distance_m);
}

void Fan::mark_body(Vec2 faced, float radius_m, std::span<float> sectors) const {
    const FacedBody body{faced, radius_m};
    mark_bodies({&body, 1}, sectors);
}

void Fan::mark_bodies(std::span<const FacedBody> bodies, std::span<float> rows) const {
    call_widest<&Fan::mark_by_fours>(*this, bodies, rows);
}

void Fan::mark_by_fours(std::span<const FacedBody> bodies, std::span<float> rows) const {
    for (size_t first = 0; first < bodies.size(); first += 4) {
        const auto body = [&](size_t at) -> const FacedBody& {
            return bodies[std::min(first + at, bodies.size() - 1)];
        };
        const Four xs{body(0).faced.x, body(1).faced.x, body(2).faced.x, body(3).faced.x};
        const Four ys{body(0).faced.y, body(1).faced.y, body(2).faced.y, body(3).faced.y};
        const Four radii{body(0).radius_m, body(1).radius_m, body(2).radius_m, body(3).radius_m};
        const Four squared = xs * xs + ys * ys;
        const Four tangents_squared = squared - radii * radii;
        const FourInts holds_eye = tangents_squared <= 0;
        const Four bearings = holds_eye < 0 ? Four{} : bearings_of(xs, ys);
        const Four spreads = holds_eye < 0 ? four_times(180) : bearings_of(root_of(tangents_squared), radii);
        const Four edges_m = holds_eye < 0 ? Four{} : greater(root_of(squared) - radii, Four{});
        const Four distances_m = edges_m <= range_m_ ? edges_m : four_times(infinity);
        for (size_t at = 0; at < std::min<size_t>(bodies.size() - first, 4); ++at)
            mark(bearings[at], spreads[at], distances_m[at], rows.subspan(body(at).row * size(), size()));
    }
}

}  // namespace hearsay
