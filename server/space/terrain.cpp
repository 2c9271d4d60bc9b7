#include "space/terrain.hpp"

#include <cassert>

#include "core/simd/cpu_dispatch.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/sweep.hpp"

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

/// Visits the tiles of a block that are `ring` tiles from `centre` along one axis, and no further along the other.
template <class Visit>
void for_each_in_ring(TileCoord centre, int ring, TileCoord last, Visit&& visit) {
    for (int y = std::max(centre.y - ring, 0); y <= std::min(centre.y + ring, last.y); ++y) {
        if (std::abs(y - centre.y) == ring) {
            for (int x = std::max(centre.x - ring, 0); x <= std::min(centre.x + ring, last.x); ++x)
                visit(TileCoord{x, y});
            continue;
        }
        if (centre.x - ring >= 0) visit(TileCoord{centre.x - ring, y});
        if (centre.x + ring <= last.x) visit(TileCoord{centre.x + ring, y});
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
      has_low_tiles_(std::ranges::find(tiles, Tile::low) != tiles.end()),
      tiles_(std::move(tiles)),
      floor_(plane_of(width, height, tiles_, Tile::low)),
      occlusion_(plane_of(width, height, tiles_, Tile::wall), tiles_per_m_) {}

bool Terrain::fits(Vec2 position, float radius) const {
    if (mesh_) return mesh_->fits(position);
    return is_clear(Aabb2::around(in_tiles(position), half_side(radius) - skin_));
}

bool Terrain::are_connected(Vec2 a, Vec2 b) const {
    const uint32_t region = region_at(a);
    return region != no_region && region == region_at(b);
}

float Terrain::room_at(Vec2 at, float half) const {
    if (is_clear(Aabb2::around(at, half - skin_))) return half;
    float room = std::min({half, at.x, at.y, extent_.x - at.x, extent_.y - at.y});
    const auto gap = [](float from, int tile) {
        return std::max(static_cast<float>(tile) - from, from - static_cast<float>(tile + 1));
    };
    for (int ring = 1; static_cast<float>(ring - 1) < room; ++ring) {
        for_each_in_ring(tile_at(at), ring, {width_ - 1, height_ - 1}, [&](TileCoord tile) {
            if (solid().at(tile.x, tile.y)) room = std::min(room, std::max(gap(at.x, tile.x), gap(at.y, tile.y)));
        });
    }
    return std::max(room, skin_);
}

bool Terrain::can_walk(Vec2 from, Vec2 to, float radius) const {
    return mesh_ ? mesh_->can_walk(from, to) : dispatch_avx2<&Terrain::can_walk_on_tiles>(*this, from, to, radius);
}

bool Terrain::can_walk_on_tiles(Vec2 from, Vec2 to, float radius) const {
    const float half = half_side(radius);
    const Float4 ends = float4_of(from, to) * tiles_per_m_;
    const Float4 low = ends - (half - skin_);
    const Float4 high = ends + (half - skin_);
    const unsigned inside = bits_of((low >= 0) & (high < float4_of(extent_, extent_)));
    constexpr unsigned both_ends = 0xf;
    if (inside == both_ends) {
        const Sweep sweep(ends, half - skin_);
        const OcclusionGrid::Strips* strips = has_low_tiles_ ? nullptr : occlusion_.strips();
        if (strips != nullptr && sweep.fits_a_strip() ? sweep.is_clear(*strips) : sweep.is_clear(floor_.blocked()))
            return true;
        if (solid().is_small_and_clear(truncate(__builtin_shufflevector(low, high, 0, 1, 4, 5)))) return false;
    }
    return inside >> 2U == both_ends >> 2U && can_walk_out(from, to, radius);
}

/// Depenetration: a body that overlaps a wall may go no deeper, and must be clear of it within three radii.
[[gnu::noinline]] bool Terrain::can_walk_out(Vec2 from, Vec2 to, float radius) const {
    if (fits(from, radius) || !is_walkable(from)) return false;
    const float half = half_side(radius);
    const Vec2 start = in_tiles(from);
    const Vec2 end = in_tiles(to);
    const float share = 3 * half / std::max(distance(start, end), 3 * half);
    const Vec2 freed = share < 1 ? start + (end - start) * share : end;
    return is_inside(Aabb2::around(freed, half - skin_)) &&
           Sweep(float4_of(start, freed), room_at(start, half) - skin_).is_clear(floor_.blocked()) &&
           Sweep(float4_of(freed, end), half - skin_).is_clear(floor_.blocked());
}

int Terrain::side_in_tiles(float radius) const {
    return static_cast<int>(std::min(std::ceil(2 * half_side(radius) - skin_), std::min(extent_.x, extent_.y) + 1));
}

std::optional<Vec2> Terrain::nearest_fit(Vec2 position, float radius, float reach_m) const {
    if (mesh_) return mesh_->nearest_fit(position, reach_m);
    if (fits(position, radius)) return position;
    uint32_t work = 0;
    return nearest_fit(position, radius, reach_m, [](Vec2) { return true; }, work);
}

/// A body that fits lies in a clear block of tiles, as wide and as high as the body needs or one tile more. This tries
/// those blocks in rings around the position.
std::optional<Vec2> Terrain::nearest_fit(Vec2 position, float radius, float reach_m,
                                         const std::function<bool(Vec2)>& accept, uint32_t& work) const {
    const int side = side_in_tiles(radius);
    const TileCoord last{width_ - side, height_ - side};
    if (!is_finite(position) || !(reach_m >= 0) || last.x < 0 || last.y < 0) return std::nullopt;
    const float half = half_side(radius);
    const auto within = [&](float wanted_m, int first_tile, int last_tile) {
        const float low_m = (static_cast<float>(first_tile) + half) * tile_size_m_;
        return std::max(low_m, std::min(wanted_m, (static_cast<float>(last_tile + 1) - half) * tile_size_m_));
    };
    std::optional<Vec2> nearest;
    float nearest_m = reach_m + skin_ * tile_size_m_;
    const auto try_blocks = [&](TileCoord low) {
        ++work;
        if (solid().at(low.x, low.y)) return;
        for (const TileCoord more : {TileCoord{0, 0}, TileCoord{1, 0}, TileCoord{0, 1}, TileCoord{1, 1}}) {
            const TileCoord high{low.x + side - 1 + more.x, low.y + side - 1 + more.y};
            const Vec2 fit{within(position.x, low.x, high.x), within(position.y, low.y, high.y)};
            const float away_m = distance(fit, position);
            if (away_m >= nearest_m || solid().any_in(low, high) || !accept(fit)) continue;
            nearest = fit;
            nearest_m = away_m;
        }
    };
    const Vec2 corner = in_tiles(position) - Vec2{half, half};
    const TileCoord centre = tile_at(
        {std::clamp(corner.x, 0.F, static_cast<float>(last.x)), std::clamp(corner.y, 0.F, static_cast<float>(last.y))});
    const int rings = std::max({centre.x, centre.y, last.x - centre.x, last.y - centre.y});
    for (int ring = 0; ring <= rings && static_cast<float>(ring - 2) * tile_size_m_ < nearest_m; ++ring)
        for_each_in_ring(centre, ring, last, try_blocks);
    return nearest;
}

}  // namespace hearsay
