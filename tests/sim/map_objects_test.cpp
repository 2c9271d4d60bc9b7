#include "core/math/exact_math.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// A map of 20 by 20 tiles of one pixel, on which rats may spawn. `walls` and `things` are objects.
WorldAsset rats_among(const std::string& walls, const std::string& things, const std::string& more = "",
                      const std::string& walls_layer = "Collision") {
    Files files(FileContents{
        {"world.yaml", "format: 1\nmap: m.tmx\nkinds: {rat: {radius: 0.2}, mayfly: {lifetime: 100ms}}\n" + more},
        {"m.tmx",
         "<map orientation='orthogonal' width='20' height='20' tilewidth='1' tileheight='1'>"
         "<tileset firstgid='1' objectalignment='top'><tileoffset x='1' y='0'/><tile id='0'/></tileset>"
         "<objectgroup name='" +
             walls_layer + "'><object x='19' y='0' width='1' height='1'/>" + walls +
             "</objectgroup><objectgroup offsetx='1' offsety='2'>" + things + "</objectgroup></map>"}});
    return load_asset("world.yaml", files);
}

std::vector<Vec2> places_in(const Simulation& simulation) {
    std::vector<Vec2> positions;
    for (const Body& body : simulation.scene().bodies)
        if (body.id != invalid_entity) positions.push_back(body.position.flat());
    return positions;
}

Vec2 only_place_in(const WorldAsset& asset) {
    const std::vector<Vec2> positions = places_in(Simulation(asset, {}));
    EXPECT_EQ(positions.size(), 1);
    return positions.at(0);
}

std::string warnings_of_map(const WorldAsset& asset) {
    std::string text;
    for (const Diagnostic& warning : asset.warnings) text += warning.message + '\n';
    return text;
}

TEST(MapObjects, OneSpawnsAtTheCentreOfItsShape) {
    const std::map<std::string, Vec2> centres{
        {"x='2' y='2' width='4' height='2'>", {5, 5}},
        {"x='2' y='2' width='4' height='2'><ellipse/>", {5, 5}},
        {"x='2' y='2' width='4' height='2' rotation='90'>", {2, 6}},
        {"x='2' y='2'><polygon points='0,0 6,0 0,6'/>", {5, 6}},
        {"x='5' y='2' width='4' height='2' gid='1'>", {10, 5}},  // The offset is scaled with the picture.
    };
    for (const auto& [object, centre] : centres)
        EXPECT_LT(distance(only_place_in(rats_among("", "<object type='rat' " + object + "</object>")), centre), 1e-3F)
            << object;
}

TEST(MapObjects, OneWhoseCentreIsNoFloorOfItsShapeTakesTheNearestThatIs) {
    EXPECT_EQ(only_place_in(rats_among("<object x='1' y='2' width='4' height='1'/>",
                                       "<object type='rat' width='5' height='1'/>")),
              (Vec2{5.5, 2.5}));
    const Vec2 in_arch = only_place_in(
        rats_among("", "<object type='rat'><polygon points='0,0 9,0 9,9 8,9 8,1 1,1 1,9 0,9'/></object>"));
    EXPECT_EQ(in_arch, (Vec2{5.5, 2.5}));
}

