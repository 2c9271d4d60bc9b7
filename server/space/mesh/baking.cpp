#include "space/mesh/baking.hpp"

#include <fmt/core.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "core/math/hasher.hpp"
#include "space/mesh/bake_plan.hpp"
#include "space/mesh/open_land.hpp"
#include "space/mesh/voxel_baking.hpp"

namespace hearsay {
namespace {

/// Raise it when baking changes.
constexpr int baking_version = 3;

void hash_settings(Hasher& hasher, const MeshSettings& settings) {
    hasher.add(baking_version, settings.radius_m, settings.height_m, settings.climb_m, settings.slope_degrees,
               settings.cell_m);
}

void hash_triangle(Hasher& hasher, const LevelSurface& level, uint32_t at) {
    const auto [a, b, c] = level.triangles[at];
    hasher.add(a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, 2 * level.terrain_of(at) + (level.is_low(at) ? 1 : 0));
}

/// A hash of all that the job's result depends on.
uint64_t tile_key(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings) {
    Hasher hasher;
    hash_settings(hasher, settings);
    hasher.add(job.square.column, job.square.row, job.square.side, static_cast<int>(job.method), job.coarseness);
    if (job.method == BakeMethod::open_land) {
        const Aabb2 covered = covered_part(job, level, settings);
        hasher.add(covered.low, covered.high);
    }
    for (const uint32_t at : job.triangles) hash_triangle(hasher, level, at);
    return hasher.value();
}

/// The tiles of every size, in one list.
class LevelBaker {
public:
    LevelBaker(const LevelSurface& level, std::span<const MeshSettings> sizes, const BakeOptions& options)
        : level_(level), sizes_(sizes), options_(options) {
        for (size_t size = 0; size < sizes.size(); ++size)
            for (BakeJob& job :
                 plan_bake(level, sizes[size], options.limits, options.hooks.parallel_for, options.where))
                tasks_.push_back({std::move(job), size});
        tiles_.resize(tasks_.size());
        options.hooks.parallel_for(tasks_.size(), [&](size_t at) {
            tiles_[at].key = tile_key(tasks_[at].job, level, sizes[tasks_[at].size]);
        });
    }

    std::vector<std::vector<NavTile>> run() {
        progress_.cache_file = options_.cache.find(tiles_);
        bake_missing();
        const auto lost =
            std::ranges::find_if(tiles_, [](const CachedTile& it) { return it.tile->lost_storey.has_value(); });
        if (lost != tiles_.end() && options_.reading == MapReading::full) refuse_storeys(*lost->tile->lost_storey);
        if (lost == tiles_.end() && progress_.cache_file.empty()) progress_.cache_file = options_.cache.keep(tiles_);
        progress_.is_finished = true;
        options_.hooks.on_progress(progress_);

        std::vector<std::vector<NavTile>> by_size(sizes_.size());
        for (size_t at = 0; at < tasks_.size(); ++at)
            if (NavTile& tile = *tiles_[at].tile; !tile.polygons.empty())
                by_size[tasks_[at].size].push_back(std::move(tile));
        return by_size;
    }

private:
    struct Task {
        BakeJob job;
        size_t size;
    };

    void bake_missing() {
        std::vector<size_t> missing;
        for (size_t at = 0; at < tiles_.size(); ++at)
            if (!tiles_[at].tile) missing.push_back(at);
        progress_.to_bake = missing.size();
        progress_.cached = tiles_.size() - missing.size();

        // Of several errors, that of the first tile is reported on any number of threads.
        std::mutex mutex;
        std::exception_ptr error;
        std::atomic<size_t> first_failed = SIZE_MAX;
        options_.hooks.parallel_for(missing.size(), [&](size_t at) {
            if (at > first_failed) return;
            const auto& [job, size] = tasks_[missing[at]];
            const auto method = job.method == BakeMethod::voxels ? bake_voxels : bake_open_land;
            try {
                tiles_[missing[at]].tile = method(job, level_, sizes_[size], options_.where);
                const std::scoped_lock lock(mutex);
                ++progress_.baked;
                options_.hooks.on_progress(progress_);
            } catch (const InputError&) {
                const std::scoped_lock lock(mutex);
                if (at < first_failed) error = std::current_exception();
                first_failed = std::min<size_t>(first_failed, at);
            }
        });
        if (error) std::rethrow_exception(error);
    }

    [[noreturn]] void refuse_storeys(Vec3 lost) const {
        throw InputError(options_.where,
                         fmt::format("the level has more than {} storeys over [{}, {}], which is the limit; remove the "
                                     "floors there from height {} up, or move them aside",
                                     max_storeys, std::lround(lost.x), std::lround(lost.y), std::lround(lost.z)));
    }

    const LevelSurface& level_;
    std::span<const MeshSettings> sizes_;
    const BakeOptions& options_;
    std::vector<Task> tasks_;
    std::vector<CachedTile> tiles_;  ///< By task.
    BakeProgress progress_;
};

}  // namespace

std::vector<std::vector<NavTile>> bake(const LevelSurface& level, std::span<const MeshSettings> sizes,
                                       const BakeOptions& options) {
    return LevelBaker(level, sizes, options).run();
}

uint64_t baking_key(const LevelSurface& level, std::span<const MeshSettings> sizes) {
    Hasher hasher;
    for (const MeshSettings& settings : sizes) hash_settings(hasher, settings);
    for (uint32_t at = 0; at < level.triangles.size(); ++at) hash_triangle(hasher, level, at);
    return hasher.value();
}

}  // namespace hearsay
