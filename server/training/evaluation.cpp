#include "training/evaluation.hpp"

#include <algorithm>

#include "sim/scheduling/job_system.hpp"
#include "training/scripted_policy.hpp"

namespace hearsay::training {
namespace {

constexpr int evaluation_samples = 40'000;
constexpr size_t bootstrap_draws = 2000;

void silence(Mlp& net) { std::ranges::fill(net.weights, 0.F); }

SteeringNets nets_of(PolicyVariant variant, SteeringNets nets, uint64_t seed) {
    if (variant == PolicyVariant::untrained) return untrained_nets(nets.rays, RandomKey{seed});
    if (variant == PolicyVariant::without_avoid) silence(nets.skills[raw(Skill::avoid)]);
    if (variant == PolicyVariant::without_flee) silence(nets.skills[raw(Skill::flee)]);
    if (variant >= PolicyVariant::seek && variant <= PolicyVariant::flee) {
        silence(nets.arbiter);
        for (const Skill skill : all_skills)
            if (raw(skill) != raw(variant) - raw(PolicyVariant::seek)) silence(nets.skills[raw(skill)]);
    }
    return nets;
}

}  // namespace

Estimate Evaluation::estimate(const std::function<double(const Totals&)>& figure) const {
    const auto seeds = static_cast<uint32_t>(records[0].size());
    const auto figure_over = [&](const auto& pick) {
        Totals totals;
        for (uint32_t draw = 0; draw < seeds; ++draw)
            for (size_t variant = 0; variant < records.size(); ++variant)
                totals.all[variant] += records[variant][pick(draw)];
        return figure(totals);
    };
    const double value = figure_over([](uint32_t draw) { return draw; });
    std::vector<double> redrawn;
    redrawn.reserve(bootstrap_draws);
    for (size_t round = 0; round < bootstrap_draws; ++round)
        redrawn.push_back(figure_over([&](uint32_t draw) { return RandomKey{round}.with(draw).below(seeds); }));
    std::erase_if(redrawn, [](double one) { return std::isnan(one); });
    if (redrawn.empty()) return {value, value, value};
    std::ranges::sort(redrawn);
    const size_t tail = redrawn.size() / 40;
    return {value, redrawn[tail], redrawn[redrawn.size() - 1 - tail]};
}

std::shared_ptr<const SteeringPolicy> tune_plain_code(const Environment& environment, const TrainingConfig& config,
                                                      const OnGeneration& on_generation) {
    const auto with_settings = [&](std::span<const float> settings) {
        return std::make_shared<ScriptedPolicy>(*environment.learner().rays, settings);
    };
    std::vector<float> settings(ScriptedPolicy::setting_count);
    evolve(settings, with_settings, environment, config, on_generation);
    return with_settings(settings);
}

Evaluation evaluate_nets(const Environment& environment, const SteeringNets& nets,
                         const std::shared_ptr<const SteeringPolicy>& plain_code, const EvaluationConfig& trials,
                         int threads) {
    Evaluation evaluation{evaluate_skills(nets, evaluation_samples)};
    constexpr size_t variant_count = variant_names.size();
    evaluation.records.fill(std::vector<EpisodeStats>(trials.seeds));
    JobSystem(threads).for_ranges(variant_count * trials.seeds, 1, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t trial = first; trial < last; ++trial) {
            const auto variant = static_cast<PolicyVariant>(trial % variant_count);
            const uint64_t seed = 1 + trial / variant_count;
            const std::shared_ptr<const SteeringPolicy> policy =
                variant == PolicyVariant::plain_code ? plain_code
                                                     : std::make_shared<NetPolicy>(nets_of(variant, nets, seed));
            evaluation.records[raw(variant)][seed - 1] = run_episode(environment, policy, seed, trials.episode_s);
        }
    });
    return evaluation;
}

}  // namespace hearsay::training
