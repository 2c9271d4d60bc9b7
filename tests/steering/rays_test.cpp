#include "perception/rays.hpp"

#include <numbers>

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// One sector on the map, in doubles and with the C library's angles: nothing here is shared with the real rays.
struct ReferenceSector {
    double x, y, middle_radians, half_radians;

    ReferenceSector(const Body& body, const Rays& rays, size_t sector, double slack_degrees)
        : x(body.position.x), y(body.position.y) {
        const double width = static_cast<double>(rays.fov_degrees) / rays.count;
        const double left =
            rays.offset_degrees - rays.fov_degrees / 2 + (static_cast<double>(sector % rays.count) + 0.5) * width;
        const double to_radians = std::numbers::pi / 180;
        middle_radians = std::atan2(body.heading.y, body.heading.x) +
                         (static_cast<int>(sector) < rays.count ? -left : left) * to_radians;
        half_radians = (width / 2 + slack_degrees) * to_radians;
    }

    bool holds(double dx, double dy) const {
        return std::abs(std::remainder(std::atan2(dy, dx) - middle_radians, 2 * std::numbers::pi)) <= half_radians;
    }

    bool crosses_disc(Vec2 centre, double radius) const {
        const double dx = centre.x - x;
        const double dy = centre.y - y;
        for (const double edge : {middle_radians - half_radians, middle_radians + half_radians}) {
            const double along = std::max(dx * std::cos(edge) + dy * std::sin(edge), 0.0);
            if (std::hypot(dx - along * std::cos(edge), dy - along * std::sin(edge)) <= radius) return true;
        }
        return holds(dx, dy);
    }

    /// To the nearest point of the square that lies in the wedge.
    double distance_to_square(double left, double top, double side) const {
        const double dx = std::clamp(x, left, left + side) - x;
        const double dy = std::clamp(y, top, top + side) - y;
        if (holds(dx, dy)) return std::hypot(dx, dy);
        double nearest = infinity;
        for (const double edge : {middle_radians - half_radians, middle_radians + half_radians}) {
            const auto [x_in, x_out] = std::minmax({(left - x) / std::cos(edge), (left + side - x) / std::cos(edge)});
            const auto [y_in, y_out] = std::minmax({(top - y) / std::sin(edge), (top + side - y) / std::sin(edge)});
            if (const double in = std::max({x_in, y_in, 0.0}); in <= std::min(x_out, y_out))
                nearest = std::min(nearest, in);
        }
        return nearest;
    }
};

double nearest_thing(const TestWorld& world, const Body& eye, const ReferenceSector& wedge, const KindSet& kinds) {
    double nearest = infinity;
    for (const Body& other : world.scene().bodies) {
        const float radius = world.rules().kinds[other.kind].radius_m;
        if (other.id != eye.id && kinds.has(other.kind) && wedge.crosses_disc(other.position.flat(), radius) &&
            world.terrain().line_of_sight(eye.position, other.position))
            nearest = std::min<double>(nearest, std::max(length(eye.position - other.position) - radius, 0.F));
    }
    return nearest;
}

double nearest_tile(const Terrain& terrain, const ReferenceSector& wedge, Tile lowest) {
    const double side = terrain.tile_size_m();
    double nearest = infinity;
    for (int y = -1; y <= terrain.height(); ++y)
        for (int x = -1; x <= terrain.width(); ++x)
            if (tile_of(terrain, x, y) >= lowest)
                nearest = std::min(nearest, wedge.distance_to_square(x * side, y * side, side));
    return nearest;
}

std::string littered_world(TestRandom& rng) {
    const Terrain ground = littered(rng, 16, 12, rng.below(15));
    std::string yaml = "map:\n  tile_size: " + std::string(pick(rng, {"0.5", "1", "2.5"})) + "\n  rows: |\n";
    for (int y = 0; y < ground.height(); ++y) {
        yaml += "    ";
        for (int x = 0; x < ground.width(); ++x) yaml += ".~#"[raw(tile_of(ground, x, y))];
        yaml += "\n";
    }
    yaml +=
        "kinds:\n  eye: {tags: [thing], speed: 1, rays: {fov: " + std::to_string(pick(rng, {20, 90, 150, 200, 360})) +
        ", offset: " + std::to_string(rng.below(181)) + ", count: " + std::to_string(1 + rng.below(12)) +
        ", range: " + std::to_string(rng.between(2, 14)) + "}}\n" +
        "  seed: {tags: [thing], radius: 0.02}\n  boulder: {tags: [thing], radius: 1.1}\n  other: {}\n"
        "spawn:\n  - {kind: seed, count: 20}\n  - {kind: boulder, count: 3}\n  - {kind: other, count: 9}\n";
    for (int eyes = 0; eyes < 4; ++eyes)
        yaml += "  - {kind: eye, facing: " + std::to_string(45 * rng.below(8) + eyes * rng.below(20)) + "}\n";
    return yaml;
}

