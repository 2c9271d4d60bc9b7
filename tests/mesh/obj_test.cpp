#include "mesh/sample_level.hpp"

namespace hearsay {
namespace {

const std::string square_corners = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n";

std::vector<Triangle> triangles_of(const std::string& text, const MeshSettings& settings = {}) {
    return read_obj(Files({{"level.obj", text}}).text("level.obj"), "level.obj", settings);
}

std::string obj_refusal(const std::string& text) {
    return refusal_of([&] { triangles_of(text); });
}

TEST(Obj, EveryWayToWriteAFaceGivesTheSameTriangles) {
    const std::vector<Triangle> plain = triangles_of(square_corners + "f 1 2 3 4\n");
    ASSERT_EQ(plain.size(), 2);
    for (const char* face : {"f 1/1 2/2 3/3 4/4", "f 1//1 2//1 3//1 4//1\n", "f 1/1/1 2/2/1 3/3/1 4/4/1 # the floor",
                             "f -4 -3 -2 -1", "\tF\t1  2 \\\n 3 +4 ", "f -4/-1/-1 -3/-1/-1 3 4",
                             "mtllib C:\\art\\\no Floor\nvt 0 0\nvn 0 1 0\ns off\nusemtl a b\nl 1 2\ng\nf 1 2 3 4"})
        EXPECT_EQ(triangles_of(square_corners + face), plain) << face;
    EXPECT_EQ(triangles_of("f 1 2 3 4\n" + square_corners), plain);
    EXPECT_EQ(triangles_of("v 0 0 0 1\nv 0. -0 4e0 .5 .5 .5\nv +4 0 4\nv 4.000 0 0#\nf 1 2 3 4"), plain);
    for (const std::string& saved : resavings_of(square_corners + "f 1 2 3 4\n")) EXPECT_EQ(triangles_of(saved), plain);
}

TEST(Obj, AFloorFacesUpWhicheverAxisIsUp) {
    const Triangle y_up = triangles_of("v 0 5 0\nv 0 5 2\nv 3 5 0\nf 1 2 3").front();
    const Triangle z_up =
        triangles_of("v 0 0 10\nv 6 0 10\nv 0 4 10\nf 1 2 3", {.up = MeshSettings::Up::z, .scale = 0.5F}).front();
    EXPECT_EQ(y_up, (Triangle{{0, 0, 5}, {3, 0, 5}, {0, 2, 5}}));
    EXPECT_EQ(z_up, y_up);
    EXPECT_TRUE(GroundTest(MeshSettings{})(y_up));
}

TEST(Obj, AConcaveFaceIsCoveredExactlyFromWhicheverCornerItStarts) {
    const std::string corners = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nv 1.5 0 0\nf";
    for (int first = 0; first < 9; ++first) {
        std::string text = corners;
        for (int at = 0; at < 9; ++at) text += " " + std::to_string((first + at) % 9 + 1);
        float area = 0;
        for (const Triangle& triangle : triangles_of(text)) {
            EXPECT_GT(triangle.normal().z, 0);
            area += triangle.normal().z / 2;
        }
        EXPECT_EQ(area, 7) << first;
    }
}

TEST(Obj, AFaultNamesItsLineAndCause) {
    expect_refusal(obj_refusal("v 1 2\n"), "level.obj:1", "three numbers");
    expect_refusal(obj_refusal("\nv 1,5 2 3\n"), "level.obj:2", "decimals with a point");
    expect_refusal(obj_refusal("v nan 2 3\n"), "level.obj:1", "'nan' is not a number");
    expect_refusal(obj_refusal("v 1 2 300000\n"), "level.obj:1", "'scale'");
    expect_refusal(obj_refusal(square_corners + "f 1 2\n"), "level.obj:5", "three corners");
    expect_refusal(obj_refusal(square_corners + "f 0 1 2\n"), "level.obj:5", "count from 1");
    expect_refusal(obj_refusal(square_corners + "f 1 2 \\\n9\nf 1 2 3"), "level.obj:6", "no vertex 9; the file has 4");
    expect_refusal(obj_refusal(square_corners + "f 1 2 -5\n"), "level.obj:5", "past the first vertex");
    expect_refusal(obj_refusal(square_corners + "f 1 2 x/1\n"), "level.obj:5", "not the number of a vertex");
    expect_refusal(obj_refusal(square_corners + "surf 0 1 0 1 1 2 3 4"), "level.obj:5", "as polygons");
    expect_refusal(obj_refusal("solid cube\n"), "level.obj:1", "not a statement");
    expect_refusal(obj_refusal(square_corners), "level.obj:1", "no faces");
    expect_refusal(obj_refusal(square_corners + "f" + replaced(std::string(1025, 'x'), "x", " 1")), "level.obj:5",
                   "1024 corners");
}

TEST(Obj, ALevelPastALimitIsRefusedBeforeItIsBaked) {
    const auto refusal = [](const std::string& text) { return refusal_of([&] { load_from({{"level.obj", text}}); }); };
    expect_refusal(refusal("v 0 0 0\nv 0 0 20000\nv 2000 0 0\nf 1 2 3"), "level.obj:0", "at most 16384 m wide");
    // Two storeys, so none of it is open land.
    expect_refusal(refusal("v 0 0 0\nv 0 0 3000\nv 3000 0 0\nv 0 9 0\nv 0 9 3000\nv 3000 9 0\nf 1 2 3\nf 4 5 6"),
                   "level.obj:0", "--max-map-tiles");
    expect_refusal(refusal("v 0 0 0\nv 0 0 9\nv 9 3000 0\nf 1 2 3"), "level.obj:0", "3000 m tall");
    expect_refusal(refusal("v 0 0 0\nv 0 9 0\nv 9 0 0\nf 1 2 3"), "level.obj:0", "no ground");
}

TEST(Obj, ALevelWhoseFacesAreAllTurnedRoundLoadsWithAWarning) {
    const Level level = load_from({{"level.OBJ", square_corners + "f 4 3 2 1"}});
    EXPECT_TRUE(level.terrain.fits(level.terrain.position_of({2, 2, 0}), 0));
    ASSERT_EQ(level.warnings.size(), 1);
    EXPECT_THAT(level.warnings[0].message, testing::HasSubstr("point down"));
}

}  // namespace
}  // namespace hearsay
