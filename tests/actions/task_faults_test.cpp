// A busy inn, to which everything happens at random.
#include "actions/task_board_checks.hpp"

namespace hearsay {
namespace {

const std::string inn_yaml = R"(
map: {size: [24, 16]}
stats: {life: {}, willing: {}}
tasks:
  dine: {role: guest, duration: 1s, then: clear}
  clear: {role: worker, steps: [{duration: 200ms}, {at: sink, duration: 200ms}], then: dine}
  lounge: {role: guest, duration: 300ms, then: lounge}
  tidy: {role: worker, type: return, items: mug}
behaviors:
  busy:
    chase: {do: work, target: mug, if: me.willing, weight: 2}
    job: {do: work, if: me.willing}
    slack: {do: wander, weight: 0.1}
  pilfer:
    grab: {do: take, target: mug, if: not carrying(mug), weight: 2, cooldown: 3s}
    ditch: {do: drop, if: carrying(mug) and random() < 0.1, weight: 2}
    roam: {do: wander}
kinds:
  person: {speed: 6, stats: {life: 1, willing: 1}, dies_when: me.life <= 0, sight: {range: 8}, behavior: busy}
  guest: {extends: person}
  worker: {extends: person}
  raccoon: {extends: person, speed: 3, behavior: pilfer}
  mug: {known: at_start, portable: true}
  sink: {known: common}
  chair: {}
  table:
    tasks: [dine]
    spots:
      - {role: guest, at: [-1, 0], prop: chair, prop_at: [-0.5, 0], prepare: 300ms}
      - {role: guest, at: [1, 0], prop: chair, prop_at: [0.5, 0]} # second
      - {role: worker, at: [0, 1]}
spawn:
  - {kind: table, count: 5, area: [3, 3, 21, 13], facing: 30, respawn: 1s}
  - {kind: sink, count: 2, respawn: 1s}
  - {kind: mug, count: 4, respawn: 1s}
  - {kind: guest, count: 8, respawn: 1s}
  - {kind: worker, count: 5, respawn: 1s}
  - {kind: raccoon, count: 2, respawn: 1s}
)";

/// The inn with some of its rules changed.
std::string inn_variant(TestRandom& rng) {
    std::string yaml = inn_yaml;
    for (const auto& [from, to] : std::initializer_list<std::pair<std::string, std::string>>{
             {"- {role: guest, at: [1, 0]", "# {role: guest, at: [1, 0]"},
             {"prop_at: [-0.5, 0]", "prop_at: [0, -1]"},
             {"tasks: [dine]", "tasks: [lounge, dine]"},
             {"1s, then: clear", "2s, then: dine"},
             {"{duration: 200ms}, {at", "{at"},
             {"clear", "wipe"},
             {"tidy", "fetch"},
             {"chair", "stool"},
             {"sink: {known: common}", "sink: {known: common, tasks: [lounge], spots: [{role: guest}]}"},
             {"tasks:\n", "tasks:\n  first: {role: raccoon}\n"}})
        if (rng.below(4) == 0) yaml = replaced(yaml, from, to);
    return yaml;
}

void befall(TestWorld& world, TestRandom& rng) {
    const std::vector<Body> living = world.living();
    const Body& body = living[rng.below(static_cast<int>(living.size()))];
    const Kind& kind = world.rules().kinds[body.kind];
    const int fault = rng.below(12);
    if (fault == 0) world.load(inn_variant(rng));
    if (fault == 0 || kind.is_prop) return;
    if (fault == 1) world.apply(command::Remove{body.id});
    if (fault == 2) world.apply(command::SetStats{body.id, {{"life", 0}}});
    if (fault == 3) world.apply(command::Order{.entity = body.id, .action = "move", .to = Position{12, 8}});
    if (fault == 4) world.apply(command::Order{.entity = body.id, .action = "work"});
    if (fault == 5) world.apply(command::Step{body.id, {1, 0}});
    if (fault == 6)
        world.apply(command::ApplyEffects{{"teleport(me, " + std::to_string(3 + rng.below(18)) + ", 8)"}, body.id});
    if (fault > 6) world.apply(command::SetStats{body.id, {{"willing", fault == 7 ? 0.F : 1.F}}});
}

TEST(TaskFaults, ReservationsChainsItemsAndPropsAreAccountedForAtEveryTick) {
    uint64_t tasks_done = 0;
    uint64_t items_taken = 0;
    for (uint64_t seed = 1; seed <= 6; ++seed) {
        TestWorld world(inn_yaml, {.seed = seed});
        TestRandom rng(seed);
        for (int tick = 0; tick < 700; ++tick) {
            if (rng.below(2) == 0) befall(world, rng);
            world.tick();
            ASSERT_EQ(task_checks::first_fault(world.state().world), "") << "seed " << seed << ", tick " << tick;
        }
        tasks_done += world.done("work");
        items_taken += world.done("take");

        for (const Body& body : world.living())
            if (world.rules().kinds[body.kind].is_agent)
                world.apply(command::Order{.entity = body.id, .action = "idle"});
        world.load(replaced(world.yaml(), "if: me.willing", "if: me.willing > 9"));
        world.run(1);
        EXPECT_THAT(world.state().world.tasks.sliding, testing::IsEmpty());
        EXPECT_EQ(task_checks::first_fault(world.state().world), "");
    }
    EXPECT_GT(tasks_done, 100U);
    EXPECT_GT(items_taken, 20U);
}

TEST(TaskFaults, NeitherThreadsNorAReloadOfTheSameFilesChangeTheOutcome) {
    const std::string crowded = replaced(
        replaced(replaced(inn_yaml, "count: 5", "count: 150"), "count: 8", "count: 400"), "[24, 16]", "[60, 40]");
    const auto hash_with = [&](int threads, bool reloads) {
        TestWorld world(replaced(crowded, "21, 13]", "57, 37]"), {.threads = threads});
        for (int second = 0; second < 4; ++second) {
            world.run(1);
            if (reloads) world.load(world.yaml());
        }
        return world.state_hash();
    };
    const uint64_t plain = hash_with(1, false);
    EXPECT_EQ(hash_with(2, true), plain);
    EXPECT_EQ(hash_with(8, false), plain);
}

}  // namespace
}  // namespace hearsay
