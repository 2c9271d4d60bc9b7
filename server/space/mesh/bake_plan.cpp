#include "space/mesh/bake_plan.hpp"

#include <fmt/core.h>

#include <atomic>
#include <iterator>

#include "core/math/exact_math.hpp"
#include "space/mesh/open_land.hpp"

namespace hearsay {
namespace {

/// The side of a sample of open land, in cells. It doubles with the level's width, which bounds the number of samples.
int coarseness_of(const Aabb3& level, float cell_m) {
    constexpr float max_samples_across = 10240.5F;
    const float width_m = std::max(level.high.x - level.low.x, level.high.y - level.low.y);
    int coarseness = 1;
    while (width_m > max_samples_across * cell_m * static_cast<float>(coarseness)) coarseness *= 2;
    return coarseness;
}

/// A quadtree. Each root is a *sector*, which one thread plans.
class BakePlanner {
public:
    BakePlanner(const LevelSurface& level, const MeshSettings& settings, const Limits& limits)
        : level_(level),
          settings_(settings),
          is_ground_(settings),
          coarseness_(coarseness_of(level.bounds, settings.cell_m)),
          largest_side_(std::max(4 * BakeJob::voxel_side, 64 * coarseness_)),
          limit_(limits.map_tiles) {}

    std::vector<BakeJob> plan(const ParallelFor& parallel_for) {
        const std::vector<BakeJob> sectors = distribute();
        std::vector<std::vector<BakeJob>> planned(sectors.size());
        parallel_for(sectors.size(), [&](size_t at) { visit(sectors[at].square, sectors[at].triangles, planned[at]); });
        std::vector<BakeJob> jobs;
        for (std::vector<BakeJob>& some : planned) std::ranges::move(some, std::back_inserter(jobs));
        return jobs;
    }

    bool is_over_limit() const { return cells_ > limit_ || listings_ > limit_; }

private:
    /// A little more than the border, so that rounding loses no triangle that touches it.
    float reach_m() const { return static_cast<float>(border_cells(settings_) + 1) * settings_.cell_m; }

    std::vector<BakeJob> distribute() {
        const int side = 4 * largest_side_;
        const double side_m = double{settings_.cell_m} * side;
        const auto index_at = [&](float metres) { return static_cast<int>(std::floor(metres / side_m)); };
        const Aabb2 all = grown(level_.bounds.flat(), reach_m());
        const int first_column = index_at(all.low.x), columns = index_at(all.high.x) - first_column + 1;
        const int first_row = index_at(all.low.y), rows = index_at(all.high.y) - first_row + 1;
        std::vector<BakeJob> sectors;
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column)
                sectors.push_back({{(first_column + column) * side, (first_row + row) * side, side}});
        uint64_t listed = 0;
        for (uint32_t at = 0; at < level_.triangles.size() && listed <= limit_ / 4; ++at) {
            const Aabb2 box = grown(plan_bounds(level_.triangles[at]), reach_m());
            for (int row = index_at(box.low.y) - first_row; row <= index_at(box.high.y) - first_row; ++row)
                for (int column = index_at(box.low.x); column <= index_at(box.high.x); ++column, ++listed)
                    sectors[static_cast<size_t>(row) * columns + (column - first_column)].triangles.push_back(at);
        }
        listings_ = 4 * listed;
        return sectors;
    }

    void visit(CellSquare square, std::span<const uint32_t> candidates, std::vector<BakeJob>& jobs) {
        if (is_over_limit()) return;
        const Aabb2 box = square.box(settings_.cell_m);
        const Aabb2 reach = grown(box, reach_m());
        BakeJob job{square};
        std::ranges::copy_if(candidates, std::back_inserter(job.triangles),
                             [&](uint32_t at) { return triangle_overlaps(level_.triangles[at], reach); });
        listings_ += job.triangles.size();
        const auto is_ground_inside = [&, inside = grown(box, -settings_.cell_m / 2)](uint32_t at) {
            return is_ground_(level_.triangles[at]) && triangle_overlaps(level_.triangles[at], inside);
        };
        if (std::ranges::none_of(job.triangles, is_ground_inside)) return;

        if (square.side <= largest_side_) {
            if (std::optional<BakeJob> open = as_open_land(job, level_, settings_, coarseness_))
                return jobs.push_back(std::move(*open));
        }
        if (square.side == BakeJob::voxel_side) {
            cells_ += cells_sampled(job);
            return jobs.push_back(std::move(job));
        }
        const int half = square.side / 2;
        for (const int rows : {0, half})
            for (const int columns : {0, half})
                visit({square.column + columns, square.row + rows, half}, job.triangles, jobs);
    }

    /// Each face is sampled at every cell under it, so many layers of large ones cost as much as more tiles.
    uint64_t cells_sampled(const BakeJob& job) const {
        constexpr uint64_t usual_layers = 16, side = BakeJob::voxel_side;
        uint64_t under_faces = 0;
        for (const uint32_t at : job.triangles) {
            const Aabb2 box = plan_bounds(level_.triangles[at]);
            const Vec2 cells = (box.high - box.low) * (1 / settings_.cell_m);
            under_faces +=
                std::min(static_cast<uint64_t>(cells.x) + 1, side) * std::min(static_cast<uint64_t>(cells.y) + 1, side);
        }
        return std::max(side * side, under_faces / usual_layers);
    }

    const LevelSurface& level_;
    const MeshSettings& settings_;
    GroundTest is_ground_;
    int coarseness_, largest_side_;
    uint64_t limit_;
    /// The work of baking, and of planning. They only grow, so whether they pass the limit does not depend on threads.
    std::atomic<uint64_t> cells_ = 0, listings_ = 0;
};

}  // namespace

// With a small tolerance, so that a ramp exactly at the slope limit counts.
GroundTest::GroundTest(const MeshSettings& settings)
    : least_rise_(exact::cos_degrees(settings.slope_degrees) - 1e-4F) {}

void check_level_extent(const Aabb3& level, const Location& where) {
    constexpr float max_width_m = 16384, max_height_m = 2048;
    const Vec3 size = level.high - level.low;
    if (size.z > max_height_m)
        throw InputError(
            where, fmt::format("the level is {:.0f} m tall, and can be at most {}; check the map's 'up' and 'scale'",
                               size.z, max_height_m));
    if (std::max(size.x, size.y) > max_width_m)
        throw InputError(
            where, fmt::format("the level is {:.0f} by {:.0f} m, and can be at most {} m wide; check the map's 'scale'",
                               size.x, size.y, max_width_m));
}

std::vector<BakeJob> plan_bake(const LevelSurface& level, const MeshSettings& settings, const Limits& limits,
                               const ParallelFor& parallel_for, const Location& where) {
    BakePlanner planner(level, settings, limits);
    std::vector<BakeJob> jobs = planner.plan(parallel_for);
    if (!planner.is_over_limit()) return jobs;
    const Vec3 size = level.bounds.high - level.bounds.low;
    throw InputError(where,
                     fmt::format("the level is {:.0f} by {:.0f} m, and what is not open land takes more cells than "
                                 "the limit of {}; check the map's 'scale', give the walker a larger 'cell', or "
                                 "raise the limit with --max-map-tiles",
                                 size.x, size.y, limits.map_tiles));
}

}  // namespace hearsay
