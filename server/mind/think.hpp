#pragma once

#include <optional>

#include "mind/mind.hpp"
#include "model/intent.hpp"
#include "model/problem_report.hpp"

namespace hearsay {

struct Decision {
    explicit Decision(const Intent& chosen) : intent(chosen) {}

    Intent intent;
    std::optional<Intent> secondary;
    Tick think_again_by = never;  ///< When the first `timeout` on the stack runs out.
};

/// The first half of a think: records what is in sight, and expires old memories, caches and blocks.
void update_perception(Mind& mind, const SelfState& self, std::span<const Percept> seen, const ThinkContext& context);

/// The second half. Writes only to `mind` and `problem_reports`, so any number of agents may think at once.
Decision decide(Mind& mind, const SelfState& self, const ThinkContext& context, ProblemReports& problem_reports,
                const PrefetchHook* prefetch_hook = nullptr);

/// The second half for an agent under orders, which chooses only its `secondary`.
std::optional<Intent> decide_secondary(Mind& mind, const SelfState& self, const ThinkContext& context,
                                       ProblemReports& problem_reports);

/// For an agent with an empty stack, before it looks: sets its sight parameters from the options that win on its
/// current beliefs. It pushes nothing, so call Mind::update_sight_params after the think.
void use_sight_of_likely_choice(Mind& mind, const SelfState& self, const ThinkContext& context);

/// Updates the mind with the result of one of its own actions.
void learn(Mind& mind, const SelfState& self, const ActionResult& action_result, const ThinkContext& context,
           ProblemReports& problem_reports);

}  // namespace hearsay
