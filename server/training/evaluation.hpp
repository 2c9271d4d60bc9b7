#pragma once

#include <string_view>

#include "training/evolution.hpp"
#include "training/skills.hpp"

namespace hearsay::training {

enum class PolicyVariant : uint8_t { untrained, seek, avoid, flee, without_avoid, without_flee, plain_code, combined };
constexpr std::array<std::string_view, 8> variant_names = {"untrained nets", "seek alone",    "avoid alone",
                                                           "flee alone",     "all but avoid", "all but flee",
                                                           "plain code",     "all four nets"};

/// A statistic over all seeds, with its 95% confidence interval. Not finite if it divides by a count of zero.
struct Estimate {
    double value = 0, low = 0, high = 0;
};

struct Evaluation {
    RuleCompliance compliance{};
    std::array<std::vector<EpisodeStats>, variant_names.size()> records;  ///< By policy variant, then by seed.

    /// Each policy variant's records, summed over a sample of seeds.
    struct Totals {
        std::array<EpisodeStats, variant_names.size()> all;
        const EpisodeStats& operator[](PolicyVariant variant) const { return all[raw(variant)]; }
    };

    /// Paired bootstrap: recomputes `figure` over many resamples of the seeds, the same for every policy variant.
    Estimate estimate(const std::function<double(const Totals&)>& figure) const;
};

struct EvaluationConfig {
    int seeds = 30;
    double episode_s = 120;
};

/// Tunes the scripted baseline policy as the arbiter is trained: same method, same seeds, same number of episodes.
std::shared_ptr<const SteeringPolicy> tune_plain_code(const Environment& environment, const TrainingConfig& config,
                                                      const OnGeneration& on_generation);

/// Runs every policy variant (baselines and ablations) on held-out seeds.
Evaluation evaluate_nets(const Environment& environment, const SteeringNets& nets,
                         const std::shared_ptr<const SteeringPolicy>& plain_code, const EvaluationConfig& trials,
                         int threads);

}  // namespace hearsay::training
