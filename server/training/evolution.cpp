#include "training/evolution.hpp"

#include <numeric>

#include "sim/scheduling/job_system.hpp"

namespace hearsay::training {
namespace {

constexpr float mutation = 0.15F;

float change_to(size_t parameter, size_t pair, RandomKey generation) {
    return gaussian_noise(generation.with(pair, parameter));
}

/// Normalized by the spread of the scores, so that one learning rate suits any world.
std::vector<float> gradient_from(std::span<const float> scores, size_t size, RandomKey generation) {
    const auto lead_of = [&](size_t pair) { return scores[2 * pair] - scores[2 * pair + 1]; };
    float squares = 1e-12F;
    for (size_t pair = 0; pair < scores.size() / 2; ++pair) squares += square(lead_of(pair));
    std::vector<float> gradient(size);
    for (size_t pair = 0; pair < scores.size() / 2; ++pair)
        for (size_t i = 0; i < size; ++i)
            gradient[i] += lead_of(pair) / std::sqrt(squares) * change_to(i, pair, generation);
    return gradient;
}

}  // namespace

LearningCurve evolve(std::span<float> parameters, const PolicyMaker& make_policy, const Environment& environment,
                     const TrainingConfig& config, const OnGeneration& on_generation) {
    const JobSystem jobs(config.threads);
    Adam adam(parameters.size());
    std::vector<float> scores(2 * static_cast<size_t>(config.pairs));
    LearningCurve curve;
    for (int generation = 0; generation < config.generations; ++generation) {
        const RandomKey key = RandomKey{config.seed}.with(generation);
        jobs.for_ranges(scores.size(), 1, [&](size_t first, size_t last, size_t /*worker*/) {
            for (size_t trial = first; trial < last; ++trial) {
                std::vector<float> changed(parameters.begin(), parameters.end());
                for (size_t i = 0; i < changed.size(); ++i)
                    changed[i] += (trial % 2 == 0 ? mutation : -mutation) * change_to(i, trial / 2, key);
                const uint64_t seed = key.with(trial / 2).bits() | first_training_seed;
                scores[trial] =
                    static_cast<float>(run_episode(environment, make_policy(changed), seed, config.episode_s).score());
            }
        });
        adam.ascend(parameters, gradient_from(scores, parameters.size(), key),
                    lerp_by_step(0.06F, 0.01F, generation, config.generations));
        curve.push_back(std::accumulate(scores.begin(), scores.end(), 0.F) / static_cast<float>(scores.size()));
        if (on_generation) on_generation(generation + 1, curve.back());
    }
    return curve;
}

}  // namespace hearsay::training
