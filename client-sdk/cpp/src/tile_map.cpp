#include "hearsay/client/tile_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "box_sliding.hpp"
#include "geometry.hpp"
#include "hearsay/v1/update.pb.h"
#include "hearsay/v1/welcome.pb.h"
#include "level_sliding.hpp"
#include "map_reading.hpp"

namespace hearsay::client {
namespace {

/// The rule for sliding in docs/maps.md. Every operation is in the order given there, since each rounds.
class SlidingBody {
public:
    using Coordinates = std::array<float, 2>;  ///< Metres along axis 0, x, and axis 1, y.

    SlidingBody(const TileMap& map, const v1::Gait& gait, std::span<const uint32_t> blocked)
        : map_(map),
          gait_(gait),
          blocked_(blocked),
          tiles_per_m_(1 / map.tile_size_m()),
          skin_(static_cast<float>(std::max({map.width(), map.height(), 1024})) * 0x1p-21F),
          half_(std::max(skin_, gait.radius_m() * tiles_per_m_)) {}

    Coordinates slide(Coordinates from, Coordinates step) {
        if (is_solid(tile_of(in_tiles(from[0])), tile_of(in_tiles(from[1])))) return from;
        const Coordinates goal{from[0] + step[0], from[1] + step[1]};
        if (is_clear(from, goal, half_)) return goal;

        const float longest_m = std::max(std::abs(step[0]), std::abs(step[1]));
        const float across_m = static_cast<float>(std::max(map_.width(), map_.height())) * map_.tile_size_m();
        if (longest_m > across_m) step = {step[0] * (across_m / longest_m), step[1] * (across_m / longest_m)};
        const float parts = std::max(std::ceil(std::min(longest_m, across_m) * tiles_per_m_ * 2), 1.F);
        shrink_to_fit(from);
        for (auto left = static_cast<int>(parts); left > 0; --left)
            from = short_step(from, {step[0] / parts, step[1] / parts});
        return from;
    }

private:
    float in_tiles(float metres) const { return metres * tiles_per_m_; }
    float in_metres(float tiles) const { return tiles * map_.tile_size_m(); }
    static int tile_of(float tiles) { return static_cast<int>(std::clamp(std::floor(tiles), -1e9F, 1e9F)); }
    int first_tile(float metres) const { return tile_of(in_tiles(metres) - (half_ - skin_)); }
    int last_tile(float metres) const { return tile_of(in_tiles(metres) + (half_ - skin_)); }
    bool is_solid(int x, int y) const {
        const std::optional<uint32_t> terrain = map_.terrain_at(x, y);
        return !terrain || map_.is_closed(*terrain, gait_) ||
               std::ranges::binary_search(blocked_, static_cast<uint32_t>(y * map_.width() + x));
    }

    /// Whether the box around both places, widened by `reach` tiles, holds only floor.
    bool is_clear(Coordinates a, Coordinates b, float reach) const {
        const auto low = [&](int axis) { return tile_of(in_tiles(std::min(a[axis], b[axis])) - reach); };
        const auto high = [&](int axis) { return tile_of(in_tiles(std::max(a[axis], b[axis])) + reach); };
        for (int y = low(1); y <= high(1); ++y)
            for (int x = low(0); x <= high(0); ++x)
                if (is_solid(x, y)) return false;
        return true;
    }

    /// A body that overlaps a wall moves as the largest one that would not.
    void shrink_to_fit(Coordinates place) {
        if (is_clear(place, place, half_ - skin_)) return;
        const Coordinates at{in_tiles(place[0]), in_tiles(place[1])};
        const auto gap = [](float from, int tile) {
            return std::max(static_cast<float>(tile) - from, from - static_cast<float>(tile + 1));
        };
        const int reach = std::min(tile_of(half_), std::max(map_.width(), map_.height())) + 1;
        for (int y = tile_of(at[1]) - reach; y <= tile_of(at[1]) + reach; ++y)
            for (int x = tile_of(at[0]) - reach; x <= tile_of(at[0]) + reach; ++x)
                if (is_solid(x, y)) half_ = std::min(half_, std::max(gap(at[0], x), gap(at[1], y)));
        half_ = std::max(half_, skin_);
    }

    Coordinates short_step(Coordinates from, Coordinates step) const {
        const Coordinates goal{from[0] + step[0], from[1] + step[1]};
        const int main = std::abs(step[0]) >= std::abs(step[1]) ? 0 : 1;
        const int side = 1 - main;
        Coordinates stopped = from;
        stopped[main] = move_along(main, from, goal[main]);
        Coordinates at = stopped;
        at[side] = move_along(side, at, goal[side]);
        if (at[main] != goal[main]) at[main] = move_along(main, at, goal[main]);
        if (at[main] == goal[main]) return at;

        const std::optional<float> lane = lane_past_corner(main, stopped, goal[main]);
        if (!lane) return at;
        const float lost = std::abs(goal[main] - stopped[main]);
        stopped[side] = move_along(side, stopped, std::clamp(*lane, from[side] - lost, from[side] + lost));
        return stopped;
    }

