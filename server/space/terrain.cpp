#include "space/terrain.hpp"

#include <cassert>

#include "core/widest.hpp"
#include "space/mesh/mesh_ground.hpp"

namespace hearsay {
namespace {

BitPlane plane_of(int width, int height, std::span<const Tile> tiles, Tile lowest) {
    assert(tiles.size() == static_cast<size_t>(width) * height);
    BitPlane plane(width, height);
    const Tile* tile = tiles.data();
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            if (*tile++ >= lowest) plane.set(x, y);
    return plane;
}

/// Whether a square that lies inside the plane at both ends touches no set tile on its way, row by row.
/// It goes down, or level.
bool sweeps_clear_of(const BitPlane& solid, Vec2 from, Vec2 to, float half) {
    const float left = std::min(from.x, to.x);
    const float right = std::max(from.x, to.x);
    const float slope = (to.x - from.x) / std::max(to.y - from.y, 1e-12F);
    const auto x_at = [&](Four drop) { return lesser(greater(from.x + drop * slope, Four{} + left), Four{} + right); };
    const auto last_row = static_cast<int>(to.y + half);
    for (auto row = static_cast<int>(from.y - half); row <= last_row; row += 4) {
        // The last row is tested again in place of any past it, which costs less than counting.
        const Four tops = lesser(static_cast<float>(row) + Four{0, 1, 2, 3}, four_times(static_cast<float>(last_row)));
        const Four enter = x_at(tops - from.y - half);
        const Four leave = x_at(tops + 1 - from.y + half);
        const FourInts first = whole(lesser(enter, leave) - half);
        const FourInts last = whole(greater(enter, leave) + half);
        if (solid.any_in_four(first, last, whole(tops))) return false;
    }
    return true;
}

bool sweeps_clear(const BitPlanes& solid, Vec2 from, Vec2 to, float half) {
    // Chosen without branches, which would be guessed wrong half of the time.
    const bool is_steep = !(std::abs(to.x - from.x) >= std::abs(to.y - from.y));
    Four ends = four_of(from, to);
    ends = FourInts{} - int{is_steep} < 0 ? __builtin_shufflevector(ends, ends, 1, 0, 3, 2) : ends;
    ends = FourInts{} - int{ends[3] < ends[1]} < 0 ? __builtin_shufflevector(ends, ends, 2, 3, 0, 1) : ends;
    const BitPlane* plane = std::array{&solid.rows, &solid.columns}[is_steep ? 1 : 0];
    return sweeps_clear_of(*plane, first_of(ends), second_of(ends), half);
}

/// Visits the tiles of a block that are `ring` tiles from `centre` along one axis, and no further along the other.
template <class Visit>
void for_each_in_ring(TileAt centre, int ring, TileAt last, Visit&& visit) {
    for (int y = std::max(centre.y - ring, 0); y <= std::min(centre.y + ring, last.y); ++y) {
        if (std::abs(y - centre.y) == ring) {
            for (int x = std::max(centre.x - ring, 0); x <= std::min(centre.x + ring, last.x); ++x) visit(TileAt{x, y});
            continue;
        }
        if (centre.x - ring >= 0) visit(TileAt{centre.x - ring, y});
        if (centre.x + ring <= last.x) visit(TileAt{centre.x + ring, y});
    }
}

}  // namespace

Terrain::Terrain(int width, int height, float tile_size_m, std::vector<Tile> tiles)
    : width_(width),
      height_(height),
      tile_size_m_(tile_size_m),
      tiles_per_m_(1 / tile_size_m),
      extent_{static_cast<float>(width), static_cast<float>(height)},
      skin_(std::max({extent_.x, extent_.y, 1024.F}) * 0x1p-21F),
      outer_reach_{std::numeric_limits<float>::min(), std::numeric_limits<float>::min(), extent_.x, extent_.y},
      bounds_{{}, extent_ * tile_size_m},
      tiles_(std::move(tiles)),
      floor_(plane_of(width, height, tiles_, Tile::low)),
      walls_(plane_of(width, height, tiles_, Tile::wall), tiles_per_m_) {}

bool Terrain::fits(Vec2 place, float radius) const {
    if (mesh_) return mesh_->fits(place);
    return is_clear(Box::around(in_tiles(place), half_side(radius) - skin_));
}

bool Terrain::are_connected(Vec2 a, Vec2 b) const {
    const uint32_t region = region_at(a);
    return region != no_region && region == region_at(b);
}

float Terrain::room_at(Vec2 at, float half) const {
    if (is_clear(Box::around(at, half - skin_))) return half;
    float room = std::min({half, at.x, at.y, extent_.x - at.x, extent_.y - at.y});
    const auto gap = [](float from, int tile) {
        return std::max(static_cast<float>(tile) - from, from - static_cast<float>(tile + 1));
    };
    for (int ring = 1; static_cast<float>(ring - 1) < room; ++ring) {
        for_each_in_ring(tile_at(at), ring, {width_ - 1, height_ - 1}, [&](TileAt tile) {
            if (solid().at(tile.x, tile.y)) room = std::min(room, std::max(gap(at.x, tile.x), gap(at.y, tile.y)));
        });
    }
    return std::max(room, skin_);
}

bool Terrain::can_walk(Vec2 from, Vec2 to, float radius) const {
    return mesh_ ? mesh_->can_walk(from, to) : call_widest<&Terrain::can_walk_on_tiles>(*this, from, to, radius);
}

bool Terrain::can_walk_on_tiles(Vec2 from, Vec2 to, float radius) const {
    const float half = half_side(radius);
    const Vec2 start = in_tiles(from);
    const Vec2 end = in_tiles(to);
    if (!is_inside(Box::around(end, half - skin_))) return false;
    if (is_inside(Box::around(start, half - skin_)) && sweeps_clear(floor_.blocked(), start, end, half - skin_))
        return true;
    return !fits(from, radius) && is_walkable(from) && can_walk_out(start, end, half);
}

/// In tiles, for a body that overlaps a wall. It may go no deeper, and must be free within three radii.
[[gnu::noinline]] bool Terrain::can_walk_out(Vec2 start, Vec2 end, float half) const {
    const float share = 3 * half / std::max(distance(start, end), 3 * half);
    const Vec2 freed = share < 1 ? start + (end - start) * share : end;
    return is_inside(Box::around(freed, half - skin_)) &&
           sweeps_clear(floor_.blocked(), start, freed, room_at(start, half) - skin_) &&
           sweeps_clear(floor_.blocked(), freed, end, half - skin_);
}

int Terrain::side_in_tiles(float radius) const {
    return static_cast<int>(std::min(std::ceil(2 * half_side(radius) - skin_), std::min(extent_.x, extent_.y) + 1));
}

std::optional<Vec2> Terrain::nearest_fit(Vec2 place, float radius, float reach_m) const {
    if (mesh_) return mesh_->nearest_fit(place, reach_m);
    if (fits(place, radius)) return place;
    uint32_t work = 0;
    return nearest_fit(place, radius, reach_m, [](Vec2) { return true; }, work);
}

/// A body that fits lies in a clear block of tiles, as wide and as high as the body needs or one tile more. This tries
/// those blocks in rings around the place.
std::optional<Vec2> Terrain::nearest_fit(Vec2 place, float radius, float reach_m,
                                         const std::function<bool(Vec2)>& accept, uint32_t& work) const {
    const int side = side_in_tiles(radius);
    const TileAt last{width_ - side, height_ - side};
    if (!is_finite(place) || !(reach_m >= 0) || last.x < 0 || last.y < 0) return std::nullopt;
    const float half = half_side(radius);
    const auto within = [&](float wanted_m, int first_tile, int last_tile) {
        const float low_m = (static_cast<float>(first_tile) + half) * tile_size_m_;
        return std::max(low_m, std::min(wanted_m, (static_cast<float>(last_tile + 1) - half) * tile_size_m_));
    };
    std::optional<Vec2> nearest;
    float nearest_m = reach_m + skin_ * tile_size_m_;
    const auto try_blocks = [&](TileAt low) {
        ++work;
        if (solid().at(low.x, low.y)) return;
        for (const TileAt more : {TileAt{0, 0}, TileAt{1, 0}, TileAt{0, 1}, TileAt{1, 1}}) {
            const TileAt high{low.x + side - 1 + more.x, low.y + side - 1 + more.y};
            const Vec2 fit{within(place.x, low.x, high.x), within(place.y, low.y, high.y)};
            const float away_m = distance(fit, place);
            if (away_m >= nearest_m || solid().any_in(low, high) || !accept(fit)) continue;
            nearest = fit;
            nearest_m = away_m;
        }
    };
    const Vec2 corner = in_tiles(place) - Vec2{half, half};
    const TileAt centre = tile_at(
        {std::clamp(corner.x, 0.F, static_cast<float>(last.x)), std::clamp(corner.y, 0.F, static_cast<float>(last.y))});
    const int rings = std::max({centre.x, centre.y, last.x - centre.x, last.y - centre.y});
    for (int ring = 0; ring <= rings && static_cast<float>(ring - 2) * tile_size_m_ < nearest_m; ++ring)
        for_each_in_ring(centre, ring, last, try_blocks);
    return nearest;
}

}  // namespace hearsay
