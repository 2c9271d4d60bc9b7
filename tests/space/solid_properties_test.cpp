#include "space/tiled_files.hpp"

namespace hearsay {
namespace {

std::string tile_with(int id, const std::string& name, const std::string& value) {
    return "<tile id='" + std::to_string(id) + "'><properties><property name='" + name + "' value='" + value +
           "'/></properties></tile>";
}

const std::string marked_tiles = "<tileset firstgid='1'>" + tile_with(0, "Blocked", "true") +
                                 tile_with(1, "blocked", "false") + tile_with(2, "cliff", "north") + "</tileset>";

TEST(SolidProperties, ATileWithAnyOfThemIsAWallBesideTheOtherWalls) {
    const std::string map = tmx(marked_tiles + xml_layer("Ground", "1,2,3,4,0,0") +
                                xml_layer("Collision", "0,0,0,0,4,0") + xml_layer("Trees", "0,0,0,0,0,4"));
    EXPECT_EQ(tiles_in(map, SolidRule{.properties = {"blocked", "cliff"}}), "#.#/.#.");
    EXPECT_EQ(tiles_in(map, SolidRule{.layers = {"Trees"}, .properties = {"blocked"}}), "#../..#");
    EXPECT_EQ(tiles_in(map, SolidRule{.except = {1}, .properties = {"blocked", "cliff"}}), "..#/.#.");
    EXPECT_THAT(tiled_level(map, SolidRule{.properties = {"blokced"}}).warnings.at(0).message,
                testing::HasSubstr("has the property 'blokced'"));
}

TEST(SolidProperties, ATileObjectWithOneIsAWall) {
    const std::string rock = xml_objects("Things", "<object gid='1' x='10' y='20' width='20' height='10'/>");
    EXPECT_EQ(tiles_in(tmx(marked_tiles + rock), SolidRule{.properties = {"blocked"}}), ".../.##");
}

}  // namespace
}  // namespace hearsay