TEST(MapObjects, ACountAndItsRespawnsSpreadOverTheShapeAsDrawn) {
    // Each gives how far along the shape a point is, from 0 to 1, or else something outside that.
    const std::vector<std::pair<std::string, std::function<float(Vec2)>>> shapes{
        {"width='10' height='10'><ellipse/>", [](Vec2 at) { return distance_squared(at, {5, 5}) / 25.001F; }},
        {"><polygon points='0,0 9,0 9,1 1,1 1,9 0,9'/>",
         [](Vec2 at) { return std::min(at.x, at.y) <= 1 ? (at.x - at.y + 9) / 18 : -1; }},
        {"width='20' height='0.001' rotation='45'>",
         [](Vec2 at) { return std::abs(at.x - at.y) < 0.01F ? at.y / 14.15F : -1; }},
    };
    for (const auto& [shape, share_along] : shapes) {
        Simulation simulation(rats_among("", "<object type='mayfly' " + shape +
                                                 "<properties><property name='count' value='200'/><property "
                                                 "name='respawn' value='50ms'/></properties></object>"),
                              {});
        std::array<int, 4> quarters{};
        for (int tick = 0; tick < 8; ++tick) {
            for (const Vec2 position : places_in(simulation)) {
                const float share = share_along(position - Vec2{1, 2});
                ASSERT_TRUE(share >= 0 && share < 1) << shape << " at " << position.x << ", " << position.y;
                ++quarters.at(static_cast<size_t>(share * 4));
            }
            simulation.tick();
        }
        EXPECT_GE(simulation.state().world.last_id, 400) << shape;
        EXPECT_LT(std::ranges::max(quarters), 2 * std::ranges::min(quarters)) << shape;
    }
}

TEST(MapObjects, APointOnTheEdgeOfAWallOrOfTheMapTakesTheFloorBesideIt) {
    const std::string block = "<object x='5' y='5' width='3' height='3'/>";
    const std::map<std::string, Vec2> positions{
        {"x='5.5' y='3'", {6.5, 4.8F}}, {"x='4' y='4.5'", {4.8F, 6.5}}, {"x='19' y='18'", {19.8F, 19.8F}}};
    for (const auto& [point, floor] : positions)
        EXPECT_LT(distance(only_place_in(rats_among(block, "<object type='rat' " + point + "/>")), floor), 1e-3F)
            << point;
    EXPECT_THROW(rats_among(block, "<object type='rat' x='5' y='4'/>"), InputError) << "walls are on every side of it";
}

TEST(MapObjects, ARouteMayBeAReferenceToAPolyline) {
    const auto routed = [](const std::string& id) {
        return rats_among("<object x='5' y='5' width='3' height='3'/>",
                          "<object id='3' type='rat'><properties><property name='route' type='object' value='" + id +
                              "'/></properties></object><object id='7'><polyline points='1,1 5.5,3'/></object>");
    };
    EXPECT_THAT(routed("7").rules->spawns[0].route, testing::ElementsAre(Position{2, 3}, Position{6.5, 5 - 0.2F}));
    EXPECT_THAT(warnings_of_map(routed("3")), testing::HasSubstr("object 3 is not a polyline"));
    EXPECT_THAT(warnings_of_map(routed("9")), testing::HasSubstr("object 9 is not in the map"));
    EXPECT_THAT(warnings_of_map(routed("0")), testing::Not(testing::HasSubstr("route")));
}

TEST(MapObjects, AWallThatIsOnlyInferredNeverKeepsAWorldFromLoading) {
    const std::string block = "<object x='5' y='5' width='3' height='3'/>";
    const std::string more =
        "spawn: [{kind: rat, at: [5.5, 6.5], route: [[7.5, 6.5]]}, {kind: rat, count: 3, area: [5, 5, 7, 7]}]\n"
        "players: {kind: rat, at: [6.5, 5.5]}\n";
    const std::string things = "<object type='rat' x='4' y='3' width='1' height='1'/>";
    EXPECT_THROW(rats_among(block, things, more), InputError);
    const WorldAsset asset = rats_among(block, things, more, "Colliders");
    EXPECT_THAT(warnings_of_map(asset), testing::HasSubstr("[5.5, 6.5] is not on floor, so rat spawns at [4.5, 6.5]"));
    const std::vector<Vec2> positions = places_in(Simulation(asset, {}));
    EXPECT_EQ(positions.size(), 5);
    for (const Vec2 position : positions) EXPECT_TRUE(asset.level->terrain.is_walkable(Position::on_tiles(position)));
}

}  // namespace
}  // namespace hearsay
