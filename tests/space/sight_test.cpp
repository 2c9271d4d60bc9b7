#include <gtest/gtest.h>

#include <array>

#include "core/math/exact_math.hpp"
#include "core/simd/instruction_sets.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {
namespace {

/// Tries every tile and every corner near the line, in whole 256ths of a tile.
bool sees_by_brute_force(const Terrain& terrain, Vec2 from, Vec2 to) {
    const auto steps = [&](float metres) {
        const double tiles = metres * (1 / terrain.tile_size_m());
        const double whole = std::floor(tiles);
        return static_cast<int>(whole * 256 + std::clamp(std::round((tiles - whole) * 256), 1., 255.));
    };
    const TileCoord a{steps(from.x), steps(from.y)};
    const TileCoord b{steps(to.x), steps(to.y)};
    const auto is_wall = [&](int x, int y) { return tile_of(terrain, x, y) == Tile::wall; };
    if (is_wall(a.x >> 8, a.y >> 8) || is_wall(b.x >> 8, b.y >> 8)) return false;
    const auto side = [&](int x, int y) {
        return int64_t{x * 256 - a.x} * (b.y - a.y) - int64_t{y * 256 - a.y} * (b.x - a.x);
    };
    const TileCoord low{std::min(a.x, b.x) / 256, std::min(a.y, b.y) / 256};
    const TileCoord high{std::max(a.x, b.x) / 256, std::max(a.y, b.y) / 256};
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (!is_wall(x, y)) continue;
            const auto [minimum, maximum] =
                std::minmax({side(x, y), side(x + 1, y), side(x, y + 1), side(x + 1, y + 1)});
            if (minimum < 0 && maximum > 0) return false;
            if (y > low.y && x > low.x && side(x, y) == 0 && is_wall(x - 1, y - 1)) return false;
            if (y > low.y && x < high.x && side(x + 1, y) == 0 && is_wall(x + 1, y - 1)) return false;
        }
    }
    return true;
}

/// Often a tile's centre, corner or edge, where lines meet corners exactly.
Vec2 awkward(TestRandom& rng, Vec2 position, float tile_size_m) {
    if (rng.below(3) == 0) return position;
    const float grain = tile_size_m / 2;
    return {std::round(position.x / grain) * grain, std::round(position.y / grain) * grain};
}

void check_a_look(const Terrain& terrain, TestRandom& rng) {
    const float tile = terrain.tile_size_m();
    const Vec2 eye = awkward(rng, rng.position_on(terrain), tile);
    const float reach = tile * std::array{2.F, 8.F, 20.F, 70.F}[rng.below(4)];
    const int count = rng.below(lane_count + 1);
    std::array<float, lane_count> xs{};
    std::array<float, lane_count> ys{};
    std::array<float, lane_count> eye_xs{};
    std::array<float, lane_count> eye_ys{};
    xs.fill(not_a_number);
    LaneMask expected = 0;
    for (int i = 0; i < count; ++i) {
        const Vec2 position = awkward(rng, eye + rng.offset(reach), tile);
        // Every third runs the other way, so that the eyes differ from lane to lane.
        const auto [from, to] = i % 3 == 0 ? std::pair{position, eye} : std::pair{eye, position};
        eye_xs[i] = from.x;
        eye_ys[i] = from.y;
        xs[i] = to.x;
        ys[i] = to.y;
        const bool seen = sees_by_brute_force(terrain, eye, position);
        ASSERT_EQ(terrain.line_of_sight(Position::on_tiles(eye), Position::on_tiles(position)), seen)
            << eye << position;
        ASSERT_EQ(terrain.line_of_sight(Position::on_tiles(position), Position::on_tiles(eye)), seen)
            << eye << position;
        set_lane(expected, i, seen);
    }
    for (const std::string& name : instruction_sets()) {
        use_instruction_set(name);
        ASSERT_EQ(terrain.visible_mask({eye_xs.data(), eye_ys.data(), xs.data(), ys.data(), count}), expected)
            << name << eye;
    }
}

TEST(Sight, EqualsBruteForceBothWaysOnEveryInstructionSet) {
    TestRandom rng(1);
    for (const float tile_size_m : {1.F, 0.5F, 0.3F}) {
        for (const int percent : {0, 1, 8, 25}) {
            const Terrain terrain = littered(rng, 60 + rng.below(80), 60 + rng.below(80), percent, tile_size_m);
            for (int look = 0; look < 150; ++look) ASSERT_NO_FATAL_FAILURE(check_a_look(terrain, rng));
        }
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Sight, GrazesOneCornerButNeverPassesBetweenTwo) {
    EXPECT_TRUE(drawn(".#\n..").line_of_sight({0.5, 0.5}, {1.5, 1.5}));
    EXPECT_TRUE(drawn("..\n#.").line_of_sight({0.5, 0.5}, {1.5, 1.5}));
    EXPECT_TRUE(drawn("#.\n..").line_of_sight({1.5, 0.5}, {0.5, 1.5}));
    EXPECT_TRUE(drawn("..\n.#").line_of_sight({1.5, 0.5}, {0.5, 1.5}));
    EXPECT_FALSE(drawn(".#\n#.").line_of_sight({0.5, 0.5}, {1.5, 1.5}));
    EXPECT_FALSE(drawn("#.\n.#").line_of_sight({1.5, 0.5}, {0.5, 1.5}));
    EXPECT_FALSE(drawn(".#\n#.").line_of_sight({0.5, 0.5}, {1, 1}));
}

TEST(Sight, ALineAlongAnEdgeBelongsToTheTilesBelowIt) {
    const Terrain terrain = drawn("...\n.#.\n...");
    EXPECT_FALSE(terrain.line_of_sight({0, 1}, {2.5, 1}));
    EXPECT_TRUE(terrain.line_of_sight({0, 2}, {2.5, 2}));
}

TEST(Sight, CrossesWaterButNeverLeavesTheMap) {
    const Terrain terrain = drawn(".~.");
    EXPECT_TRUE(terrain.line_of_sight({0.5, 0.5}, {2.5, 0.5}));
    for (const float x : {-0.1F, 3.F, 1e30F, infinity, not_a_number})
        EXPECT_FALSE(terrain.line_of_sight({0.5, 0.5}, {x, 0.5})) << x;
}

}  // namespace
}  // namespace hearsay