    float move_along(int axis, Coordinates at, float goal) const {
        const auto blocks = [&](int line) {
            for (int across = first_tile(at[1 - axis]); across <= last_tile(at[1 - axis]); ++across)
                if (axis == 0 ? is_solid(line, across) : is_solid(across, line)) return true;
            return false;
        };
        if (goal > at[axis]) {
            for (int line = last_tile(at[axis]) + 1; line <= tile_of(in_tiles(goal) + half_); ++line)
                if (blocks(line)) return std::clamp(in_metres(static_cast<float>(line) - half_), at[axis], goal);
        } else if (goal < at[axis]) {
            for (int line = first_tile(at[axis]) - 1; line >= tile_of(in_tiles(goal) - half_); --line)
                if (blocks(line)) return std::clamp(in_metres(static_cast<float>(line + 1) + half_), goal, at[axis]);
        }
        return goal;
    }

    std::optional<float> lane_past_corner(int main, Coordinates stopped, float goal) const {
        const int side = 1 - main;
        const float before = in_metres(static_cast<float>(last_tile(stopped[side])) - half_);
        const float after = in_metres(static_cast<float>(first_tile(stopped[side]) + 1) + half_);
        for (const float lane : {before, after}) {
            if (in_tiles(std::abs(lane - stopped[side])) > 0.5F) continue;
            Coordinates shifted = stopped;
            shifted[side] = move_along(side, stopped, lane);
            if (move_along(main, shifted, goal) != stopped[main]) return lane;
        }
        return std::nullopt;
    }

    const TileMap& map_;
    const v1::Gait& gait_;
    std::span<const uint32_t> blocked_;
    float tiles_per_m_;
    float skin_, half_;  ///< In tiles.
};

std::vector<Terrain> terrains_of(const v1::TileMap& map) {
    if (map.terrains().empty()) return {{"floor", false}, {"low", true}};
    std::vector<Terrain> terrains;
    for (const v1::Terrain& terrain : map.terrains()) terrains.push_back({terrain.name(), terrain.low()});
    return terrains;
}

}  // namespace

TileMap::TileMap(const v1::TileMap& map)
    : width_(static_cast<int>(map.width())),
      height_(static_cast<int>(map.height())),
      tile_size_m_(map.tile_size_m()),
      is_partial_(map.partial()),
      terrains_(terrains_of(map)),
      pieces_(map.piece_side(), terrains_.size()) {
    if (!is_partial_) tiles_ = std::make_shared<const std::vector<uint8_t>>(tiles_of(map, terrains_.size()));
    if (map.has_mesh()) mesh_ = std::make_shared<const v1::MeshMap>(map.mesh());
    for (const v1::Link& link : map.links())
        links_.push_back(
            {point_of(link.from()), point_of(link.to()), link.type(), link.duration_s(), link.both_ways()});
}

std::optional<uint32_t> TileMap::terrain_at(int x, int y) const {
    if (x < 0 || y < 0 || x >= width_ || y >= height_) return std::nullopt;
    uint8_t tile = wall_tile;
    if (!is_partial_) {
        tile = (*tiles_)[static_cast<size_t>(y) * width_ + x];
    } else if (const Piece* const piece = pieces_.at(x, y)) {
        const size_t side = pieces_.side();
        const size_t index = y % side * piece->content->width() + x % side;
        if (index < piece->tiles.size()) tile = piece->tiles[index];
    }
    return tile == wall_tile ? std::nullopt : std::optional<uint32_t>(tile);
}

Tile TileMap::at(int x, int y) const {
    const std::optional<uint32_t> terrain = terrain_at(x, y);
    if (!terrain) return Tile::wall;
    return terrains_[*terrain].is_low ? Tile::low : Tile::floor;
}

bool TileMap::is_closed(uint32_t terrain, const v1::Gait& gait) const {
    const auto index = static_cast<int>(terrain);
    return index < gait.closed_terrains_size() ? gait.closed_terrains(index) : terrains_[terrain].is_low;
}

Vec3 TileMap::slide(Vec3 from, float step_x, float step_y, float radius_m, std::span<const uint32_t> blocked) const {
    v1::Gait gait;
    gait.set_radius_m(radius_m);
    return mesh_ ? from : step(from, step_x, step_y, gait, {blocked, {}});
}

Vec3 TileMap::step(Vec3 from, float step_x, float step_y, const v1::Gait& gait, const Obstacles& obstacles) const {
    if (!std::isfinite(from.x + from.y) || !std::isfinite(step_x) || !std::isfinite(step_y)) return from;
    if (mesh_)
        return slide_along_boxes(obstacles.boxes, gait, from, {step_x, step_y},
                                 [&](Vec3 tried) { return slide_on_level(*this, gait, from, tried); });
    const auto [x, y] = SlidingBody(*this, gait, obstacles.tiles).slide({from.x, from.y}, {step_x, step_y});
    return {x, y, from.z};
}

}  // namespace hearsay::client
