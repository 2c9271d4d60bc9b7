#include <numeric>

#include "examples/examples.hpp"
#include "steering/pasture.hpp"
#include "training/evaluation.hpp"
#include "training/scripted_policy.hpp"
#include "training/trainer.hpp"
#include "training/training_samples.hpp"

namespace hearsay::training {
namespace {

using testing::HasSubstr;

const std::string small_pasture = pasture_rules + R"(map: {size: [14, 14]}
spawn:
  - {kind: sheep, count: 8}
  - {kind: plant, count: 8, respawn: 500ms}
)";

Environment ground_of(const std::string& yaml, const std::string& kind = "sheep") {
    Files files(FileContents{{"world.yaml", yaml}});
    return load_environment("world.yaml", files, kind);
}

double score_on_unseen_seeds(const Environment& environment, const SteeringNets& nets) {
    EpisodeStats total;
    for (uint64_t seed = 1; seed <= 10; ++seed)
        total += run_episode(environment, std::make_shared<NetPolicy>(nets), seed, 10);
    return total.score();
}

TEST(Training, AShortRunRaisesEverySkillsRewardAndThenTheScoreInTheWorld) {
    const TrainingConfig config{.threads = 2, .skill_steps = 200, .generations = 12, .pairs = 8, .episode_s = 8};
    const Environment environment = ground_of(small_pasture);
    Training training = train_skills(*environment.learner().rays, config);
    for (const LearningCurve& curve : training.skill_curves) {
        EXPECT_LT(curve.front(), 0);
        EXPECT_GT(curve.back(), 0.4);
    }
    const double with_skills = score_on_unseen_seeds(environment, training.after);
    EXPECT_GT(with_skills, score_on_unseen_seeds(environment, training.before) + 3);
    train_arbiter(training, environment, config, {});
    EXPECT_GT(score_on_unseen_seeds(environment, training.after), with_skills + 2);
}

TEST(Training, TheSeedAloneDecidesTheNets) {
    const Environment environment = ground_of(small_pasture);
    const auto trained = [&](uint64_t seed, int threads) {
        const TrainingConfig config{
            .seed = seed, .threads = threads, .skill_steps = 20, .generations = 2, .pairs = 4, .episode_s = 4};
        Training training = train_skills(*environment.learner().rays, config);
        train_arbiter(training, environment, config, {});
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
    const Environment environment = ground_of(mortal + R"(map: {size: [60, 30]}
spawn:
  - {kind: sheep, at: [25, 5]}
  - {kind: sheep, at: [31, 5], facing: 180}
  - {kind: sheep, at: [5, 12]}
  - {kind: plant, at: [9, 12]}
  - {kind: sheep, at: [5, 25]}
)");
    const EpisodeStats record = run_episode(environment, std::make_shared<NetPolicy>(fixed_nets({1, 0})), 1, 4);
    EXPECT_THAT(record, testing::FieldsAre(testing::DoubleNear(0.2, 1e-6), 1, 2, 1));
    EXPECT_NEAR(record.score(), (1 - 2 * 3 - 10) / 0.2, 1e-3);
}

TEST(Episode, CountsACollisionWithWhatCannotMove) {
    const Environment environment =
        ground_of(replaced(pasture_rules, "food: plant, avoid: sheep", "avoid: rock") + R"(  rock: {}
map: {size: [60, 30]}
spawn: [{kind: sheep, at: [5, 12]}, {kind: rock, at: [9, 12]}]
)");
    EXPECT_EQ(run_episode(environment, std::make_shared<NetPolicy>(fixed_nets({1, 0})), 1, 4).collisions, 1);
}

TEST(SkillRules, TurnTowardFoodAndAwayFromAllElse) {
    const Nearest on_left{1, 40};
    const Nearest on_right{1, -40};
    for (const Skill skill : all_skills) {
        const float toward = skill == Skill::seek ? 0.5F : -0.5F;
        EXPECT_EQ(target_output_of(skill, on_left).miss({0, toward}), 0);
        EXPECT_EQ(target_output_of(skill, on_right).miss({0, -toward}), 0);
        EXPECT_GT(target_output_of(skill, on_left).miss({0, -toward}), 0);
        EXPECT_GT(target_output_of(skill, on_left).miss({-1, toward}), 0);
    }
}

TEST(ScriptedPolicy, ObeysEveryRuleHoweverItIsTuned) {
    const std::vector<float> empty(RayFan({}).size(), infinity);
    for (const Skill skill : all_skills) {
        const SampleGenerator samples(skill, {});
        for (uint64_t seed = 0; seed < 300; ++seed) {
            TestRandom rng(seed);
            std::vector<float> settings(ScriptedPolicy::setting_count, 1);
            std::generate_n(settings.begin(), 2 * skill_rules.size(), [&] { return rng.between(-1, 1); });
            TrainingSample sample;
            samples.draw(RandomKey{seed}, sample);
            const auto row = [&](Skill of) { return std::span<const float>(of == skill ? sample.sectors : empty); };
            const RayInputs ray_inputs{row(Skill::seek), row(Skill::avoid), row(Skill::flee), empty};
            SteeringOutput answer;
            SteeringScratch scratch;
            ScriptedPolicy({}, settings).answer({&ray_inputs, 1}, {&answer, 1}, scratch);
            ASSERT_LT(sample.target_output.rule == nullptr ? 0 : sample.target_output.miss(answer), 1e-6) << seed;
        }
    }
}

TEST(Evaluation, AnIntervalIsAsWideAsTheSpreadOfTheSeedsAndPairsThem) {
    Evaluation evaluation;
    for (int seed = 0; seed < 100; ++seed)
        for (size_t variant = 0; variant < evaluation.records.size(); ++variant)
            evaluation.records[variant].push_back(
                {.minutes = 1, .meals = 10.0 * (seed % 2) + static_cast<double>(variant)});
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
    for (const auto& sides : evaluate_skills(nets, 8000))
        for (const ComplianceCount& side : sides)
            worst = std::min(worst, side.asked < 100 ? 0 : 1.0 * side.obeyed / side.asked);
    return worst;
}

TEST(Arena, ItsNetsObeyEachRuleOnBothSidesNineTimesInTen) {
    for (const char* kind : {"prey", "wolf"}) {
        Files files(example_contents());
        const SteeringNets nets = read_net_file(load_environment(example_root("arena"), files, kind).learner(), files);
        EXPECT_GE(worst_obedience(nets), 0.9) << kind;
        EXPECT_LT(worst_obedience(untrained_nets(nets.rays, RandomKey{1})), 0.1);
    }
}

}  // namespace
}  // namespace hearsay::training
