#include "space/tiled_files.hpp"

namespace hearsay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint32_t across = 0x80000000U, down = 0x40000000U, diagonal = 0x20000000U;

std::string with_property(const std::string& name, const std::string& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

const std::string collides_on = with_property("collides", "true"), collides_off = with_property("collides", "false");
const std::string first_cell = "<object width='10' height='10'/>";

/// Its first tile, of gid 1, has these collision shapes.
std::string shaped_tiles(const std::string& shapes, const std::string& attributes = "tilewidth='10' tileheight='10'",
                         const std::string& more = "") {
    return "<tileset firstgid='1' name='art' " + attributes + ">" + more + "<tile id='0'><objectgroup>" + shapes +
           "</objectgroup></tile></tileset>";
}

/// A layer with one tile, at the bottom left.
std::string lone_tile(uint32_t gid) { return xml_layer("Things", "0,0,0," + std::to_string(gid) + ",0,0"); }

/// But for the one that nothing is solid.
std::vector<std::string> doubts_in(const Level& level) {
    std::vector<std::string> messages;
    for (const Diagnostic& warning : level.warnings)
        if (!warning.message.starts_with("nothing on this map")) messages.push_back(warning.message);
    return messages;
}

TEST(InferredWalls, ATilesCollisionShapeFollowsEveryFlipAndTurn) {
    // The picture is 3 by 2 cells, and solid in the middle of its top row.
    const std::string wide = shaped_tiles("<object x='10' width='10' height='10'/>", "tilewidth='30' tileheight='20'");
    EXPECT_EQ(tiles_in(tmx(wide + lone_tile(1))), ".#./...");
    EXPECT_EQ(tiles_in(tmx(wide + lone_tile(1 | diagonal))), "#../...") << "it keeps its bottom left corner";
    // This one is 2 by 2, and solid at its top right.
    const std::string big = shaped_tiles("<object x='10' width='10' height='10'/>", "tilewidth='20' tileheight='20'");
    const std::map<uint32_t, std::string> expected{{0, ".#./..."},
                                                   {across, "#../..."},
                                                   {down, ".../.#."},
                                                   {across | down, ".../#.."},
                                                   {diagonal, ".../#.."},
                                                   {diagonal | across, ".../.#."},
                                                   {diagonal | down, "#../..."},
                                                   {diagonal | across | down, ".#./..."}};
    for (const auto& [flips, drawing] : expected)
        EXPECT_EQ(tiles_in(tmx(big + lone_tile(1 | flips))), drawing) << flips;
}

TEST(InferredWalls, AHalfTileOrASlopeIsSolidWhicheverWayItFaces) {
    for (const char* shape : {"<object width='10' height='5'/>", "<object><polygon points='0,0 10,0 0,10'/></object>"})
        for (uint32_t flips = 0; flips < 8; ++flips)
            EXPECT_EQ(tiles_in(tmx(shaped_tiles(shape) + lone_tile(1 | flips << 29U))), ".../#..") << shape << flips;
}

TEST(InferredWalls, ShapesFollowTheTilesetsOffsetSizeAndGrid) {
    const std::string usual = "tilewidth='10' tileheight='10'";
    EXPECT_EQ(tiles_in(tmx(shaped_tiles(first_cell, usual, "<tileoffset x='20' y='-10'/>") + lone_tile(1))), "..#/...");
    EXPECT_EQ(tiles_in(tmx(shaped_tiles("<object width='40' height='40'/>",
                                        "tilewidth='40' tileheight='40' tilerendersize='grid'") +
                           lone_tile(1))),
              ".../#..");
    EXPECT_EQ(tiles_in(tmx(shaped_tiles("<object x='10' width='10' height='10' rotation='90'/>") + lone_tile(1))),
              ".../#..");
    const std::string collection = replaced(shaped_tiles(first_cell, "tilewidth='90' tileheight='90'"), "<objectgroup>",
                                            "<image width='10' height='20'/><objectgroup>");
    EXPECT_EQ(tiles_in(tmx(collection + lone_tile(1))), "#../...");

    const auto isometric = [](const std::string& tileset) {
        return tiles_in(
            replaced(tmx(tileset + lone_tile(1), "orientation='isometric'"), "tilewidth='10'", "tilewidth='20'"));
    };
    const std::string tall = "tilewidth='20' tileheight='30'";
    EXPECT_EQ(isometric(shaped_tiles("<object><polygon points='10,20 20,25 10,30 0,25'/></object>", tall)), ".../#..");
    EXPECT_EQ(isometric(shaped_tiles("<object width='20' height='10'/>", tall,
                                     "<grid orientation='isometric' width='20' height='10'/>")),
              ".../##.");
}

TEST(InferredWalls, ShapesAreReadFromJsonOfEitherAge) {
    const std::string shapes = R"("objectgroup": {"objects": [{"x": 0, "y": 0, "width": 10, "height": 10}]})";
    const auto tiles_with = [](const std::string& tiles) {
        return tiles_in(tmj(R"("tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, )" + tiles + "}]," +
                            json_layers("a", R"("data": [1,2,0,0,0,1])")));
    };
    EXPECT_EQ(tiles_with(R"("tiles": [{"id": 0, )" + shapes + "}]"), "#../..#");
    EXPECT_EQ(tiles_with(R"("tileproperties": {"1": {"collides": true}}, "tiles": {"0": {)" + shapes +
                         R"(}, "1": {"objectgroup": {}}})"),
              "##./..#");
}

