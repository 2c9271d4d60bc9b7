#include "space/tiled/raster.hpp"

#include <algorithm>
#include <cmath>

namespace hearsay::tiled {
namespace {

/// The first of `count` tiles whose centre is not before `coordinate`.
int64_t first_centre_from(double coordinate, int count) {
    return static_cast<int64_t>(std::clamp(std::ceil(coordinate - 0.5), 0., static_cast<double>(count)));
}

}  // namespace

// Scanline fill: finds where the edges cross each row of centres, and fills between each pair of crossings.
std::vector<TileRun> covered_runs(std::span<const Point> polygon, int width, int height, WorkBudget& budget,
                                  const Element& object) {
    constexpr double tiles_per_crossing = 64;
    std::vector<std::pair<int64_t, double>> crossings;
    Point from = polygon.back();
    for (const Point to : polygon) {
        const int64_t first = first_centre_from(std::min(from.y, to.y), height);
        const int64_t end = first_centre_from(std::max(from.y, to.y), height);
        budget.spend(static_cast<double>(end - first) * tiles_per_crossing, object);
        for (int64_t y = first; y < end; ++y)
            crossings.emplace_back(
                y, from.x + (static_cast<double>(y) + 0.5 - from.y) * (to.x - from.x) / (to.y - from.y));
        from = to;
    }
    std::ranges::sort(crossings);
    std::vector<TileRun> runs;
    for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const int64_t first = first_centre_from(crossings[i].second, width);
        const int64_t end = first_centre_from(crossings[i + 1].second, width);
        budget.spend(static_cast<double>(end - first), object);
        if (first < end) runs.push_back({crossings[i].first, first, end});
    }
    return runs;
}

std::vector<TileRun> runs_of_object(const PlacedObject& placed, const Layout& layout, WorkBudget& budget,
                                    Warnings& warnings) {
    const Outline& outline = placed.outline;
    std::vector<TileRun> runs;
    if (outline.form == Outline::Form::closed)
        runs = covered_runs(outline.points, layout.width(), layout.height(), budget, placed.element);
    if (runs.empty()) {
        warnings.add(placed.object.where, outline.form == Outline::Form::line
                                              ? "this collision line stops nothing, since only whole tiles can be solid"
                                              : "this collision shape stops nothing, since it covers no tile's centre");
    }
    return runs;
}

}  // namespace hearsay::tiled
