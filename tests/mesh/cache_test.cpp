#include <cstdlib>
#include <fstream>

#include "mesh/sample_level.hpp"

namespace hearsay {
namespace {

class LevelCache : public testing::Test {
protected:
    void SetUp() override {
        std::string name = testing::TempDir() + "levelsXXXXXX";
        ASSERT_NE(mkdtemp(name.data()), nullptr);
        folder_ = name;
    }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    const std::filesystem::path& folder() const { return folder_; }
    std::vector<std::filesystem::path> files() const { return {std::filesystem::directory_iterator(folder_), {}}; }

private:
    std::filesystem::path folder_;
};

const std::string small_floor = ObjWriter().ramp({0, 0, 0}, {4, 4, 1}).text();

std::vector<Vec3> corners_of(const MeshTerrain& ground) {
    std::vector<Vec3> corners;
    for (const NavPolygon& polygon : ground.nav_mesh().polygons())
        corners.insert(corners.end(), polygon.corners().begin(), polygon.corners().end());
    return corners;
}

/// How many tiles a start bakes, and how many it takes from the cache.
BakeProgress start(const std::string& obj, const BakeCache& cache) {
    const MeshSettings settings{.up = MeshSettings::Up::z};
    BakeProgress last;
    const MeshTerrain ground(read_obj(obj, "", settings), settings,
                             {.cache = cache, .hooks = {.on_progress = [&](const BakeProgress& now) { last = now; }}});
    EXPECT_EQ(corners_of(ground), corners_of(*ground_of(obj)));
    return last;
}

TEST_F(LevelCache, ASecondStartTakesWhatWasKeptAndDoesNotBake) {
    const BakeCache cache(folder());
    const BakeProgress first = start(small_floor, cache);
    const BakeProgress second = start(small_floor, cache);
    EXPECT_GT(first.baked, 0);
    EXPECT_EQ(second.baked, 0);
    EXPECT_EQ(second.cached, first.baked);
}

TEST_F(LevelCache, AnEditRebakesOnlyTheTilesThatItTouches) {
    const auto yard = [](float last_height_m) {
        ObjWriter obj;
        obj.ramp({0, 0, 0}, {64, 12, 0});
        for (const float x : {6.F, 19.F, 32.F, 45.F}) obj.block({x, 5, 0}, {x + 1, 6, 2});
        return obj.block({57, 5, 0}, {58, 6, last_height_m}).text();
    };
    const BakeCache cache(folder());
    EXPECT_GE(start(yard(2), cache).baked, 5);
    EXPECT_EQ(start(yard(1), cache).baked, 1);
}

TEST_F(LevelCache, ALevelThatLostStoreysIsNotKept) {
    const MeshSettings settings{.up = MeshSettings::Up::z};
    const MeshTerrain saved(read_obj(stacked_floors(64), "", settings), settings,
                            {.cache = BakeCache(folder()), .reading = MapReading::plain});
    EXPECT_EQ(saved.storeys_at({1, 1}).size(), 63);
    EXPECT_TRUE(files().empty());
}

TEST_F(LevelCache, EachSettingThatShapesTheGroundHasAFileOfItsOwn) {
    const BakeCache cache(folder());
    for (const MeshSettings& settings : std::initializer_list<MeshSettings>{{},
                                                                            {.scale = 2},
                                                                            {.radius_m = 0.4F},
                                                                            {.height_m = 2},
                                                                            {.climb_m = 0.3F},
                                                                            {.slope_degrees = 30},
                                                                            {.cell_m = 0.2F}})
        ground_of(small_floor, settings, cache);
    ground_of("# A remark changes nothing.\n" + small_floor, {}, cache);
    EXPECT_EQ(files().size(), 7);
}

TEST_F(LevelCache, ADamagedFileIsBakedAgainAndMended) {
    const BakeCache cache(folder());
    const std::vector<Vec3> fresh = corners_of(*ground_of(small_floor, {}, cache));
    const std::string path = files().at(0);
    const std::string whole = Files().bytes(path);
    std::vector<std::string> damaged{"", "junk", whole.substr(0, whole.size() / 2), whole + "x"};
    for (size_t at = 0; at < whole.size(); at += whole.size() / 7) damaged.emplace_back(whole)[at] ^= 1;
    for (const std::string& bytes : damaged) {
        std::ofstream(path, std::ios::binary) << bytes;
        EXPECT_EQ(corners_of(*ground_of(small_floor, {}, cache)), fresh);
        EXPECT_EQ(Files().bytes(path), whole);
    }
}

TEST_F(LevelCache, AFileUnderAnothersNameIsNotBelieved) {
    const BakeCache cache(folder());
    const std::string other_floor = ObjWriter().ramp({0, 0, 0}, {5, 4, 0}).text();
    std::filesystem::copy(start(small_floor, cache).cache_file, start(other_floor, cache).cache_file,
                          std::filesystem::copy_options::overwrite_existing);
    EXPECT_EQ(start(other_floor, cache).cached, 0);
}

TEST_F(LevelCache, AFolderThatCannotBeWrittenDoesNoHarm) {
    std::ofstream(folder() / "file") << "in the way";
    EXPECT_EQ(corners_of(*ground_of(small_floor, {}, BakeCache(folder() / "file" / "levels"))),
              corners_of(*ground_of(small_floor)));
}

TEST_F(LevelCache, ItKeepsOnlySoManyFilesAndLeavesOthersAlone) {
    std::ofstream(folder() / "notes.txt") << "mine";
    for (uint64_t key = 0; key < 2 * BakeCache::max_files; ++key)
        BakeCache(folder()).keep(std::array{CachedTile{key, NavTile{}}});
    EXPECT_EQ(files().size(), BakeCache::max_files + 1);
    EXPECT_TRUE(std::filesystem::exists(folder() / "notes.txt"));
}

}  // namespace
}  // namespace hearsay
