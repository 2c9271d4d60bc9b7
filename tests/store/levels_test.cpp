// Crowds on 3D levels. They are here because they are restarted on the way.
#include <gtest/gtest.h>

#include <fmt/format.h>
#include <cstdlib>
#include <filesystem>

#include "examples/examples.hpp"
#include "sim/test_world.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "store/copies.hpp"

namespace hearsay::store {
namespace {

/// Roamers wander, and now and then make for a post anywhere on the level. Each hunter goes after the nearest.
WorldAsset roamers_on(const std::string& obj, const std::string& walker, int count) {
    Files files({{"level.obj", obj},
                 {"world.yaml", "format: 1\nmap: {file: level.obj, walker: " + walker + R"(}
actions: {tag: {cooldown: 5s}}
behaviors:
  roam:
    run: {do: flee, target: hunter, if: distance(target) < 3, weight: 3}
    visit: {do: move, target: post, consider: [{input: random()}], weight: 2, commit: 20s, cooldown: 10s}
    stroll: {do: wander}
  hunt:
    chase: {do: tag, target: roamer, consider: [{input: distance(target), range: [20, 0]}], weight: 3, timeout: 8s}
    stroll: {do: wander, weight: 0.1}
kinds:
  roamer: {radius: 0.25, speed: 2, think_rate: 2, sight: {range: 6, notices: [hunter]}, behavior: roam}
  post: {known: common}
  hunter: {radius: 0.25, speed: 3, think_rate: 2, sight: {range: 10, attention: 4}, behavior: hunt}
spawn: [{kind: post, count: 40}, {kind: hunter, count: )" +
                                    std::to_string(count / 50) +
                                    "}, {kind: roamer, count: " + std::to_string(count - count / 50) + "}]"}});
    return load_asset("world.yaml", files);
}

/// Nobody leaves the mesh, or the surface, or rises faster than stairs allow. Returns how many changed storey.
size_t roam_and_watch(Simulation& simulation, Tick ticks) {
    const MeshTerrain& ground = *simulation.terrain().mesh();
    const std::vector<Body>& bodies = simulation.scene().bodies;
    std::vector<bool> has_climbed(bodies.size());
    for (Tick tick = 0; tick < ticks; ++tick) {
        const std::vector<Body> before = bodies;
        simulation.tick();
        for (Slot slot = 0; slot < bodies.size(); ++slot) {
            const Position position = bodies[slot].position;
            const float rise_m = std::abs(position.z - before[slot].position.z);
            const bool is_sound = rise_m < 0.75F * ground.settings().height_m &&
                                  ((tick % 10 != 0 && rise_m == 0) || ground.fits(position));
            if (!is_sound) {
                const Vec3 point = position.point();
                ADD_FAILURE() << "tick " << tick << ": " << point.x << ", " << point.y << ", " << point.z;
                return 0;
            }
            if (std::abs(position.z - simulation.scene().homes[slot].z) > 2.5F) has_climbed[slot] = true;
        }
    }
    return static_cast<size_t>(std::ranges::count(has_climbed, true));
}

/// A twin, on other threads and restarted from a save, must go through the last stretch alike.
void expect_sound_roaming(const WorldAsset& asset, Tick ticks, size_t min_climbers) {
    constexpr Tick stretch = 400;
    Simulation simulation(asset, {});
    EXPECT_GE(roam_and_watch(simulation, ticks - stretch), min_climbers);
    const std::unique_ptr<Simulation> twin = restore_all(asset, encode_now(simulation), 3);
    roam_and_watch(simulation, stretch);
    for (Tick tick = 0; tick < stretch; ++tick) twin->tick();
    EXPECT_EQ(twin->state_hash(), simulation.state_hash());
    EXPECT_GT(simulation.counters().routes, 100);
}

TEST(Levels, ACrowdKeepsToTheManorsGroundAndIsTheSameAfterARestart) {
    expect_sound_roaming(roamers_on(example_contents().at("manor/manor.obj"), "{}", 150), 1600, 10);
}

/// A file, and a walker who can climb its stairs.
class PublicLevels : public testing::TestWithParam<std::pair<std::string, std::string>> {};

/// Ten minutes when HEARSAY_LONG_TESTS is set, and otherwise one.
TEST_P(PublicLevels, AThousandAgentsRoamAndNoneLeavesTheMesh) {
    const char* named = std::getenv("HEARSAY_TEST_DATA");
    if (named == nullptr || *named == '\0') GTEST_SKIP() << "HEARSAY_TEST_DATA is not set";
    std::filesystem::path folder = named;
    if (std::filesystem::exists(folder / "data")) folder /= "data";
    const std::string obj = Files().bytes(folder / "meshes" / GetParam().first);
    expect_sound_roaming(roamers_on(obj, GetParam().second, 1000),
                         std::getenv("HEARSAY_LONG_TESTS") == nullptr ? 1200 : 12000, 20);
}

INSTANTIATE_TEST_SUITE_P(Recast, PublicLevels,
                         testing::Values(std::pair{"nav_test.obj", "{climb: 1.6, height: 3.2}"},
                                         std::pair{"dungeon.obj", "{climb: 0.9, height: 2}"}));

/// A yard of 14 m with upright panels. One that starts above the ground is a beam.
struct Panel {
    Aabb2 line;
    float low_m = 0;
};

std::string yard_of(std::span<const Panel> panels) {
    std::string obj = "v 0 0 0\nv 14 0 0\nv 14 14 0\nv 0 14 0\nf 1 2 3 4\n";
    for (const auto& [line, low_m] : panels)
        obj += fmt::format("v {0} {1} {4}\nv {2} {3} {4}\nv {2} {3} 5\nv {0} {1} 5\nf -4 -3 -2 -1\n", line.low.x,
                           line.low.y, line.high.x, line.high.y, low_m);
    return obj;
}

TEST(Levels, NoBodyLeavesTheGroundThatItsSizeAllows) {
    constexpr float tolerance_m = 0.15F;  // The navmesh's outlines are simplified.
    size_t under_beams = 0;
    for (uint64_t seed = 1; seed <= 6; ++seed) {
        TestRandom rng(seed);
        std::vector<Panel> panels;
        for (int count = 0; count < 8; ++count) {
            const Vec2 from{rng.between(1, 9), rng.between(1, 9)};
            const float length_m = rng.between(2, 5);
            panels.push_back({{from, from + (count % 2 == 0 ? Vec2{length_m, 0} : Vec2{0, length_m})},
                              count < 4 ? 0 : rng.between(1, 3)});
        }
        const std::array radii{rng.between(0.15F, 0.4F), rng.between(0.5F, 1)};
        const std::array heights{rng.between(0.5F, 1.5F), rng.between(2, 3.5F)};
        Files files({{"yard.obj", yard_of(panels)},
                     {"world.yaml", fmt::format(R"(format: 1
map: {{file: yard.obj, up: z}}
behaviors: {{roam: {{stroll: {{do: wander}}}}}}
kinds:
  small: {{radius: {}, height: {}, speed: 3, behavior: roam}}
  large:
    {{radius: {}, height: {}, speed: 3, behavior: roam,
     every: {{time: 2s, effects: [{{each: small, within: 3, effects: ['push(other, 3, from: me)', 'push(me, 2, from: other)']}}]}}}}
spawn: [{{kind: small, count: 12}}, {{kind: large, count: 4}}])",
                                                radii[0], heights[0], radii[1], heights[1])}});
        Simulation simulation(load_asset("world.yaml", files), {.seed = seed});
        for (int tick = 0; tick < 300; ++tick) {
            simulation.tick();
            for (const Body& body : simulation.scene().bodies) {
                const size_t size = raw(body.id) <= 12 ? 0 : 1;
                for (const auto& [line, low_m] : panels) {
                    const Vec2 at = body.position.flat();
                    const Vec2 nearest{std::clamp(at.x, line.low.x, line.high.x),
                                       std::clamp(at.y, line.low.y, line.high.y)};
                    if (length(at - nearest) >= radii.at(size) - tolerance_m) continue;
                    ASSERT_GE(low_m, heights.at(size) - tolerance_m) << "seed " << seed << ", tick " << tick;
                    ++under_beams;
                }
            }
        }
    }
    EXPECT_GT(under_beams, 100);
}

}  // namespace
}  // namespace hearsay::store