/// What lies just on a sector's edge or at the end of the range may go either way.
template <class Brute>
void expect_as_brute_force(std::span<const float> row, const Body& eye, const Rays& rays, int& hits, Brute brute) {
    for (size_t sector = 0; sector < row.size(); ++sector) {
        const double maximum = brute(ReferenceSector(eye, rays, sector, -0.01)) + 1e-3;
        EXPECT_GE(row[sector], brute(ReferenceSector(eye, rays, sector, 0.01)) - 1e-3) << "sector " << sector;
        EXPECT_TRUE(row[sector] <= std::min<double>(maximum, rays.range_m + 1e-3) ||
                    (maximum > rays.range_m && row[sector] == infinity))
            << "sector " << sector << " has " << row[sector] << ", not " << maximum;
        hits += row[sector] < infinity ? 1 : 0;
    }
}

TEST(Rays, EqualABruteForceSearchOfEveryBodyAndTile) {
    int things = 0;
    int tiles = 0;
    for (uint64_t seed = 0; seed < 60; ++seed) {
        TestRandom rng(seed);
        const TestWorld world(littered_world(rng), {.seed = seed});
        SCOPED_TRACE(world.yaml());
        const KindSet* kinds = &world.rules().labels[world.rules().labels.find("thing")].kinds;
        for (const Body& eye : world.living()) {
            const std::optional<Rays>& rays = world.rules().kinds[eye.kind].rays;
            if (!rays) continue;
            const RayFan fan(*rays);
            RayScratch scratch;
            std::vector<float> row(fan.size());
            cast_at_entities(world.state().perception_context(), world.scene().slot_of(eye.id), fan, {&kinds, 1}, row,
                             scratch);
            expect_as_brute_force(row, eye, *rays, things,
                                  [&](const ReferenceSector& it) { return nearest_thing(world, eye, it, *kinds); });
            const Tile lowest = pick(rng, {Tile::low, Tile::wall});
            cast_at_tiles(world.terrain(), eye, fan, lowest, fan.range_m(), row);
            expect_as_brute_force(row, eye, *rays, tiles,
                                  [&](const ReferenceSector& it) { return nearest_tile(world.terrain(), it, lowest); });
        }
    }
    EXPECT_GT(things, 500);
    EXPECT_GT(tiles, 500);
}

const std::string lookout = R"(
map: {size: [30, 12]}
kinds:
  hare: {rays: {range: 8}}
  plant: {radius: 0.1}
  mole: {sight: {range: 5}}
spawn:
  - {kind: hare, name: bun, at: [5, 3]}
  - {kind: mole, name: mole, at: [1, 3]}
  - {kind: plant, at: [8, 6]}
)";

TEST(Rays, AnAngleMayBeWrittenInAnyLapAndOutsideTheFansIsEmpty) {
    const TestWorld world(lookout);
    for (const char* angle : {"315", "-45", "675", "311"})
        EXPECT_NEAR(world.value("ray(plant, " + std::string(angle) + ")", "bun"), std::sqrt(18) - 0.1, 1e-4) << angle;
    EXPECT_EQ(world.value("ray(mole, 180)", "bun"), infinity);
    EXPECT_EQ(world.value("ray(wall, 85)", "mole"), infinity);
    EXPECT_TRUE(std::isnan(world.value("ray(plant, 0 / 0)", "bun")));
}

TEST(Rays, ThePictureOfAMindHasTheNearestOfAnythingInEachSector) {
    const TestWorld world(lookout);
    const std::vector<why::Ray> rays = world.debug_view(world.find("bun"))->rays;
    const auto is_ray = [](float heading, float distance_m, const char* hit) {
        return testing::FieldsAre(testing::FloatNear(heading, 0.01F), testing::FloatNear(distance_m, 0.01F), hit);
    };
    EXPECT_EQ(rays.size(), 18);
    EXPECT_THAT(rays, testing::IsSupersetOf({is_ray(45, 4.14F, "plant"), is_ray(275, 3, "wall"), is_ray(5, 8, "")}));
    EXPECT_THAT(world.debug_view(world.find("mole"))->rays, testing::IsEmpty());
}

}  // namespace
}  // namespace hearsay
