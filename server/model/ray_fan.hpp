#pragma once

#include <span>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/simd/float4.hpp"
#include "rules/kind.hpp"

namespace hearsay {

/// A world offset in the local frame of `heading`: x ahead and y to the left. It is its own inverse.
constexpr Vec2 to_local(Vec2 offset, Vec2 heading) { return {dot(offset, heading), cross(offset, heading)}; }

/// The angle of an offset `to_local`, from -180 to 180, good to a thousandth of a degree.
float bearing_of(Vec2 local_offset);

constexpr bool operator==(const Rays& a, const Rays& b) {
    return a.fov_degrees == b.fov_degrees && a.offset_degrees == b.offset_degrees && a.count == b.count &&
           a.range_m == b.range_m;
}

struct LocalBody {
    Vec2 local_offset;
    float radius_m = 0;
    uint32_t row = 0;
};

/// A ray sensor: the sectors of a kind's `rays`. The left fan comes first, from the heading outward, then its mirror
/// image. Bearings are degrees from the heading, positive to the left.
class RayFan {
public:
    explicit RayFan(const Rays& rays);

    size_t size() const { return 2 * static_cast<size_t>(count_); }
    float range_m() const { return range_m_; }
    float width_degrees() const { return width_; }
    float centre_degrees(size_t sector) const;

    /// The middle of each sector, `to_local`.
    std::vector<Vec2> directions() const;

    /// The sector that holds the bearing, or `size()`. Where the fans overlap, the one whose middle is nearer.
    size_t sector_at(float degrees) const;

    /// Lowers to `distance_m` each sector that comes within `spread_degrees` of the bearing.
    void mark(float bearing_degrees, float spread_degrees, float distance_m, std::span<float> sectors) const;

    /// The same for a round body, by the distance to its edge.
    void mark_body(Vec2 local_offset, float radius_m, std::span<float> sectors) const;

    /// The same for many, each in the row of `size()` sectors that it names.
    void mark_bodies(std::span<const LocalBody> bodies, std::span<float> rows) const;

    /// The edges between the left fan's sectors, as a first direction and the rotation to the next.
    Vec2 first_edge() const { return first_edge_; }
    Vec2 edge_step() const { return edge_step_; }

private:
    void mark_by_fours(std::span<const LocalBody> bodies, std::span<float> rows) const;
    void mark_sides(Float4 middles, float spread_degrees, float distance_m, std::span<float> sectors) const;

    int count_;
    float start_, fov_, width_, range_m_;
    Vec2 first_edge_, edge_step_;
};

/// Answers `ray()`, so that a mind has its rays without reaching the world.
class RayReader {
public:
    virtual ~RayReader() = default;

    /// `name` is a kind or a tag, or `none` for walls.
    virtual float ray(EntityId agent, LabelId name, float degrees) const = 0;
};

}  // namespace hearsay
