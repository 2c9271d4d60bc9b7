#include "sim/phases/phases.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string watchers = R"(
map: {size: [400, 400]}
behaviors:
  roam: {about: {do: wander}}
  keep_watch: {scan: {do: idle, sight: {range: 90}}}
kinds:
  mole: {speed: 1, sight: {range: 10, angle: 200}, behavior: roam}
  lookout: {extends: mole, behavior: keep_watch}
  hawk: {extends: mole, sight: {range: 45}}
  eagle: {extends: mole, sight: {range: 2000}}
spawn:
  - {kind: mole, count: 1500}
)";

/// Returns how many entities were tested.
size_t compare_witnesses(const std::string& others) {
    TestWorld world(watchers + others);
    world.run(0.5);
    const SimState& state = world.state();
    const WitnessFinder witnesses = witness_finder_of(state);
    TestRandom rng(3);
    std::vector<uint32_t> near;
    size_t tested = 0;
    for (int event = 0; event < 100; ++event) {
        const Vec2 position{rng.between(0, 400), rng.between(0, 400)};
        const float noise_m = event % 4 == 0 ? 15 : 0;
        std::map<Slot, bool> expected;
        for (Slot slot = 0; slot < world.scene().bodies.size(); ++slot) {
            const Body& body = world.scene().bodies[slot];
            const bool saw = has_in_sight(world.terrain(), body, state.view_cones[slot], Position::on_tiles(position));
            if (saw || distance_squared(body.position.flat(), position) <= square(noise_m)) expected[slot] = saw;
        }
        std::map<Slot, bool> found;
        tested += witnesses.for_each(Position::on_tiles(position), noise_m, near,
                                     [&](Slot slot, bool saw) { found[slot] = saw; });
        EXPECT_EQ(found, expected) << position;
    }
    return tested;
}

TEST(Witnesses, AreThoseThatBruteForceFindsAndALongSightWidensNobodyElsesSearch) {
    EXPECT_LT(compare_witnesses(""), 100 * 6);
    EXPECT_LT(
        compare_witnesses("  - {kind: eagle, count: 2}\n  - {kind: hawk, count: 20}\n  - {kind: lookout, count: 9}"),
        100 * 11);
}

}  // namespace
}  // namespace hearsay
