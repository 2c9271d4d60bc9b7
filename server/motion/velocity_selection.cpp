#include "motion/velocity_selection.hpp"

#include "core/simd/float4.hpp"

namespace hearsay {
namespace {

/// Sixteen values: eight for turns to the right, and then eight for the same turns to the left.
using TurnSamples = std::array<Float4, 4>;

// Of 0, 6, 13, 22, 34, 50, 69 and 88 degrees.
constexpr Float4 slight_cosines{1, 0.9945F, 0.9744F, 0.9272F}, sharp_cosines{0.829F, 0.6428F, 0.3584F, 0.0349F};
constexpr Float4 slight_sines{0, 0.1045F, 0.2249F, 0.3746F}, sharp_sines{0.5592F, 0.766F, 0.9335F, 0.9993F};
constexpr TurnSamples turn_cosines{slight_cosines, sharp_cosines, slight_cosines, sharp_cosines};
constexpr TurnSamples turn_sines{slight_sines, sharp_sines, -slight_sines, -sharp_sines};

/// Those behind look out for themselves.
bool is_anticipated(const Neighbour& neighbour, Vec2 direction) {
    return !neighbour.is_at_goal && dot(neighbour.toward, direction) > -0.2F;
}

/// A vector in the frame whose x is `ahead` and whose y is to the right of it.
Vec2 in_frame_of(Vec2 ahead, Vec2 vector) { return {dot(ahead, vector), cross(ahead, vector)}; }

/// For each turn, the share of the horizon that passes before a collision: `is_on_collision_course` in vector form.
TurnSamples free_shares(std::span<const Neighbour> neighbours, const PreferredVelocity& preferred) {
    const float ahead_m = preferred.speed * preferred.horizon_s;
    TurnSamples shares{splat(1), splat(1), splat(1), splat(1)};
    for (const Neighbour& neighbour : neighbours) {
        if (!is_anticipated(neighbour, preferred.direction)) continue;
        const Vec2 offset = in_frame_of(preferred.direction, neighbour.offset);
        const Vec2 drift = in_frame_of(preferred.direction, neighbour.velocity) * preferred.horizon_s;
        const float room =
            std::max(square(neighbour.distance_m) - square(neighbour.clearance_m + passing_margin_m), 0.F);
#pragma GCC unroll 4
        for (size_t at = 0; at < shares.size(); ++at) {
            const Float4 x = turn_cosines[at] * ahead_m - drift.x;
            const Float4 y = turn_sines[at] * ahead_m - drift.y;
            const Float4 along = x * offset.x + y * offset.y;
            // NaN for a miss, which `min` passes over.
            const Float4 share = room / (along + sqrt(along * along - (x * x + y * y) * room));
            shares[at] = along > 0 ? min(share, shares[at]) : shares[at];
        }
    }
    return shares;
}

float allowed_approach_m(const Neighbour& neighbour, float tolerance_m) {
    return std::max(neighbour.gap_m() + tolerance_m, 0.F) / 2;
}

}  // namespace

const Neighbour* first_in_the_way(std::span<const Neighbour> neighbours, const PreferredVelocity& preferred) {
    const Neighbour* first = nullptr;
    for (const Neighbour& neighbour : neighbours)
        if ((first == nullptr || neighbour.gap_m() < first->gap_m()) &&
            is_anticipated(neighbour, preferred.direction) &&
            is_on_collision_course(preferred, neighbour.offset, neighbour.velocity, neighbour.clearance_m))
            first = &neighbour;
    return first;
}

Detours choose_detours(std::span<const Neighbour> neighbours, const PreferredVelocity& preferred, Vec2 last_velocity,
                       float right_bias) {
    constexpr float sidestep_worth = 0.15F, persistence = 0.4F;
    constexpr float blocked_worth = 0.02F;  // Orders the turns when none is free.
    const Vec2 favoured =
        Vec2{1, right_bias} + in_frame_of(preferred.direction, last_velocity) * (persistence / preferred.speed);
    TurnSamples scores = free_shares(neighbours, preferred);
    for (size_t at = 0; at < scores.size(); ++at)
        scores[at] = (scores[at] + blocked_worth) *
                     (turn_cosines[at] * favoured.x + turn_sines[at] * favoured.y + sidestep_worth);

    const auto best_from = [&](size_t first) {
        const Float4 top = horizontal_max(max(scores[first], scores[first + 1]));
        const auto lane = static_cast<size_t>(
            std::countr_zero(bits_of(scores[first] == top) | bits_of(scores[first + 1] == top) << 4U | 0x80U));
        const Vec2 turn{turn_cosines[first + lane / 4][lane % 4], turn_sines[first + lane / 4][lane % 4]};
        return std::pair{top[0], rotated(turn, preferred.direction)};
    };
    const auto [right_score, right] = best_from(0);
    const auto [left_score, left] = best_from(2);
    return right_score >= left_score ? Detours{right, left} : Detours{left, right};
}

float allowed_share(Vec2 step, std::span<const Neighbour> neighbours, float tolerance_m) {
    constexpr float rounding_m = 1e-6F;
    float share = 1;
    for (const Neighbour& neighbour : neighbours) {
        const float approach_m = dot(step, neighbour.toward);
        const float allowed_m = allowed_approach_m(neighbour, tolerance_m);
        if (approach_m > allowed_m + rounding_m) share = std::min(share, allowed_m / approach_m);
    }
    return share;
}

Vec2 clip_step(Vec2 step, std::span<const Neighbour> neighbours) {
    bool is_clipped = false;
    for (const Neighbour& neighbour : neighbours) {
        const float excess_m = dot(step, neighbour.toward) - allowed_approach_m(neighbour, 0);
        if (excess_m <= 0) continue;
        step += neighbour.toward * -excess_m;
        is_clipped = true;
    }
    return is_clipped ? step * allowed_share(step, neighbours, 0) : step;
}

}  // namespace hearsay
