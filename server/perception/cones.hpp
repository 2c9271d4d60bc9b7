#pragma once

#include <vector>

#include "core/grow_to.hpp"
#include "model/percepts.hpp"
#include "perception/kind_filter.hpp"
#include "space/occlusion/occlusion_grid.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay {

/// Grid entries that lie in cones, each with its cone's eye. The columns have room for whole vectors past `count`.
struct ConeHits {
    std::vector<float> xs, ys, eye_xs, eye_ys;
    std::vector<float> zs, eye_zs;  ///< Only on a mesh, and only after `find_heights`.
    std::vector<Slot> slots;
    size_t count = 0;

    void clear_for(size_t maximum) {
        count = 0;
        for (std::vector<float>* column : {&xs, &ys, &eye_xs, &eye_ys})
            grow_to(*column, maximum + SpatialGrid::padding);
        grow_to(slots, maximum + SpatialGrid::padding);
    }

    /// Moves those of [first, last) whose kind passes down to `to`, and returns where they end.
    size_t filter(const Scene& scene, KindFilter kinds, size_t first, size_t last, size_t to);

    /// Only for the hits of a single cone.
    template <class Test>
    void keep_if(Test is_wanted) {
        size_t kept = 0;
        for (size_t at = 0; at < count; ++at) {
            xs[kept] = xs[at];
            ys[kept] = ys[at];
            slots[kept] = slots[at];
            kept += is_wanted(slots[at]) ? 1 : 0;
        }
        count = kept;
    }

    /// Looks up the heights of the hits [first, last), which one eye sees. The grids hold none.
    void find_heights(const Scene& scene, size_t first, size_t last, float eye_z);

    /// Up to 64 of them.
    RayBatch lines_from(size_t first) const {
        return {&eye_xs[first],
                &eye_ys[first],
                &xs[first],
                &ys[first],
                static_cast<int>(std::min<size_t>(count - first, lane_count)),
                first < zs.size() ? &eye_zs[first] : nullptr,
                first < zs.size() ? &zs[first] : nullptr};
    }
};

/// The part of a cone between two distances.
struct ConeBand {
    Vec2 eye, heading;
    ViewCone view_cone;
    float beyond_squared = -1;  ///< Negative to include the eye's own position.

    Aabb2 bounds() const {
        if (view_cone.cos_half < -1) return Aabb2::around(eye, view_cone.range_m + 0.01F);
        // Along an axis the cone reaches as far as its nearer edge, or its whole range once it holds that axis.
        const Float4 along = float4_of(-heading, heading);
        const Float4 across = splat_pair({heading.y, heading.x});
        const Float4 edge = along * view_cone.cos_half + max(across, -across) * view_cone.sin_half;
        const Float4 holds_axis = along >= view_cone.cos_half ? Float4{1, 1, 1, 1} : Float4{};
        const Float4 extent = view_cone.range_m * (max(edge, holds_axis) + 0.002F) + 0.01F;
        return aabb_of(float4_of(eye, eye) + extent * Float4{-1, -1, 1, 1});
    }
};

/// A band, and a grid to search for what lies in it.
struct Cone {
    Cone() = default;
    Cone(const SpatialGrid& grid, const ConeBand& band, Slot self)
        : xs(grid.xs()),
          ys(grid.ys()),
          slots(grid.slots()),
          eye(band.eye),
          heading(band.heading),
          spread(band.view_cone.cos_half * std::abs(band.view_cone.cos_half)),
          beyond_squared(band.beyond_squared),
          reach_squared(square(band.view_cone.range_m)),
          observer(self) {}

    const float* xs = nullptr;
    const float* ys = nullptr;
    const Slot* slots = nullptr;
    Vec2 eye, heading;
    float spread = 0, beyond_squared = 0, reach_squared = 0;
    Slot observer = no_slot;  ///< Excluded from the hits.
    uint32_t found_end = 0;   ///< The hit count after its last span. 0 if it had no span.
};

