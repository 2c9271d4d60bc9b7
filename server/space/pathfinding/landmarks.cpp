#include "space/pathfinding/landmarks.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <utility>

namespace hearsay {
namespace {

constexpr uint16_t farthest = std::numeric_limits<uint16_t>::max();

struct LandmarkSite {
    TileCoord tile;
    uint16_t to_nearest = farthest;  ///< Landmark.
};

/// The tiles of a lattice, in the region that holds the most of them.
std::vector<LandmarkSite> candidates_in_largest_region(const BitPlane& blocked, const RegionTree& regions) {
    constexpr int spacing = 7;
    std::map<uint64_t, std::vector<LandmarkSite>> by_region;
    for (int y = 0; y < blocked.height(); y += spacing)
        for (int x = 0; x < blocked.width(); x += spacing)
            if (!blocked.at(x, y)) by_region[regions.region_at({x, y})].push_back({{x, y}});
    if (by_region.empty()) return {};
    const auto size = [](const auto& entry) { return entry.second.size(); };
    return std::ranges::max_element(by_region, std::less(), size)->second;
}

/// Dijkstra's algorithm over a whole map. Its arrays have a border of walls, whose distance is 0.
class DistanceField {
public:
    explicit DistanceField(const BitPlane& blocked)
        : stride_(blocked.width() + 2), unvisited_(static_cast<size_t>(stride_) * (blocked.height() + 2)) {
        for (int y = 0; y < blocked.height(); ++y)
            for (int x = 0; x < blocked.width(); ++x) unvisited_[index_of({x, y})] = blocked.at(x, y) ? 0 : farthest;
    }

    int index_of(TileCoord tile) const { return (tile.y + 1) * stride_ + tile.x + 1; }

    /// Tiles are kept in buckets as wide as the cheapest step, so the order within a bucket does not matter.
    const std::vector<uint16_t>& measure_from(int source) {
        distances_ = unvisited_;
        distances_[source] = 1;
        Bucket current{{source}, 1};
        Bucket next;
        Bucket later;
        for (uint32_t low = 0; current.size + next.size > 0; low += straight_cost) {
            expand(current, low, next, later);
            current.size = 0;
            std::swap(current, next);
            std::swap(next, later);
        }
        return distances_;
    }

private:
    struct Bucket {
        std::vector<int> tiles;
        size_t size = 0;

        int* end_with_room_for(size_t more) {
            if (tiles.size() < size + more) tiles.resize(2 * (size + more));
            return tiles.data() + size;
        }
    };

    /// It has no branches, which would often be mispredicted: a tile is always written, and kept if it has improved.
    void expand(const Bucket& current, uint32_t low, Bucket& next, Bucket& later) {
        int* next_end = next.end_with_room_for(8 * current.size);
        int* later_end = later.end_with_room_for(4 * current.size);
        const int stride = stride_;
        for (const int tile : std::span(current.tiles).first(current.size)) {
            uint16_t* const here = &distances_[tile];
            if (*here < low) continue;
            const auto relax = [&](int step, uint32_t distance, int*& end) {
                const uint32_t was = here[step];
                here[step] = std::min(was, distance);
                *end = tile + step;
                end += distance < was ? 1 : 0;
                return was == 0 ? uint32_t{farthest} : 0;
            };
            const uint32_t straight = *here + straight_cost;
            const uint32_t diagonal = *here + diagonal_cost;
            const uint32_t left = relax(-1, straight, next_end);
            const uint32_t right = relax(1, straight, next_end);
            const uint32_t up = relax(-stride, straight, next_end) | diagonal;
            const uint32_t down = relax(stride, straight, next_end) | diagonal;
            const bool is_next = diagonal < low + 2 * straight_cost;
            int* end = is_next ? next_end : later_end;
            relax(-stride - 1, up | left, end);
            relax(-stride + 1, up | right, end);
            relax(stride - 1, down | left, end);
            relax(stride + 1, down | right, end);
            next_end = is_next ? end : next_end;
            later_end = is_next ? later_end : end;
        }
        next.size = next_end - next.tiles.data();
        later.size = later_end - later.tiles.data();
    }

    int stride_;
    std::vector<uint16_t> unvisited_, distances_;
};

}  // namespace

/// Each landmark is the candidate that is farthest from those before it.
Landmarks::Landmarks(const BitPlane& blocked, const RegionTree& regions) : width_(blocked.width()) {
    const int64_t tiles = int64_t{blocked.width()} * blocked.height();
    if (tiles > max_tiles) return;
    std::vector<LandmarkSite> candidates = candidates_in_largest_region(blocked, regions);
    if (candidates.empty()) return;
    rows_.resize(tiles);
    DistanceField field(blocked);
    TileCoord source = candidates.front().tile;
    for (int landmark = 0; landmark < count; ++landmark) {
        const std::vector<uint16_t>& distances = field.measure_from(field.index_of(source));
        for (int y = 0; y < blocked.height(); ++y) {
            const uint16_t* distance = &distances[field.index_of({0, y})];
            for (Row& row : std::span(rows_).subspan(static_cast<size_t>(y) * width_, width_))
                row.distances[landmark] = *distance++;
        }
        for (LandmarkSite& candidate : candidates)
            candidate.to_nearest = std::min(candidate.to_nearest, distances[field.index_of(candidate.tile)]);
        source = std::ranges::max_element(candidates, std::less(), &LandmarkSite::to_nearest)->tile;
    }
}

}  // namespace hearsay
