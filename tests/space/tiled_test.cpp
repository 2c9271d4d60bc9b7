#include "space/tiled_files.hpp"

namespace hearsay {
namespace {

/// The tile ids 1, 0, 1 flipped, 0, 2 turned and 0 in Base64, by compression.
const std::map<std::string, std::string> packed_ids{
    {"", "AQAAAAAAAAABAACAAAAAAAIAADAAAAAA"},
    {"zlib", "eJxjZIAARgaGBhDNxMBgAKIBB8AAtQ=="},
    {"gzip", "H4sIAAAAAAACA2NkgABGBoYGEM3EwGAAogF6pOLPGAAAAA=="},
    {"zstd", "KLUv/QRYwQAAAQAAAAAAAAABAACAAAAAAAIAADAAAAAAQ3HQBQ=="},
};

TEST(Tiled, EveryEncodingGivesTheSameGridAndFlippedTilesStillBlock) {
    std::vector<std::string> maps{
        tmx(xml_layer("Collision", "\n1,0,2147483649,\n0,805306370,0\n")),
        tmx(xml_layer("Collision", "<tile gid='1'/><tile/><tile gid='1'/><tile/><tile gid='2'/><tile gid='0'/>", "")),
        tmj(json_layers("Collision", R"("data": [1.0, 0, 2147483649, 0, 805306370, 0])"))};
    for (const auto& [compression, ids] : packed_ids) {
        maps.push_back(
            tmx(xml_layer("Collision", "\n " + ids + "\n", "encoding='base64' compression='" + compression + "'")));
        maps.push_back(tmj(json_layers(
            "Collision", R"("encoding": "base64", "compression": ")" + compression + R"(", "data": ")" + ids + '"')));
    }
    for (const std::string& map : maps)
        for (const std::string& text : resavings_of(map)) EXPECT_EQ(tiles_in(text), "#.#/.#.") << map;
}

TEST(Tiled, APackedLayerOfTheWrongSizeOrDamagedIsRefusedAndNeverLoadsAsEmpty) {
    for (const auto& [compression, ids] : packed_ids) {
        const std::string map = tmx(xml_layer("Ground", ids, "encoding='base64' compression='" + compression + "'"));
        expect_refusal(tiled_refusal(replaced(map, "height='2'", "height='1'")), "level.tmx:2", "has more tiles");
        expect_refusal(tiled_refusal(replaced(map, "height='2'", "height='3'")), "level.tmx:2", "has 6 tiles");
        expect_refusal(tiled_refusal(replaced(map, ids, ids.substr(0, 16))), "level.tmx:2", "the layer 'Ground'");
        expect_refusal(tiled_refusal(replaced(map, ids, "")), "level.tmx:2", "the layer 'Ground'");
    }
}

TEST(Tiled, HiddenLayersInGroupsCountAndMoveWithThem) {
    const std::string layer = xml_layer("my COLLISIONS", "1,0,1,0,0,0");
    EXPECT_EQ(tiles_in(tmx("<group offsetx='10' visible='0'><group offsety='10'>" + layer + "</group></group>")),
              ".../.#.");
    EXPECT_EQ(
        tiles_in(tmj(R"("layers": [{"type": "group", )" + json_layers("collision", R"("data": [0,0,0,1,0,0])") + "}]")),
        ".../#..");
}

TEST(Tiled, ChunksAtNegativePositionsStayBesideTheObjects) {
    const std::string chunks =
        "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk><chunk x='0' y='0' width='2' height='1'>0,1</chunk>";
    const Level level = tiled_level(
        tmx(xml_layer("Collision", chunks) + xml_layer("Empty", "") + xml_objects("", "<object x='-5' y='-5'/>"),
            "orientation='orthogonal' infinite='1'"));
    EXPECT_EQ(drawing_of(level.terrain), "#.../...#");
    EXPECT_EQ(level.objects.at(0).at, (Vec2{1.5, 0.5}));
    EXPECT_EQ(level.editor_corner, (Vec2{-2, -1}));
    const std::string json_chunks = R"("chunks": [{"x": -2, "y": 4, "width": 2, "height": 1, "data": [0, 1]}])";
    EXPECT_EQ(tiles_in(tmj(R"("infinite": true, )" + json_layers("Collision", json_chunks))), ".#");
}

TEST(Tiled, TilesetsAreFoundBesideTheFileThatNamesThem) {
    const std::string tiles =
        "<tileset><tile id='0'><properties><property name='collides' value='false'/></properties></tile>"
        "<tile id='1'><properties><property name='Collides' value='true'/></properties></tile></tileset>";
    const std::string map =
        tmx("<tileset firstgid='5' source='../art/a.tsx'/><tileset firstgid='9' source='old.json'/>" +
            xml_layer("Ground", "5,6,7,9,10,2"));
    const std::string old_tiles = R"({"tilewidth": 10, "tileproperties": {"0": {"collides": true}}})";
    const Level level = load_from({{"maps/level.tmx", map}, {"art/a.tsx", tiles}, {"maps/old.json", old_tiles}});
    EXPECT_EQ(drawing_of(level.terrain), ".#./#..");
    EXPECT_EQ(level.solid_rule, "by default, tiles with the property 'collides'");
    expect_refusal(refusal_of([&] { load_from({{"maps/level.tmx", map}, {"../art/a.tsx", tiles}}); }),
                   "maps/level.tmx:2", "'art/a.tsx'");
}

TEST(Tiled, AShapeOnACollisionLayerBlocksTheTilesWhoseCentresItCovers) {
    const auto covered = [](const std::string& object) { return tiles_in(tmx(xml_objects("Collisions", object))); };
    EXPECT_EQ(covered("<object x='6' y='-100' width='900' height='110'/>"), ".##/...");
    EXPECT_EQ(covered("<object x='3' y='0' width='24' height='20'><ellipse/></object>"), "###/###");
    EXPECT_EQ(covered("<object x='4' y='0' width='22' height='20'><ellipse/></object>"), ".#./.#.");
    EXPECT_EQ(covered("<object x='0' y='0'><polygon points='0,0 28,0 0,20'/></object>"), "##./#..");
    EXPECT_EQ(covered("<object x='30' y='0' width='20' height='10' rotation='90'/>"), "..#/..#");
}

TEST(Tiled, WarnsOfWhatAGridCannotHoldAndOfAMapWithNothingSolid) {
    const Level level = tiled_level(tmx(
        xml_objects("Collision", "\n<object><polyline points='0,0 0,20'/></object>\n<object width='2' height='20'/>")));
    ASSERT_EQ(level.warnings.size(), 3);
    EXPECT_THAT(level.warnings[0].message, testing::HasSubstr("nothing on this map is solid"));
    EXPECT_THAT(level.warnings[1].message, testing::HasSubstr("collision line"));
    EXPECT_EQ(level.warnings[1].where.line, 3);
    EXPECT_THAT(level.warnings[2].message, testing::HasSubstr("covers no tile's centre"));
    EXPECT_TRUE(tiled_level(tmx(xml_layer("Collision", "1,0,0,0,0,0"))).warnings.empty());
}

TEST(Tiled, MapSolidOverridesTheDefaultRule) {
    const std::string map = tmx(xml_layer("Collision", "1,2,0,0,0,0") + "<group name='Town'>" +
                                xml_layer("Houses", "0,0,0,3,4,0") + "</group>" + xml_layer("Water", "0,0,5,5,0,0"));
    EXPECT_EQ(tiles_in(map, SolidRule{{"Houses"}, {"Water"}, {4}}), "..~/#..");
    EXPECT_EQ(tiles_in(map, SolidRule{{"Town"}}), ".../##.");
    EXPECT_EQ(tiles_in(map, SolidRule{{}, {"Water"}, {1}}), ".#~/~..");
    const SolidRule misspelt{.layers = {"houses"}, .where = {"world.yaml", 3}};
    expect_refusal(refusal_of([&] { tiled_level(map, misspelt); }), "world.yaml:3", "did you mean 'Houses'?");
}

void expect_wolf_den_and_beat(const std::vector<MapObject>& objects) {
    ASSERT_EQ(objects.size(), 3);
    EXPECT_EQ(objects[0].name, "grey");
    EXPECT_EQ(objects[0].class_name, "wolf");
    EXPECT_EQ(objects[0].at, (Vec2{1.5, 0.5}));
    EXPECT_EQ(objects[0].area, std::nullopt);
    EXPECT_EQ(objects[0].facing_degrees, 270);
    EXPECT_THAT(objects[0].properties, testing::ElementsAre(testing::Pair("health", "2.5")));
    EXPECT_EQ(objects[1].class_name, "den");
    EXPECT_EQ(objects[1].area, (Aabb2{{1, 0}, {3, 1}}));
    EXPECT_EQ(objects[1].at, (Vec2{2, 0.5}));
    EXPECT_EQ(objects[1].where.line, 4);
    EXPECT_EQ(objects[2].line, (std::vector<Vec2>{{0.5, 0.5}, {2.5, 1.5}}));
}

TEST(Tiled, ObjectsAreAlikeInXmlAndJsonWithTypeOrClass) {
    const std::string xml = R"(<object name="grey" type="wolf" x="15" y="5" rotation="-90"><point/>
        <properties><property name="health" value="2.5"/></properties></object>
        <object class="den" x="10" y="0" width="20" height="10"/>
        <object x="5" y="5"><polyline points="0,0 20,10"/></object>)";
    const std::string json = R"({"name": "grey", "class": "wolf", "x": 15, "y": 5,
        "rotation": -90, "point": true, "properties": [{"name": "health", "value": 2.5}]},
        {"type": "den", "x": 10, "y": 0, "width": 20, "height": 10},
        {"x": 5, "y": 5, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 10}]})";
    expect_wolf_den_and_beat(tiled_level(tmx(xml_objects("Things", xml))).objects);
    expect_wolf_den_and_beat(
        tiled_level(tmj(R"("layers": [{"type": "objectgroup", "objects": [)" + json + "]}]")).objects);
}