/// A range of grid entries to test against one cone.
class GridSpan {
public:
    static constexpr uint32_t max_cones = 64;
    static constexpr uint32_t longest = 8;
    static constexpr uint32_t overrun = 4;  ///< How many `cut_into_spans` may write past its last.

    GridSpan() = default;
    GridSpan(uint32_t first, uint32_t count, uint32_t cone)
        : bits_(uint64_t{count} << 38U | uint64_t{cone} << 32U | first) {}

    size_t first() const { return static_cast<uint32_t>(bits_); }
    size_t cone() const { return bits_ >> 32U & (max_cones - 1); }
    uint32_t count() const { return std::min(static_cast<uint32_t>(bits_ >> 38U), longest); }

    /// What is left after the first `longest`.
    GridSpan rest() const {
        GridSpan next;
        next.bits_ = bits_ + longest - (uint64_t{longest} << 38U);
        return next;
    }

private:
    uint64_t bits_ = 0;  ///< Packed in one word, so that splitting a run is cheap.
};

/// Writes the spans that cover a run of entries, and returns the end of the output.
inline GridSpan* cut_into_spans(uint32_t first, uint32_t count, uint32_t cone, GridSpan* next) {
    const size_t grid_spans = (count + GridSpan::longest - 1) / GridSpan::longest;
    GridSpan grid_span(first, count, cone);
#pragma GCC unroll 4
    for (size_t at = 0; at < GridSpan::overrun; ++at) next[at] = std::exchange(grid_span, grid_span.rest());
    for (size_t at = GridSpan::overrun; at < grid_spans; ++at) next[at] = std::exchange(grid_span, grid_span.rest());
    return next + grid_spans;
}

/// Cones to search, and the spans of the grids that they may lie in.
class ConeSearch {
public:
    static constexpr size_t no_limit = ~size_t{0};

    void clear() { span_count_ = entries_ = cone_count_ = 0; }

    /// Adds a cone for each grid that may hold one of the kinds. Returns how many entries lie in their cells, and adds
    /// nothing if that is over `limit`.
    [[gnu::always_inline]] size_t add(const Scene& scene, const ConeBand& band, Slot self, KindFilter kinds,
                                      size_t limit = no_limit) {
        const Aabb2 bounds = band.bounds();
        size_t spans = span_count_;
        uint32_t cone = cone_count_;
        size_t entries = 0;
#pragma GCC unroll 4
        for (const SpatialGrid* grid : grids_of(scene)) {
            if (kinds.skips(scene, *grid)) continue;
            grid->for_each_rows(bounds, [&](const SpatialGrid::Rows& rows) {
                const size_t most = std::min<size_t>(limit, rows[rows.count - 1].last - rows[0].first);
                grow_to(spans_, spans + most / GridSpan::longest + rows.count + GridSpan::overrun);
                GridSpan* next = &spans_[spans];
                for (uint32_t row = 0; row < rows.count; ++row) {
                    const auto [first, last] = rows[row];
                    entries += last - first;
                    if (entries <= limit) next = cut_into_spans(first, last - first, cone, next);
                }
                spans = static_cast<size_t>(next - spans_.data());
            });
            cones_[cone++] = Cone(*grid, band, self);
        }
        if (entries > limit) return entries;
        span_count_ = spans;
        cone_count_ = cone;
        entries_ += entries;
        return entries;
    }

    /// Fills `hits` with everything in each cone but its own observer, occluded or not, in the order of the cones.
    void run(ConeHits& hits);

    /// The same for one band alone.
    void run_one(const Scene& scene, const ConeBand& band, Slot self, KindFilter kinds, ConeHits& hits);

    std::span<const Cone> cones() const { return {cones_.data(), cone_count_}; }

private:
    std::array<Cone, GridSpan::max_cones> cones_;
    std::vector<GridSpan> spans_;
    size_t span_count_ = 0, entries_ = 0;
    uint32_t cone_count_ = 0;
};

}  // namespace hearsay