TEST(InferredWalls, ATileObjectIsSolidByItsShapesOrByCollides) {
    const auto placed = [](const std::string& tileset, const std::string& object) {
        return tiles_in(tmx(tileset + xml_objects("Things", object)));
    };
    const std::string corner = shaped_tiles("<object width='5' height='5'/>");
    const std::string doubled = " y='20' width='20' height='20'";
    EXPECT_EQ(placed(corner, "<object gid='1'" + doubled + "/>"), "#../...");
    EXPECT_EQ(placed(corner, "<object gid='" + std::to_string(1 | across) + "'" + doubled + "/>"), ".#./...");
    EXPECT_EQ(placed(corner, "<object gid='1' width='20' height='20' rotation='90'/>"), ".#./...");
    EXPECT_EQ(placed(replaced(corner, "name=", "objectalignment='center' name="),
                     "<object gid='1' x='20' y='10' width='20' height='20'/>"),
              ".#./...");
    EXPECT_EQ(placed(corner, "<object gid='1'" + doubled + ">" + collides_off + "</object>"), ".../...");
    EXPECT_EQ(placed(corner, "<object gid='2'" + doubled + ">" + collides_on + "</object>"), "##./##.");
    EXPECT_EQ(placed("<tileset firstgid='1'><tile id='0'>" + collides_on + "</tile></tileset>",
                     "<object gid='1'" + doubled + "/>"),
              "##./##.");
}

TEST(InferredWalls, WhatSpawnsDoesNotWallItselfIn) {
    Files files(FileContents{
        {"m.tmx", tmx(shaped_tiles(first_cell) +
                      xml_objects("", "<object gid='1' type='wolf' y='10'/><object gid='1' type='tree' y='20'/>"))}});
    EXPECT_EQ(drawing_of(load_level({.file = "m.tmx", .kinds = {"wolf"}}, files).terrain), ".../#..");
}

TEST(InferredWalls, LayersAndGroupsAreSolidByNameOrByCollides) {
    for (const char* name : {"Colliders", "OnCollide", "COLLIDABLE", "cannon_colliders"}) {
        EXPECT_EQ(tiles_in(tmx(xml_layer(name, "1,0,0,0,0,0"))), "#../...") << name;
        EXPECT_EQ(tiles_in(tmx(xml_objects(name, first_cell))), "#../...") << name;
    }
    for (const char* name : {"NoCollide", "non-colliding", "uncollidable", "Collie"})
        EXPECT_EQ(tiles_in(tmx(xml_objects(name, first_cell))), ".../...") << name;
    EXPECT_EQ(tiles_in(tmx("<group name='Collision'><group>" + lone_tile(1) + "</group>" +
                           xml_objects("a", first_cell) + "</group>")),
              "#../#..");
    EXPECT_EQ(tiles_in(tmx("<group>" + collides_on + lone_tile(1) + xml_objects("a", collides_off + first_cell) +
                           "</group>")),
              ".../#..");
    EXPECT_EQ(tiles_in(tmj(
                  json_layers("a", R"("data": [1,0,0,0,0,0], "properties": [{"name": "collides", "value": true}])"))),
              "#../...");
}

