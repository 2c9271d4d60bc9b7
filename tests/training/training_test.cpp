#include <numeric>

#include "steering/pasture.hpp"
#include "training/drills.hpp"
#include "training/evaluation.hpp"
#include "training/plain_pilot.hpp"
#include "training/trainer.hpp"
#include "worlds/examples.hpp"

namespace hearsay::training {
namespace {

using testing::HasSubstr;

const std::string small_pasture = pasture_rules + R"(map: {size: [14, 14]}
spawn:
  - {kind: sheep, count: 8}
  - {kind: plant, count: 8, respawn: 500ms}
)";

Ground ground_of(const std::string& yaml, const std::string& kind = "sheep") {
    Files files(FileContents{{"world.yaml", yaml}});
    return load_ground("world.yaml", files, kind);
}

double score_on_unseen_seeds(const Ground& ground, const SteeringNets& nets) {
    Record total;
    for (uint64_t seed = 1; seed <= 10; ++seed)
        total += run_episode(ground, std::make_shared<NetPolicy>(nets), seed, 10);
    return total.score();
}

TEST(Training, AShortRunRaisesEverySkillsRewardAndThenTheScoreInTheWorld) {
    const Plan plan{.threads = 2, .skill_steps = 200, .generations = 12, .pairs = 8, .episode_s = 8};
    const Ground ground = ground_of(small_pasture);
    Training training = train_skills(*ground.learner().rays, plan);
    for (const Curve& curve : training.skill_curves) {
        EXPECT_LT(curve.front(), 0);
        EXPECT_GT(curve.back(), 0.4);
    }
    const double with_skills = score_on_unseen_seeds(ground, training.after);
    EXPECT_GT(with_skills, score_on_unseen_seeds(ground, training.before) + 3);
    train_arbiter(training, ground, plan, {});
    EXPECT_GT(score_on_unseen_seeds(ground, training.after), with_skills + 2);
}

TEST(Training, TheSeedAloneDecidesTheNets) {
    const Ground ground = ground_of(small_pasture);
    const auto trained = [&](uint64_t seed, int threads) {
        const Plan plan{
            .seed = seed, .threads = threads, .skill_steps = 20, .generations = 2, .pairs = 4, .episode_s = 4};
        Training training = train_skills(*ground.learner().rays, plan);
        train_arbiter(training, ground, plan, {});
        EXPECT_NE(training.after.arbiter, training.before.arbiter);
        return digest_of(training.after);
    };
    const uint64_t alone = trained(1, 1);
    EXPECT_EQ(trained(1, 5), alone);
    EXPECT_NE(trained(2, 1), alone);
}

TEST(Training, RefusesAKindThatCouldLearnNothing) {
    EXPECT_THAT(refusal_of([] { ground_of(small_pasture, "Sheep"); }), HasSubstr("did you mean 'sheep'"));
    EXPECT_THAT(refusal_of([] { ground_of(small_pasture, "wolf"); }), HasSubstr("needs 'rays'"));
    EXPECT_THAT(refusal_of([] { ground_of(replaced(small_pasture, "kind: sheep", "kind: wolf")); }),
                HasSubstr("spawns no 'sheep'"));
    EXPECT_THAT(refusal_of([] { ground_of(replaced(small_pasture, "do: steer", "do: idle")); }),
                HasSubstr("'do: steer'"));
}

TEST(Episode, CountsEachMealCollisionAndDeathOnce) {
    const std::string mortal = replaced(pasture_rules, "    speed: 3\n", "    speed: 3\n    dies_when: me.y > 20\n");
    const Ground ground = ground_of(mortal + R"(map: {size: [60, 30]}
spawn:
  - {kind: sheep, at: [25, 5]}
  - {kind: sheep, at: [31, 5], facing: 180}
  - {kind: sheep, at: [5, 12]}
  - {kind: plant, at: [9, 12]}
  - {kind: sheep, at: [5, 25]}
)");
    const Record record = run_episode(ground, std::make_shared<NetPolicy>(fixed_nets({1, 0})), 1, 4);
    EXPECT_THAT(record, testing::FieldsAre(testing::DoubleNear(0.2, 1e-6), 1, 2, 1));
    EXPECT_NEAR(record.score(), (1 - 2 * 3 - 10) / 0.2, 1e-3);
}

TEST(Episode, CountsACollisionWithWhatCannotMove) {
    const Ground ground = ground_of(replaced(pasture_rules, "food: plant, avoid: sheep", "avoid: rock") + R"(  rock: {}
map: {size: [60, 30]}
spawn: [{kind: sheep, at: [5, 12]}, {kind: rock, at: [9, 12]}]
)");
    EXPECT_EQ(run_episode(ground, std::make_shared<NetPolicy>(fixed_nets({1, 0})), 1, 4).collisions, 1);
}

TEST(SkillRules, TurnTowardFoodAndAwayFromAllElse) {
    const Nearest on_left{1, 40};
    const Nearest on_right{1, -40};
    for (const Skill skill : all_skills) {
        const float toward = skill == Skill::seek ? 0.5F : -0.5F;
        EXPECT_EQ(demand_of(skill, on_left).miss({0, toward}), 0);
        EXPECT_EQ(demand_of(skill, on_right).miss({0, -toward}), 0);
        EXPECT_GT(demand_of(skill, on_left).miss({0, -toward}), 0);
        EXPECT_GT(demand_of(skill, on_left).miss({-1, toward}), 0);
    }
}

TEST(PlainPilot, ObeysEveryRuleHoweverItIsTuned) {
    const std::vector<float> empty(RayFan({}).size(), infinity);
    for (const Skill skill : all_skills) {
        const Drills drills(skill, {});
        for (uint64_t seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            std::vector<float> settings(PlainPilot::setting_count, 1);
            std::generate_n(settings.begin(), 2 * skill_rules.size(), [&] { return dice.between(-1, 1); });
            Drill drill;
            drills.draw(RandomKey{seed}, drill);
            const auto row = [&](Skill of) { return std::span<const float>(of == skill ? drill.sectors : empty); };
            const RayInputs ray_inputs{row(Skill::seek), row(Skill::avoid), row(Skill::flee), empty};
            SteeringOutput answer;
            PlainPilot({}, settings).answer({&ray_inputs, 1}, {&answer, 1});
            ASSERT_LT(drill.demand.rule == nullptr ? 0 : drill.demand.miss(answer), 1e-6) << seed;
        }
    }
}

TEST(Evaluation, AnIntervalIsAsWideAsTheSpreadOfTheSeedsAndPairsThem) {
    Evaluation evaluation;
    for (int seed = 0; seed < 100; ++seed)
        for (size_t contender = 0; contender < evaluation.records.size(); ++contender)
            evaluation.records[contender].push_back(
                {.minutes = 1, .meals = 10.0 * (seed % 2) + static_cast<double>(contender)});
    const Estimate mean = evaluation.estimate([](const auto& totals) { return totals.all[0].score(); });
    EXPECT_DOUBLE_EQ(mean.value, 5);
    EXPECT_NEAR(mean.low, 5 - 1.96 * 0.5, 0.15);
    EXPECT_NEAR(mean.high, 5 + 1.96 * 0.5, 0.15);
    const Estimate lead =
        evaluation.estimate([](const auto& totals) { return totals.all[1].score() - totals.all[0].score(); });
    EXPECT_NEAR(lead.low, 1, 1e-9);
    EXPECT_NEAR(lead.high, 1, 1e-9);
}

double worst_obedience(const SteeringNets& nets) {
    double worst = 1;
    for (const auto& sides : examine_skills(nets, 8000))
        for (const Obeyed& side : sides) worst = std::min(worst, side.asked < 100 ? 0 : 1.0 * side.obeyed / side.asked);
    return worst;
}

TEST(Arena, ItsNetsObeyEachRuleOnBothSidesNineTimesInTen) {
    for (const char* kind : {"prey", "wolf"}) {
        Files files(example_contents());
        const SteeringNets nets = read_net_file(load_ground(example_root("arena"), files, kind).learner(), files);
        EXPECT_GE(worst_obedience(nets), 0.9) << kind;
        EXPECT_LT(worst_obedience(untrained_nets(nets.rays, RandomKey{1})), 0.1);
    }
}

}  // namespace
}  // namespace hearsay::training
