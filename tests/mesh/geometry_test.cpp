#include "mesh/sample_level.hpp"

namespace hearsay {
namespace {

/// From plain.glb, meshopt.glb was made by `gltfpack -cc -mi -km`, and draco.glb by `draco_transcoder`.
std::string fixture(const std::string& name) { return Files().bytes("tests/mesh/fixtures/" + name); }

LevelGeometry geometry_in(const std::string& name, const std::string& bytes) {
    Files files(FileContents{{name, bytes}});
    return read_level_parts({.file = name, .kinds = {"wolf"}}, files);
}

bool is_near_copy(const Triangle& one, Triangle other) {
    for (int turn = 0; turn < 3; ++turn, other = {other.b, other.c, other.a})
        if (distance_3d(one.a, other.a) + distance_3d(one.b, other.b) + distance_3d(one.c, other.c) < 0.02F)
            return true;
    return false;
}

TEST(Gltf, ACompressedFileHasTheTrianglesOfThePlainOne) {
    const std::vector<Triangle> plain = geometry_in("a.glb", fixture("plain.glb")).triangles;
    ASSERT_EQ(plain.size(), 28);
    for (const char* name : {"meshopt.glb", "draco.glb"}) {
        const std::vector<Triangle> decoded = geometry_in("a.glb", fixture(name)).triangles;
        EXPECT_EQ(decoded.size(), plain.size()) << name;
        for (const Triangle& wanted : plain)
            EXPECT_EQ(std::ranges::count_if(decoded, [&](const Triangle& it) { return is_near_copy(wanted, it); }), 1)
                << name;
    }
}

TEST(Gltf, CompressedDataThatIsBlankedIsRefused) {
    for (const char* name : {"meshopt.glb", "draco.glb"}) {
        std::string bytes = fixture(name);
        std::fill(bytes.begin() + static_cast<ptrdiff_t>(bytes.find("BIN")) + 4, bytes.end(), '\0');
        expect_refusal(refusal_of([&] { geometry_in("a.glb", bytes); }), "a.glb:0", "damaged or cut short");
    }
}

TEST(Gltf, DracoDataThatDeclaresTooManyVerticesIsRefusedBeforeItIsDecoded) {
    constexpr size_t vertex_count_at = 12;
    std::string bytes = fixture("draco.glb");
    bytes.replace(bytes.find("DRACO") + vertex_count_at, 5, "\xff\xff\xff\xff\x07");
    expect_refusal(refusal_of([&] { geometry_in("a.glb", bytes); }), "a.glb:0", "--max-file-bytes");
}

TEST(Gltf, ATriangleKeepsTheNamesOfItsMaterialAndOfTheNodesAboveIt) {
    const LevelGeometry geometry = geometry_in("a.gltf", R"({"asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}], "materials": [{"name": "Cobbles"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}, {"attributes": {"POSITION": 0}}]}],
        "nodes": [{"name": "Roads", "children": [1]}, {"children": [2]}, {"name": "Lane", "mesh": 0}, {"mesh": 0},
                  {"name": "wolf", "mesh": 0}]})");
    ASSERT_EQ(geometry.triangles.size(), 4);
    EXPECT_EQ(geometry.material_of(0), "Cobbles");
    EXPECT_EQ(geometry.material_of(1), "");
    EXPECT_THAT(geometry.nodes_of(1), testing::ElementsAre("Lane", "Roads"));
    EXPECT_THAT(geometry.nodes_of(2), testing::IsEmpty());
}

TEST(Gltf, ANodeFacesAlongItsXAxisInEveryEditorsSettings) {
    const auto facing = [](const std::string& rotation, MapPart part) {
        Files files({{"a.gltf",
                      R"({"asset": {"version": "2.0"}, "nodes": [{"name": "wolf", "rotation": )" + rotation + "}]}"}});
        part.file = "a.gltf";
        return read_level_parts({.kinds = {"wolf"}, .parts = {part}}, files).objects.at(0).facing_degrees;
    };
    const std::string unturned = "[0, 0, 0, 1]";
    const std::string left = "[0, 0.7071, 0, 0.7071]";
    EXPECT_NEAR(facing(unturned, {.mirror = MeshSettings::Mirror::x}), 0, 0.01);
    EXPECT_NEAR(facing(unturned, {.facing_degrees = 30}), 30, 0.01);
    EXPECT_NEAR(facing(left, {}), 270, 0.01);
    EXPECT_NEAR(facing(left, {.mirror = MeshSettings::Mirror::y}), 90, 0.01);
    EXPECT_NEAR(facing(left, {.mirror = MeshSettings::Mirror::x}), 90, 0.01);
}

TEST(Obj, ATriangleKeepsTheNamesOfItsMaterialGroupsAndObject) {
    const LevelGeometry geometry = geometry_in(
        "a.obj", "v 0 0 0\nv 0 0 4\nv 4 0 4\nf 1 2 3\no Old town\ng Roads Lane\nusemtl Wet stone\nf 1 2 3\ng\nf 1 2 3");
    EXPECT_EQ(geometry.material_of(0), "");
    EXPECT_EQ(geometry.material_of(2), "Wet stone");
    EXPECT_THAT(geometry.nodes_of(1), testing::ElementsAre("Lane", "Roads", "Old town"));
    EXPECT_THAT(geometry.nodes_of(2), testing::ElementsAre("Old town"));
}

/// The height at which random spawns start, with no area unless one is given.
float spawn_height(const ObjWriter& obj, std::optional<Aabb3> within = {}) {
    const auto ground = ground_of(obj.text());
    return ground->random_position(within.value_or(ground->everywhere()), RandomKey(1))->z;
}

TEST(Roofs, ASpawnWithNoHeightAvoidsRoofsAndSkyBoxesButNotAFieldOverACellar) {
    ObjWriter hall;
    hall.ramp({0, 0, 0}, {8, 8, 0}).ramp({-1, -1, 3}, {9, 9, 5});
    EXPECT_EQ(spawn_height(hall), 0);
    EXPECT_GT(spawn_height(hall, Aabb3{{0, 0, 3}, {8, 8, 5}}), 3);
    EXPECT_EQ(spawn_height(hall.ramp({-15, -15, 20}, {25, 25, 20})), 0);

    ObjWriter eaves;
    eaves.ramp({0, 0, 0}, {10, 10, 0}).ramp({5, 0, 3}, {20, 10, 5});
    EXPECT_EQ(spawn_height(eaves), 0);

    ObjWriter field;
    field.ramp({0, 0, 0}, {20, 20, 0}).ramp({2, 2, -3}, {7, 7, -3});
    EXPECT_EQ(spawn_height(field), 0);
    EXPECT_EQ(spawn_height(field.wall({9, 9, 0}, {12, 9, 2})), 0);
}

}  // namespace
}  // namespace hearsay