TEST(InferredWalls, AClassCollidesByItsNameItsMemberOrItsProject) {
    const std::string member =
        "<properties><property name='body' type='class'>" + collides_on + "</property></properties>";
    EXPECT_EQ(tiles_in(tmx(xml_objects("a", "<object class='Collider' width='10' height='10'/>"))), "#../...");
    EXPECT_EQ(tiles_in(tmx(xml_objects("a", member + first_cell))), "#../...");
    EXPECT_EQ(
        tiles_in(tmj(json_layers(
            "a",
            R"("data": [1,0,0,0,0,0], "properties": [{"name": "body", "type": "class", "value": {"collides": true}}])"))),
        "#../...");

    const std::string project = R"({"folders": ["."], "propertyTypes": [
        {"name": "Rock", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
        {"name": "Moss", "type": "class", "members": [{"name": "collides", "type": "bool", "value": false}]}]})";
    const std::string map = tmx(
        "<tileset firstgid='1'><tile id='0' type='Rock'/></tileset>" + lone_tile(1) +
        xml_objects("a",
                    "<object type='Rock' width='10' height='10'/><object type='Moss' x='10' width='10' height='10'/>"
                    "<object type='Rock' x='20' width='10' height='10'>" +
                        collides_off + "</object>"));
    EXPECT_EQ(drawing_of(load_from({{"game/maps/level.tmx", map}, {"game/a.tiled-project", project}}).terrain),
              "#../#..");
    EXPECT_THAT(doubts_in(load_from({{"level.tmx", map}, {"a.tiled-project", "{"}})),
                ElementsAre(HasSubstr("the project's classes are not read")));
}

TEST(InferredWalls, WhatIsUnclearIsNamedInAWarning) {
    const auto doubts = [](const std::string& content) { return doubts_in(tiled_level(tmx(content))); };
    const std::string door = "<object name='gate' type='warp' width='10' height='10'/>";
    for (const char* layer : {"Collision", "Colliders"})
        EXPECT_THAT(doubts(xml_objects(layer, door)), ElementsAre(HasSubstr("'gate' of the class 'warp' is solid")));
    EXPECT_THAT(doubts(xml_objects("No collision", first_cell)),
                ElementsAre(HasSubstr("the layer 'No collision' is solid")));
    EXPECT_THAT(doubts(xml_objects("Collider triggers", first_cell)),
                ElementsAre(HasSubstr("'Collider triggers' is not taken as solid")));
    EXPECT_THAT(doubts(xml_objects("a", replaced(door, "warp", "Wall"))),
                ElementsAre(HasSubstr("for its class 'Wall'")));
    EXPECT_THAT(doubts(xml_objects("a", with_property("solid", "true"))),
                ElementsAre(HasSubstr("for its property 'solid'")));
    EXPECT_THAT(doubts(shaped_tiles("<object width='10' height='2'/>") + lone_tile(1)),
                ElementsAre(HasSubstr("tile 0 of the tileset 'art' stop nothing")));
    EXPECT_THAT(doubts(shaped_tiles(door) + lone_tile(1)), ElementsAre(HasSubstr("class 'warp' on tile 0")));
    EXPECT_THAT(doubts(shaped_tiles(first_cell) + lone_tile(1) + xml_objects("Colliders", first_cell)), ElementsAre());
}

TEST(InferredWalls, MapSolidChoosesOtherwise) {
    const std::string map = tmx(shaped_tiles(first_cell) + lone_tile(1) + xml_layer("Collision", "0,0,2,0,0,0"));
    EXPECT_EQ(tiles_in(map), "..#/#..");
    EXPECT_EQ(tiles_in(map, SolidRule{.infer = false}), "..#/...");
    EXPECT_EQ(tiles_in(map, SolidRule{.layers = {"Collision"}}), "..#/...");
    EXPECT_EQ(tiles_in(map, SolidRule{.except = {1}}), "..#/...");
    EXPECT_EQ(tiles_in(map, SolidRule{.low_layers = {"Things"}}), "..#/~..");
}

TEST(InferredWalls, VastShapesOnManyTilesAreRefusedQuickly) {
    std::string ones = "1";
    for (int tile = 1; tile < 200 * 200; ++tile) ones += ",1";
    const std::string map = replaced(tmx(shaped_tiles("<object width='2000' height='2000'/>") + xml_layer("a", ones)),
                                     "width='3' height='2'", "width='200' height='200'");
    expect_refusal(refusal_of([&] { load_from({{"level.tmx", map}}, {}, {.map_tiles = 100'000}); }), "level.tmx:2",
                   "--max-map-tiles");
}

}  // namespace
}  // namespace hearsay
