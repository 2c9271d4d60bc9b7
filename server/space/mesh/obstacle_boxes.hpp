#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <vector>

#include "core/ids.hpp"
#include "space/bit_plane.hpp"
#include "space/mesh/obstacle_box.hpp"
#include "space/mesh/plan_view.hpp"

namespace hearsay {

/// The dynamic obstacles of a 3D level, in a uniform grid. No result depends on the order in which they were added.
class ObstacleBoxes {
public:
    ObstacleBoxes() = default;
    explicit ObstacleBoxes(const Aabb2& level);

    bool empty() const { return count_ == 0; }
    void clear();
    void add(EntityId id, const ObstacleBox& box);
    /// `box` is as it was added.
    void remove(EntityId id, const ObstacleBox& box);

    /// Calls `visit(id, box)` once for each box whose bounds come within `margin_m` of the area.
    template <class Visit>
    void for_each_near(Aabb2 area, float margin_m, Visit&& visit) const {
        if (empty()) return;
        area = {area.low - Vec2{margin_m, margin_m}, area.high + Vec2{margin_m, margin_m}};
        const TileCoord low = cell_at(area.low);
        const TileCoord high = cell_at(area.high);
        for (int y = low.y; y <= high.y; ++y) {
            if (!occupied_.any(low.x, high.x, y)) continue;
            for (int x = low.x; x <= high.x; ++x) {
                if (!occupied_.at(x, y)) continue;
                for (const Entry& entry : cells_.at(key_of({x, y}))) {
                    const bool is_first_cell =
                        x == std::max(low.x, entry.first_cell.x) && y == std::max(low.y, entry.first_cell.y);
                    if (is_first_cell && overlap(entry.bounds, area)) visit(entry.id, entry.box);
                }
            }
        }
    }

    /// The share of the line at which it enters a box. A box that holds either end does not count, so that it hides
    /// neither its own entity nor what is inside it.
    std::optional<float> first_hit(Vec3 from, Vec3 to) const;

    static Aabb2 bounds_of(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

private:
    struct Entry {
        Aabb2 bounds;
        TileCoord first_cell;
        EntityId id = invalid_entity;
        ObstacleBox box;
    };

    TileCoord cell_at(Vec2 point) const {
        const auto along = [&](float metres, int count) {
            return static_cast<int>(std::min(std::max(0.F, metres * cells_per_m_), static_cast<float>(count - 1)));
        };
        return {along(point.x - corner_.x, occupied_.width()), along(point.y - corner_.y, occupied_.height())};
    }
    static uint32_t key_of(TileCoord cell) {
        return static_cast<uint32_t>(cell.y) << 16U | static_cast<uint32_t>(cell.x);
    }
    template <class Visit>
    void for_each_cell(const Aabb2& area, Visit visit) const;

    Vec2 corner_;
    float cells_per_m_ = 1;
    BitPlane occupied_;
    boost::unordered_flat_map<uint32_t, std::vector<Entry>> cells_;  ///< Each is sorted by id.
    size_t count_ = 0;
};

/// The part of a line that lies in a convex shape, as shares of its length.
struct LineSpan {
    float enter = 0, leave = 1;

    bool empty() const { return enter >= leave; }
    /// Keeps the part behind a plane. The distances are those of the line's ends in front of it.
    void clip(float from_m, float to_m) {
        if (from_m >= 0 && to_m >= 0) leave = 0;
        if (from_m >= 0 && to_m < 0) enter = std::max(enter, from_m / (from_m - to_m));
        if (from_m < 0 && to_m >= 0) leave = std::min(leave, from_m / (from_m - to_m));
    }
    static LineSpan inside(const Footprint& footprint, Vec2 from, Vec2 to) {
        LineSpan span;
        for (const Footprint::Face& face : footprint.faces())
            span.clip(face.distance_to(from - footprint.centre()), face.distance_to(to - footprint.centre()));
        return span;
    }
};

}  // namespace hearsay
