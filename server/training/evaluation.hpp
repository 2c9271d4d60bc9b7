#pragma once

#include <string_view>

#include "training/evolution.hpp"
#include "training/skills.hpp"

namespace hearsay::training {

enum class PolicyVariant : uint8_t { untrained, seek, avoid, flee, without_avoid, without_flee, plain_code, combined };
constexpr std::array<std::string_view, 8> variant_names = {"untrained nets", "seek alone",    "avoid alone",
                                                           "flee alone",     "all but avoid", "all but flee",
                                                           "plain code",     "all four nets"};

/// A figure from all the seeds together, with its 95% confidence interval. Not finite when it divides by no events.
struct Estimate {
    double value = 0, low = 0, high = 0;
};

struct Evaluation {
    RuleCompliance compliance{};
    std::array<std::vector<EpisodeStats>, variant_names.size()> records;  ///< For each contender, one for each seed.

    /// The sum of each contender's records over some choice of seeds.
    struct Totals {
        std::array<EpisodeStats, variant_names.size()> all;
        const EpisodeStats& operator[](PolicyVariant variant) const { return all[raw(variant)]; }
    };

    /// By the bootstrap: the figure is worked out again for many draws of the seeds, the same for every contender.
    Estimate estimate(const std::function<double(const Totals&)>& figure) const;
};

struct EvaluationConfig {
    int seeds = 30;
    double episode_s = 120;
};

/// Tunes the plain code as the arbiter is trained: by the same method, on the same seeds and as many episodes.
std::shared_ptr<const SteeringPolicy> tune_plain_code(const Environment& environment, const TrainingConfig& config,
                                                      const OnGeneration& on_generation);

/// Runs every contender on seeds that nothing has learned from.
Evaluation evaluate_nets(const Environment& environment, const SteeringNets& nets,
                         const std::shared_ptr<const SteeringPolicy>& plain_code, const EvaluationConfig& trials,
                         int threads);

}  // namespace hearsay::training