TEST(Tiled, AnObjectInheritsFromItsTemplateAndItsTile) {
    const auto properties = [](const std::string& first, const std::string& second, const std::string& value) {
        return "<properties><property name='" + first + "' value='" + value + "'/><property name='" + second + "'>" +
               value + "</property></properties>";
    };
    const Level level = load_from(
        {{"level.tmx", tmx(xml_objects("", "<object template='t/wolf.tx' x='10' y='20'>" + properties("c", "d", "3") +
                                               "</object><object template='t/wolf.tx' name='own' type='fox'/>"))},
         {"t/wolf.tx",
          "<template><tileset firstgid='1' source='a.tsx'/><object name='grey' gid='2' width='10' height='10'>" +
              properties("b", "c", "2") + "</object></template>"},
         {"t/a.tsx", "<tileset><tile id='1' type='wolf'>" + properties("a", "b", "1") + "</tile></tileset>"}});
    using testing::Pair;
    EXPECT_EQ(level.objects.at(0).name, "grey");
    EXPECT_EQ(level.objects.at(0).class_name, "wolf");
    EXPECT_EQ(level.objects.at(0).at, (Vec2{1.5, 1.5})) << "a tile object is placed by its bottom left corner";
    EXPECT_THAT(level.objects.at(0).properties,
                testing::ElementsAre(Pair("a", "1"), Pair("b", "2"), Pair("c", "3"), Pair("d", "3")));
    EXPECT_EQ(level.objects.at(1).name, "own");
    EXPECT_EQ(level.objects.at(1).class_name, "fox");
}

