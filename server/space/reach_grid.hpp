#pragma once

#include <cmath>
#include <map>

#include "space/spatial_grid.hpp"

namespace hearsay {

/// A hierarchical grid of points that each reach some distance, such as a radius or a range of sight. Points of a
/// similar reach share a level, so that a long reach does not widen the search for the short ones.
class ReachGrid {
public:
    void clear() {
        for (auto& [exponent, level] : levels_) {
            level.entries.clear();
            level.reach_m = 0;
        }
        is_empty_ = true;
    }

    /// Call `sort` before the next search.
    void add(SpatialGrid::Entry entry, float reach_m) {
        Level& level = levels_[std::ilogb(reach_m)];
        level.entries.push_back(entry);
        level.reach_m = std::max(level.reach_m, reach_m);
        is_empty_ = false;
    }

    void sort(const Aabb2& bounds) {
        for (auto& [exponent, level] : levels_)
            if (!level.entries.empty()) level.grid.rebuild(bounds, level.entries);
    }

    bool empty() const { return is_empty_; }

    /// Calls `visit(grid, reach_m)` for each level, with the longest reach in it.
    template <class Visit>
    void for_each_level(Visit&& visit) const {
        if (is_empty_) return;
        for (const auto& [exponent, level] : levels_)
            if (!level.entries.empty()) visit(level.grid, level.reach_m);
    }

private:
    struct Level {
        std::vector<SpatialGrid::Entry> entries;
        SpatialGrid grid;
        float reach_m = 0;
    };

    std::map<int, Level> levels_;  ///< By the power of two of their reach.
    bool is_empty_ = true;
};

}  // namespace hearsay
