#include "space/occlusion/occlusion_grid.hpp"

#include <algorithm>
#include <cstdlib>

namespace hearsay {
namespace {

constexpr int64_t sight_steps = OcclusionGrid::steps_per_tile;

/// In sub-tile steps: `along` the rows of a plane, and `across` them.
struct LineEnd {
    int64_t along, across;
};

int64_t snapped_to_step(float tiles) {
    const auto half_steps = static_cast<int64_t>(tiles * (2 * sight_steps));
    const int64_t edge = half_steps / 2 & -sight_steps;
    return std::clamp((half_steps + 1) / 2, edge + 1, edge + sight_steps - 1);
}

/// Tests the span of tiles that a line crosses in each row. The line is no steeper than a diagonal.
bool crosses_no_wall(const BitPlane& walls, LineEnd from, LineEnd to) {
    if (to.across < from.across) std::swap(from, to);
    auto row = static_cast<int>(from.across / sight_steps);
    auto entered = static_cast<int>(from.along / sight_steps);
    const auto wall_up_to = [&](int column) {
        return walls.any(std::min(entered, column), std::max(entered, column), row);
    };
    const int64_t run = to.along - from.along;
    const int64_t drop = to.across - from.across;
    // The line leaves the row at column `crossing / per_column`.
    const int64_t per_column = drop * sight_steps;
    int64_t crossing = from.along * drop + ((row + 1) * sight_steps - from.across) * run;
    for (; row < to.across / sight_steps; ++row, crossing += run * sight_steps) {
        auto left_at = static_cast<int>(crossing / per_column);
        int next = left_at;
        if (crossing % per_column == 0) {
            --(run > 0 ? left_at : next);
            if (walls.at(next, row) && walls.at(left_at, row + 1)) return false;
        }
        if (wall_up_to(left_at)) return false;
        entered = next;
    }
    return !wall_up_to(static_cast<int>(to.along / sight_steps));
}

void append_strips(const BitPlane& walls, std::vector<uint32_t>& words) {
    for (int x = 0; x < walls.width(); x += 8)
        for (int y = 0; y < walls.height(); ++y) words.push_back(static_cast<uint32_t>(walls.window_from(x, y)));
}

}  // namespace

OcclusionGrid::OcclusionGrid(BitPlane walls, float tiles_per_m) : planes_(std::move(walls)) {
    const int width = planes_.rows.width();
    const int height = planes_.rows.height();
    strips_ = {.width = width, .height = height, .tiles_per_m = tiles_per_m};
    if (planes_.rows.any_in({0, 0}, {width - 1, height - 1})) cut_strips();
}

void OcclusionGrid::set_wall(TileCoord tile, bool is_wall) {
    planes_.set(tile, is_wall);
    if (strips_.words.empty()) return cut_strips();
    const auto recut = [&](const BitPlane& walls, int first_word, int x, int y) {
        for (int strip = std::max(x / 8 - 3, 0); strip <= x / 8; ++strip)
            strips_.words[first_word + static_cast<size_t>(strip) * walls.height() + y] =
                static_cast<uint32_t>(walls.window_from(strip * 8, y));
    };
    recut(planes_.rows, 0, tile.x, tile.y);
    recut(planes_.columns, strips_.transpose_start, tile.y, tile.x);
}

void OcclusionGrid::cut_strips() {
    const int width = strips_.width;
    const int height = strips_.height;
    constexpr size_t rows_read_past_the_end = 8;
    strips_.transpose_start = (width + 7) / 8 * height;
    const size_t size = strips_.transpose_start + static_cast<size_t>((height + 7) / 8) * width;
    strips_.words.reserve(size + rows_read_past_the_end);
    append_strips(planes_.rows, strips_.words);
    append_strips(planes_.columns, strips_.words);
    strips_.words.resize(size + rows_read_past_the_end);
}

bool OcclusionGrid::line_of_sight(Vec2 from, Vec2 to) const {
    if (!is_inside(from) || !is_inside(to)) return false;
    if (strips_.words.empty()) return true;
    const auto end_at = [&](Vec2 position) {
        return LineEnd{snapped_to_step(position.x * strips_.tiles_per_m),
                       snapped_to_step(position.y * strips_.tiles_per_m)};
    };
    const LineEnd a = end_at(from);
    const LineEnd b = end_at(to);
    if (std::abs(a.along - b.along) >= std::abs(a.across - b.across)) return crosses_no_wall(planes_.rows, a, b);
    return crosses_no_wall(planes_.columns, {a.across, a.along}, {b.across, b.along});
}

}  // namespace hearsay
