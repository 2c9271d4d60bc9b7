#include "space/map_files.hpp"
#include "space/pathfinding/path_cases.hpp"

namespace hearsay {
namespace {

const std::string moving_ai_map = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.";

TEST(AsciiMaps, AMovingAiMapLoadsHoweverItWasSaved) {
    for (const std::string& text : resavings_of(moving_ai_map))
        EXPECT_EQ(drawing_of(load_from({{"level.map", text}}).terrain), "...~/###.");
    EXPECT_EQ(drawing_of(load_from({{"level.MAP", "TYPE Octile\nWidth\t4\nHEIGHT 2\nMap\n.gsw\n@ot."}}).terrain),
              "...~/###.");
}

TEST(AsciiMaps, AFaultInAMovingAiMapIsNamedWithItsLine) {
    const auto refusal = [](const std::string& from, const std::string& to) {
        return refusal_of([&] { load_from({{"level.map", replaced(moving_ai_map, from, to)}}); });
    };
    expect_refusal(refusal("@OT.", "@OX."), "level.map:6", "'X' is not a tile");
    expect_refusal(refusal(".GSW", ".GS"), "level.map:5", "3 tiles, but the map is 4 wide");
    expect_refusal(refusal("height 2", "height 3"), "level.map:6", "ends after 2 rows");
    expect_refusal(refusal("height 2", "height 1"), "level.map:6", "one too many");
    expect_refusal(refusal("height 2", "height two"), "level.map:2", "whole number");
    expect_refusal(refusal("height 2", "height -2"), "level.map:3", "at least one");
    expect_refusal(refusal("height 2", "height 99999999999"), "level.map:3", "--max-map-tiles");
    expect_refusal(refusal("height 2", "height 40000"), "level.map:3", "no side can be longer than 32768");
    expect_refusal(refusal("height 2\n", ""), "level.map:3", "'height H'");
    expect_refusal(refusal(moving_ai_map, ""), "level.map:1", "'type octile'");
}

TEST(AsciiMaps, AFaultInRowsIsPlacedInTheWorldsFile) {
    const auto refusal = [](const std::string& rows) {
        Files files(FileContents{}, {.map_tiles = 6});
        return refusal_of([&] { load_level({.rows = rows, .where = {"world.yaml", 10, 5}}, files); });
    };
    expect_refusal(refusal("..\n\n.x\n"), "world.yaml:12", "'x' is not a tile");
    expect_refusal(refusal("..\n...\n"), "world.yaml:11", "3 tiles");
    expect_refusal(refusal("\n"), "world.yaml:10", "at least one");
    expect_refusal(refusal("....\n...."), "world.yaml:10", "--max-map-tiles");
}

TEST(OpenGround, IsRoundedUpToWholeTilesAndHeldToTheLimit) {
    Files files(FileContents{});
    const Terrain terrain = load_level({.size = Vec2{0.9, 1}, .tile_size_m = 0.3}, files).terrain;
    EXPECT_EQ(drawing_of(terrain), ".../.../.../...");
    const MapSource vast{.size = Vec2{1e30, 1e30}, .where = {"world.yaml", 2}};
    expect_refusal(refusal_of([&] { load_level(vast, files); }), "world.yaml:2", "--max-map-tiles");
}

std::vector<PathCase> cases_in(const std::string& text) {
    Files files(FileContents{{"a.scen", text}});
    return read_path_cases("a.scen", drawn("...\n..."), files);
}

TEST(PathCases, RunBetweenTileCentresInBothFormats) {
    std::vector<std::string> texts = resavings_of("version 1\n0\tmaps/my level.map\t3\t2\t0\t1\t2\t0\t2.41\n");
    texts.emplace_back("Version 1.0\n0 a.map 3 2 0 1 2 0 2.41");
    for (const std::string& text : texts) {
        const std::vector<PathCase> cases = cases_in(text);
        ASSERT_EQ(cases.size(), 1);
        EXPECT_EQ(cases[0].from, (Position{0.5, 1.5}));
        EXPECT_EQ(cases[0].to, (Position{2.5, 0.5}));
        EXPECT_EQ(cases[0].published_length_m, 2.41);
    }
}

TEST(PathCases, AFaultIsNamedWithItsLine) {
    const auto refusal = [](const std::string& text) { return refusal_of([&] { cases_in(text); }); };
    expect_refusal(refusal(""), "a.scen:1", "'version 1'");
    expect_refusal(refusal("version 1\n0 a.map 3 2 0 1 2 0"), "a.scen:2", "a case is:");
    expect_refusal(refusal("version 1\n0 a.map 3 2 0 one 2 0 2"), "a.scen:2", "start y");
    expect_refusal(refusal("version 1\n\n0 a.map 3 2 0 1 3 0 2"), "a.scen:3", "goal lies outside");
    expect_refusal(refusal("version 1\n0 a.map 9 9 0 1 2 0 2"), "a.scen:2", "another size");
}

}  // namespace
}  // namespace hearsay
