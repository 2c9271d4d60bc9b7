// A world that shows each Problem, and shows no other.
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// Runs an `imp` with these options for ten seconds, and lists its problems.
std::vector<std::string> problems_with(const std::string& options) {
    TestWorld world(R"(
map: {size: [30, 9]}
stats: {life: {}}
actions: {lay: {cooldown: 1s, effects: [spawn(rock)]}}
behaviors: {life: {)" + options +
                        R"(}}
kinds:
  imp: {speed: 2, stats: {life: 0}, sight: {range: 9}, behavior: life}
  rock: {}
spawn: [{kind: imp, at: [5, 5]}, {kind: rock, at: [5.5, 5]}]
)",
                    {}, {.entities = 4});
    world.run(10);
    std::vector<std::string> found;
    for (const auto& [problem_key, seen] : world.counters().problems)
        found.push_back(std::string(problem_names.at(raw(problem_key.problem))) + " " + problem_key.kind + " " +
                        problem_key.option);
    return found;
}

using testing::ElementsAre;

TEST(Problems, ASoundWorldHasNone) {
    EXPECT_THAT(problems_with("go: {do: move, to: 'point(9, 5)'}, rest: {do: idle, weight: 0.1}"), ElementsAre());
}

TEST(Problems, GoingBackAndForthIsDitheringAndShowsAsJitter) {
    EXPECT_THAT(problems_with("east: {do: move, to: 'point(29, 5)', if: me.x < 6}, "
                              "west: {do: move, to: 'point(1, 5)', if: me.x >= 6}"),
                ElementsAre("dithering imp life.east", "jitter imp life.east"));
}

TEST(Problems, WalkingWithoutGettingAnywhereIsStuck) {
    TestWorld world(R"(
map: {size: [30, 9]}
behaviors: {life: {go: {do: move, to: 'point(29, 5)'}, rest: {do: idle, weight: 0.1}}, snare: {pull: {do: drag, target: imp}}}
actions: {drag: {range: 9, effects: ['teleport(target, 5, 5)']}}
kinds:
  imp: {speed: 1, behavior: life}
  trap: {sight: {range: 9, angle: 360}, behavior: snare}
spawn: [{kind: imp, at: [5, 5]}, {kind: trap, at: [5, 8]}]
)");
    world.run(7);
    EXPECT_EQ((world.counters().problems[{Problem::stuck, "imp", "life.go"}].last_agent), 1);
}

TEST(Problems, AnActionThatNeverWorksIsFailing) {
    EXPECT_THAT(problems_with("lift: {do: take, target: rock}"), ElementsAre("failing imp life.lift"));
}

TEST(Problems, AnAgentWithNoOptionInHasNothingToDo) {
    EXPECT_THAT(problems_with("rest: {do: idle, if: me.life}"), ElementsAre("nothing_to_do imp "));
}

TEST(Problems, AnInputOfZeroOverZeroIsNotANumber) {
    EXPECT_THAT(problems_with("odd: {do: idle, consider: [{input: me.life / me.life}]}, rest: {do: idle, weight: 0.1}"),
                ElementsAre("not_a_number imp life.odd"));
}

TEST(Problems, BreedingPastTheLimitIsCounted) {
    EXPECT_THAT(problems_with("breed: {do: lay}, rest: {do: idle, weight: 0.1}"),
                ElementsAre("spawn_over_limit rock "));
}

}  // namespace
}  // namespace hearsay
