// Maps that other people made. They are not part of the project: HEARSAY_TEST_DATA names the folder that has them.
#include <array>
#include <cstdlib>
#include <filesystem>

#include "space/map_files.hpp"
#include "space/path_checks.hpp"
#include "space/pathfinding/path_cases.hpp"

namespace hearsay {
namespace {

class PublicMaps : public testing::Test {
protected:
    void SetUp() override {
        const char* named = std::getenv("HEARSAY_TEST_DATA");
        if (named == nullptr || *named == '\0') GTEST_SKIP() << "HEARSAY_TEST_DATA is not set";
        folder_ = named;
        if (std::filesystem::exists(folder_ / "data")) folder_ /= "data";
    }

    std::string path(const std::string& name) const { return folder_ / name; }

private:
    std::filesystem::path folder_;
};

TEST_F(PublicMaps, EveryMovingAiCaseGetsAClearPathNearThePublishedLength) {
    const std::map<std::string, size_t> counts{
        {"arena", 160}, {"den520d", 888}, {"IceFloes", 1640}, {"Berlin_0_256", 910}};
    for (const auto& [name, count] : counts) {
        Files files;
        const std::string map = path("movingai/" + name + ".map");
        const Terrain terrain = load_level({.file = map}, files).terrain;
        const PathFinder finder(terrain, std::array{0.3F});
        const std::vector<PathCase> cases = read_path_cases(map + ".scen", terrain, files);
        EXPECT_EQ(cases.size(), count);
        std::vector<Position> waypoints;
        for (const PathCase& trip : cases) {
            const PathRequest request{trip.from, trip.to, 0.3F};
            ASSERT_TRUE(finder.find(request, waypoints).found) << name << trip.from << trip.to;
            ASSERT_EQ(waypoints.back(), trip.to);
            ASSERT_LE(checked_length(terrain, request, waypoints), 1.05 * trip.published_length_m)
                << name << trip.from << trip.to;
        }
    }
}

TEST_F(PublicMaps, ACaseThatStartsOrEndsOnABlockedTileHasNoPath) {
    Files files;
    const std::string map = path("movingai/mismatched/battleground.map");
    const Terrain terrain = load_level({.file = map}, files).terrain;
    const PathFinder finder(terrain, std::array{0.3F});
    std::vector<Position> waypoints;
    int blocked = 0;
    for (const PathCase& trip : read_path_cases(map + ".scen", terrain, files)) {
        if (terrain.is_walkable(trip.from) && terrain.is_walkable(trip.to)) continue;
        ++blocked;
        EXPECT_FALSE(finder.find({trip.from, trip.to, 0.3F}, waypoints).found);
    }
    EXPECT_GT(blocked, 0);
}

TEST_F(PublicMaps, EveryTiledMapHasTheSizeWallsAndObjectsThatItsEditorShows) {
    using Figures = std::array<size_t, 4>;  // Width, height, blocked tiles and objects.
    const auto figures_of = [&](const std::string& name, std::optional<SolidRule> solid = {}) {
        Files files;
        const Level level = load_level({.file = path("tiled/" + name), .solid = std::move(solid)}, files);
        const auto tiles = level.terrain.tiles();
        return Figures{static_cast<size_t>(level.terrain.width()), static_cast<size_t>(level.terrain.height()),
                       tiles.size() - std::ranges::count(tiles, Tile::floor), level.objects.size()};
    };
    const std::map<std::string, Figures> expected{
        {"tmw/maps/029-4.tmx", {100, 100, 8871, 8}},
        {"tuxemon/maps/candy_town.tmx", {40, 40, 638, 75}},
        {"workadventure/office.tmj", {31, 21, 285, 7}},
        {"phaser/simple-map-collision-mapped.json", {29, 12, 200, 0}},
        {"reldens/reldens-town.json", {48, 28, 458, 0}},
        {"tiled-examples/isometric_grass_and_water.tmx", {25, 25, 0, 0}},
        {"rs-tiled/tiled_base64_zlib_infinite.tmx", {64, 64, 0, 4}},
        {"rs-tiled/tiled_base64_zstandard.tmx", {100, 100, 0, 4}},
        {"rs-tiled/tiled_base64_gzip.tmx", {100, 100, 0, 4}},
        {"pytiled/layer_tests/b64/map.json", {8, 6, 0, 1}},
    };
    for (const auto& [name, figures] : expected) EXPECT_EQ(figures_of(name), figures) << name;
    EXPECT_EQ(figures_of("tmw/maps/029-4.tmx", SolidRule{.except = {1}})[2], 8869);
}

}  // namespace
}  // namespace hearsay