TEST(Tiled, AnIsometricMapIsItsTileGrid) {
    const std::string content = xml_layer("Collision", "0,1,0,0,0,0") +
                                "<objectgroup offsetx='10' offsety='5'><object x='15' y='5'/></objectgroup>";
    const Level level =
        tiled_level(replaced(tmx(content, "orientation='isometric'"), "tilewidth='10'", "tilewidth='20'"));
    EXPECT_EQ(drawing_of(level.terrain), ".#./...");
    EXPECT_EQ(level.objects.at(0).at, (Vec2{2.5, 0.5}));
}

TEST(Tiled, WhatIsNotSupportedOrIsBrokenIsRefusedByNameAndLine) {
    expect_refusal(tiled_refusal(tmx("", "orientation='hexagonal'")), "level.tmx:1", "'hexagonal' maps");
    expect_refusal(tiled_refusal(tmx("", "orientation='staggered'")), "level.tmx:1", "'staggered' maps");
    expect_refusal(tiled_refusal(tmx(xml_layer("a", "AAAA", "encoding='base64' compression='lzma'"))), "level.tmx:2",
                   "'lzma'");
    expect_refusal(tiled_refusal(tmx(xml_layer("a", "\n1,0,0,\n0,x,0"))), "level.tmx:4", "'x' where a tile id");
    expect_refusal(tiled_refusal(tmx(xml_objects("a", "\n<object x='nan'/>"))), "level.tmx:3", "must be a number");
    expect_refusal(tiled_refusal(tmx("<layer>")), "level.tmx:3", "not well-formed XML");
    expect_refusal(tiled_refusal(tmj("\n\"layers\": [,]")), "level.tmx:3", "not well-formed JSON");
    expect_refusal(tiled_refusal(tmj(json_layers("a", R"("data": [1, null])"))), "level.tmx:2", "'null'");
    expect_refusal(tiled_refusal("\n<tileset/>"), "level.tmx:2", "not a Tiled map but a 'tileset'");
    expect_refusal(tiled_refusal("{}"), "level.tmx:1", "not a Tiled map");
    expect_refusal(tiled_refusal(""), "level.tmx:1", "empty");
}

TEST(Tiled, WhatIsOverALimitIsRefusedBeforeItIsBuilt) {
    expect_refusal(tiled_refusal(replaced(tmx(""), "width='3'", "width='2000000000'")), "level.tmx:1",
                   "--max-map-tiles");
    const std::string far_apart =
        "<chunk x='-1e9' width='1' height='1'>1</chunk><chunk x='1e9' width='1' height='1'>1</chunk>";
    expect_refusal(tiled_refusal(tmx(xml_layer("a", far_apart), "orientation='orthogonal' infinite='1'")),
                   "level.tmx:1", "--max-map-tiles");
    std::string vast_layers;
    std::string deep_groups;
    for (int i = 0; i < 100; ++i) {
        vast_layers += "<layer width='8000' height='8000'/>";
        deep_groups = "<group>" + deep_groups + "</group>";
    }
    expect_refusal(tiled_refusal(tmx(vast_layers)), "level.tmx:2", "--max-map-tiles");
    expect_refusal(tiled_refusal(tmx(deep_groups)), "level.tmx:2", "--max-nesting-depth");
    expect_refusal(tiled_refusal(tmj("\"a\": " + std::string(100000, '['))), "level.tmx:2", "--max-nesting-depth");
}

}  // namespace
}  // namespace hearsay
