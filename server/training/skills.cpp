#include "training/skills.hpp"

#include <algorithm>
#include <numeric>

#include "training/training_samples.hpp"

namespace hearsay::training {
namespace {

constexpr int batches_a_step = 24, pairs_per_sample = 4;

enum class Stream : uint8_t { learning, examining };

float reward_for(const TargetOutput& target_output, SteeringOutput answer) {
    const float miss = target_output.miss(answer);
    // When no rule applies, penalize any output, so that the skill does not disturb the others.
    const float idle_penalty = target_output.rule == nullptr ? (std::abs(answer.speed) + std::abs(answer.turn)) / 2 : 0;
    return (miss == 0 ? 1 : -miss) - idle_penalty;
}

/// One batch of samples, with the forward and backward pass of a skill's net.
class SkillBatch {
public:
    SkillBatch(Skill skill, const SteeringNets& nets)
        : net_(nets.skills[raw(skill)]),
          range_m_(nets.rays.range_m),
          source_(skill, nets.rays),
          inputs_(net_.inputs),
          hidden_(net_.hidden) {}

    void pose(RandomKey key) {
        for (size_t lane = 0; lane < batch_size; ++lane) {
            source_.draw(key.with(lane), samples_[lane]);
            encode_for_skill(samples_[lane].sectors, range_m_, lane, inputs_);
        }
        run_mlp(net_, inputs_, hidden_, outputs_);
    }

    const TrainingSample& sample(size_t lane) const { return samples_[lane]; }
    SteeringOutput answer(size_t lane) const { return {outputs_[0][lane], outputs_[1][lane]}; }

    /// Antithetic sampling: tries pairs of outputs on opposite sides of the net's own, each the other's baseline. Adds
    /// the gradient of the expected reward, lane by lane, and returns the mean reward of the net's own outputs.
    float explore(RandomKey key, float noise, std::span<Batched> gradient) const {
        std::array<Batched, 2> pull{};
        float total = 0;
        for (size_t lane = 0; lane < batch_size; ++lane) {
            const SteeringOutput own = answer(lane);
            total += reward_for(samples_[lane].target_output, own);
            for (int pair = 0; pair < pairs_per_sample; ++pair) {
                const Vec2 aside =
                    Vec2{gaussian_noise(key.with(lane, pair, 0)), gaussian_noise(key.with(lane, pair, 1))} * noise;
                const float one = reward_for(samples_[lane].target_output, {own.speed + aside.x, own.turn + aside.y});
                const float other = reward_for(samples_[lane].target_output, {own.speed - aside.x, own.turn - aside.y});
                pull[0][lane] += (one - other) * aside.x / square(noise);
                pull[1][lane] += (one - other) * aside.y / square(noise);
            }
        }
        propagate_back(pull, gradient);
        return total / batch_size;
    }

private:
    /// `gradient` is one unit's: its bias, then its weights.
    static void add_unit(const Batched pull, std::span<const Batched> inputs, std::span<Batched> gradient) {
        for (size_t lane = 0; lane < batch_size; ++lane) gradient[0][lane] += pull[lane];
        for (size_t input = 0; input < inputs.size(); ++input) {
            const Batched value = inputs[input];
            for (size_t lane = 0; lane < batch_size; ++lane) gradient[1 + input][lane] += pull[lane] * value[lane];
        }
    }

    void propagate_back(const std::array<Batched, 2>& pull, std::span<Batched> gradient) const {
        const size_t speed_at = net_.output_layer();
        const size_t turn_at = speed_at + 1 + net_.hidden;
        add_unit(pull[0], hidden_, gradient.subspan(speed_at));
        add_unit(pull[1], hidden_, gradient.subspan(turn_at));
        for (size_t unit = 0; unit < net_.hidden; ++unit) {
            const Vec2 onward{net_.weights[speed_at + 1 + unit], net_.weights[turn_at + 1 + unit]};
            Batched back;
            for (size_t lane = 0; lane < batch_size; ++lane)
                back[lane] = dot(onward, {pull[0][lane], pull[1][lane]}) * square(1 - std::abs(hidden_[unit][lane]));
            add_unit(back, inputs_, gradient.subspan(unit * (1 + net_.inputs)));
        }
    }

    const Mlp& net_;
    float range_m_;
    SampleGenerator source_;
    std::array<TrainingSample, batch_size> samples_;
    std::vector<Batched> inputs_, hidden_;
    std::array<Batched, 2> outputs_{};
};

void randomise(Mlp& net, float output_spread, RandomKey key) {
    for (size_t i = 0; i < net.weights.size(); ++i)
        net.weights[i] = gaussian_noise(key.with(i)) * (i < net.output_layer() ? 0.4F : output_spread);
}

}  // namespace

SteeringNets untrained_nets(const Rays& rays, RandomKey key) {
    SteeringNets nets(rays);
    for (const Skill skill : all_skills) randomise(nets.skills[raw(skill)], 0.1F, key.with(skill));
    randomise(nets.arbiter, 0, key.with(all_skills.size()));
    return nets;
}

LearningCurve learn_skill(Skill skill, SteeringNets& nets, int steps, RandomKey key) {
    std::vector<float>& weights = nets.skills[raw(skill)].weights;
    SkillBatch skill_batch(skill, nets);
    Adam adam(weights.size());
    std::vector<Batched> by_lane;
    std::vector<float> gradient(weights.size());
    LearningCurve curve;
    for (int step = 0; step < steps; ++step) {
        by_lane.assign(weights.size(), {});
        float reward = 0;
        for (int batch = 0; batch < batches_a_step; ++batch) {
            const RandomKey own = key.with(Stream::learning, skill, step, batch);
            skill_batch.pose(own.with(0));
            reward += skill_batch.explore(own.with(1), lerp_by_step(0.35F, 0.08F, step, steps), by_lane);
        }
        for (size_t i = 0; i < weights.size(); ++i)
            gradient[i] = std::accumulate(by_lane[i].begin(), by_lane[i].end(), 0.F);
        adam.ascend(weights, gradient, lerp_by_step(0.02F, 0.0005F, step, steps));
        curve.push_back(reward / batches_a_step);
    }
    return curve;
}

RuleCompliance evaluate_skills(const SteeringNets& nets, int count) {
    RuleCompliance compliance{};
    for (const Skill skill : all_skills) {
        SkillBatch skill_batch(skill, nets);
        for (int first = 0; first < count; first += batch_size) {
            skill_batch.pose(RandomKey{0}.with(Stream::examining, skill, first));
            for (size_t lane = 0; lane < batch_size; ++lane) {
                const TrainingSample& sample = skill_batch.sample(lane);
                if (sample.target_output.rule == nullptr) continue;
                const SteeringOutput answer = skill_batch.answer(lane);
                const SteeringOutput felt{std::clamp(answer.speed, -1.F, 1.F), std::clamp(answer.turn, -1.F, 1.F)};
                ComplianceCount& rule_count =
                    compliance[sample.target_output.rule - skill_rules.data()][sample.on_left ? 0 : 1];
                ++rule_count.asked;
                rule_count.obeyed += sample.target_output.miss(felt) == 0 ? 1 : 0;
            }
        }
    }
    return compliance;
}

}  // namespace hearsay::training
