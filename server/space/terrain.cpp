#include "space/terrain.hpp"

#include <cassert>

#include "core/simd/cpu_dispatch.hpp"
#include "space/nearest_fit.hpp"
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

bool Terrain::fits(Position position, float radius) const {
    if (mesh_) return fits_on_mesh(position, radius);
    return is_clear(Aabb2::around(in_tiles(position.flat()), half_side(radius) - skin_));
}

bool Terrain::are_connected(Position a, Position b) const {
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

bool Terrain::can_walk(Position from, Position to, float radius) const {
    return mesh_ ? can_walk_on_mesh(from, to, radius)
                 : dispatch_avx2<&Terrain::can_walk_on_tiles>(*this, from.flat(), to.flat(), radius);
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
    if (fits(Position::on_tiles(from), radius) || !is_walkable(Position::on_tiles(from))) return false;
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

std::optional<Position> Terrain::nearest_fit(Position position, float radius, float reach_m) const {
    if (mesh_) return nearest_fit_on_mesh(position, radius, reach_m);
    if (fits(position, radius)) return position;
    NearestFitSearch search;
    uint32_t work = 0;
    search.advance(*this, {position.flat(), radius, reach_m, [](Vec2) { return true; }}, work,
                   std::numeric_limits<uint32_t>::max());
    return search.nearest ? std::optional(Position::on_tiles(*search.nearest)) : std::nullopt;
}

}  // namespace hearsay
