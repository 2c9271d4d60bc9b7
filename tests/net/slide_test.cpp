#include <gtest/gtest.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "hearsay/client.hpp"
#include "net/map/map_encoding.hpp"
#include "net/wire/welcome.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {
namespace {

client::TileMap as_a_client_gets_it(const Terrain& terrain) {
    v1::Welcome welcome;
    welcome.ParseFromString(*encode_map(terrain).with_pieces.welcome);
    return client::TileMap(welcome.map());
}

Terrain terrain_of(const std::vector<std::string>& rows, float tile_size_m) {
    std::vector<Tile> tiles;
    for (const std::string& row : rows)
        for (const char letter : row)
            tiles.push_back(letter == '.' ? Tile::floor : (letter == '#' ? Tile::wall : Tile::low));
    return {static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), tile_size_m, tiles};
}

TEST(Sliding, TheServerAndTheSdkBothMatchThePublishedVectors) {
    const auto vectors = nlohmann::json::parse(std::ifstream("tests/vectors/slide.json"));
    ASSERT_GT(vectors["cases"].size(), 50);
    for (const auto& vector : vectors["cases"]) {
        const auto pair = [&](const char* key) {
            return Vec2{vector[key][0].get<float>(), vector[key][1].get<float>()};
        };
        const Terrain terrain =
            terrain_of(vectors["rows"].get<std::vector<std::string>>(), vector["tile_size"].get<float>());
        const Vec2 from = pair("from");
        const Vec2 step = pair("step");
        const auto radius = vector["radius"].get<float>();
        EXPECT_TRUE(terrain.slide(Position::on_tiles(from), step, radius).flat() == pair("to")) << vector;
        const client::Vec3 predicted = as_a_client_gets_it(terrain).slide({from.x, from.y}, step.x, step.y, radius);
        EXPECT_TRUE((Vec2{predicted.x, predicted.y} == pair("to"))) << vector;
    }
}

TEST(Sliding, TheSdkAgreesWithTheServerToTheBitOnRandomWalks) {
    std::mt19937 random(1);
    const auto draw = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int walk = 0; walk < 300; ++walk) {
        std::vector<std::string> rows(12, std::string(15, '.'));
        for (int wall = 0; wall < 25; ++wall) rows[random() % 12][random() % 15] = wall % 2 == 0 ? '#' : '~';
        const float size = walk % 2 == 0 ? 1 : draw(0.2F, 3);
        const Terrain terrain = terrain_of(rows, size);
        const client::TileMap map = as_a_client_gets_it(terrain);
        const float radius = draw(0, 1.2F) * size;
        const float stride = (walk % 10 == 0 ? 30 : 0.6F) * size;
        Vec2 position = Vec2{draw(0, 15), draw(0, 12)} * size;
        for (int count = 0; count < 100; ++count) {
            const Vec2 step{draw(-stride, stride), count % 3 == 0 ? 0 : draw(-stride, stride)};
            const client::Vec3 predicted = map.slide({position.x, position.y}, step.x, step.y, radius);
            position = terrain.slide(Position::on_tiles(position), step, radius).flat();
            ASSERT_TRUE((Vec2{predicted.x, predicted.y} == position)) << "walk " << walk << ", step " << count;
        }
    }
}

TEST(Maps, TheDigestTellsMapsApart) {
    const uint64_t digest = encode_map(terrain_of({"..#", "..."}, 1)).with_pieces.digest;
    EXPECT_EQ(encode_map(terrain_of({"..#", "..."}, 1)).with_pieces.digest, digest);
    EXPECT_NE(encode_map(terrain_of({"..~", "..."}, 1)).with_pieces.digest, digest);
    EXPECT_NE(encode_map(terrain_of({"..#", "..."}, 2)).with_pieces.digest, digest);
    EXPECT_NE(encode_map(terrain_of({"..", "#.", ".."}, 1)).with_pieces.digest, digest);
}

}  // namespace
}  // namespace hearsay::net
