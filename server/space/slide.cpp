// Wall sliding (collide and slide). Clients copy this rule to predict their avatar: keep docs/maps.md in step.
#include <array>

#include "space/terrain.hpp"

namespace hearsay {

/// Moves one body along one axis at a time. Axis 0 is x, and axis 1 is y.
class WallSlider {
public:
    using Coordinates = std::array<float, 2>;  ///< In metres.

    WallSlider(const Terrain& terrain, float half_side) : terrain_(terrain), half_(half_side) {}

    /// For a step of at most half a tile along either axis.
    Coordinates short_step(Coordinates from, Vec2 step) const {
        const Coordinates goal{from[0] + step.x, from[1] + step.y};
        const int main = std::abs(step.x) >= std::abs(step.y) ? 0 : 1;
        const int side = 1 - main;
        Coordinates stopped = from;
        stopped[main] = move_along(main, from, goal[main]);
        Coordinates at = stopped;
        at[side] = move_along(side, at, goal[side]);
        if (at[main] != goal[main]) at[main] = move_along(main, at, goal[main]);
        if (at[main] == goal[main]) return at;

        const float lost = std::abs(goal[main] - stopped[main]);
        const std::optional<float> lane = lane_past_corner(main, stopped, goal[main]);
        if (!lane) return at;
        stopped[side] = move_along(side, stopped, std::clamp(*lane, from[side] - lost, from[side] + lost));
        return stopped;
    }

private:
    float in_tiles(float metres) const { return metres * terrain_.tiles_per_m_; }
    float in_metres(float tiles) const { return tiles * terrain_.tile_size_m_; }
    static int tile_of(float tiles) { return static_cast<int>(std::floor(tiles)); }
    int first_tile(float metres) const { return tile_of(in_tiles(metres) - (half_ - terrain_.skin_)); }
    int last_tile(float metres) const { return tile_of(in_tiles(metres) + (half_ - terrain_.skin_)); }

    /// How far towards `goal` the body gets before its leading edge meets a solid tile.
    float move_along(int axis, Coordinates at, float goal) const {
        const BitPlanes& planes = terrain_.floor_.blocked();
        const BitPlane& solid = axis == 0 ? planes.columns : planes.rows;
        const int first = first_tile(at[1 - axis]);
        const int last = last_tile(at[1 - axis]);
        const auto is_solid = [&](int line) { return solid.any_in({first, line}, {last, line}); };
        if (goal > at[axis]) {
            for (int line = last_tile(at[axis]) + 1; line <= tile_of(in_tiles(goal) + half_); ++line)
                if (is_solid(line)) return std::clamp(in_metres(static_cast<float>(line) - half_), at[axis], goal);
        } else if (goal < at[axis]) {
            for (int line = first_tile(at[axis]) - 1; line >= tile_of(in_tiles(goal) - half_); --line)
                if (is_solid(line)) return std::clamp(in_metres(static_cast<float>(line + 1) + half_), goal, at[axis]);
        }
        return goal;
    }

    /// Where, at most half a tile to one side, the body would be past the corner that stopped it.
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

    const Terrain& terrain_;
    float half_;
};

Position Terrain::slide_near_walls(Position from, Vec2 step, float radius) const {
    if (mesh_) return slide_on_mesh(from, step, radius);
    if (!is_walkable(from) || !is_finite(step)) return from;
    if (is_clear(swept_box(from.flat(), from + step, radius))) return Position::on_tiles(from + step);

    const float max_range_m = std::max(std::abs(step.x), std::abs(step.y));
    const float across_map_m = std::max(size_m().x, size_m().y);
    if (max_range_m > across_map_m) step = step * (across_map_m / max_range_m);
    const float parts = std::max(std::ceil(std::min(max_range_m, across_map_m) * tiles_per_m_ * 2), 1.F);
    const Vec2 part{step.x / parts, step.y / parts};

    const WallSlider slider(*this, room_at(in_tiles(from.flat()), half_side(radius)));
    WallSlider::Coordinates at{from.x, from.y};
    for (auto left = static_cast<int>(parts); left > 0; --left) at = slider.short_step(at, part);
    return {at[0], at[1]};
}

}  // namespace hearsay
