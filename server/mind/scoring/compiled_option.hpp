#pragma once

#include <vector>

#include "rules/rulebook.hpp"

namespace hearsay {

/// One factor of a score: a consideration, or a `weight` that is an expression.
struct Term {
    /// Which function of the input it is. The first two are curves with no slope or shift.
    enum class Shape : uint8_t { straight, squared, linear, whole_power, logistic, normal, other, weight };

    /// The compensation factor: each of n considerations is lifted by 1 - 1/n, so that having more is no handicap.
    Term(const Consideration& written, size_t among);
    explicit Term(const Expression& weight_rule) : input(&weight_rule), shape(Shape::weight) {}

    const Expression* input;
    const Curve* curve = nullptr;
    const Consideration* cached = nullptr;  ///< Its consideration, if that has a `cache`.
    float from = 0, span = 1;
    float lift = 0, lift_and_one = 1;
    Shape shape;
    bool falls_with_distance = false;  ///< Its input is the target's distance, and it never rises.
};

/// The `if` of an option or of its action, or the part of it that is tested at one step.
struct Gate {
    const Expression* condition = nullptr;  ///< Null when this step has nothing to test.
    TestIndex from = true_exit, to = true_exit;
};

/// The program that scores one option. It runs in the order of these members, and stops when the option cannot win.
struct CompiledOption {
    CompiledOption(const Option& written, const Rulebook& rules);

    OptionId id;
    ActionId action;
    LabelId target;
    float weight;  ///< Infinite when an expression gives it.
    Ticks commit;
    bool can_time_out = false;  ///< Or its action can be on cooldown.
    bool has_position, needs_task, reaches_for_target;
    bool weight_per_target;

    Gate gate, action_gate;   ///< The tests that are run once.
    std::vector<Term> terms;  ///< Those that are the same for every target. A weight comes first.
    Gate target_gate, target_action_gate;
    std::vector<Term> target_terms;  ///< Cheapest first, after a weight.

    float reach_m = infinity;            ///< No commonly known target beyond this can be chosen.
    float secondary_reach_m = infinity;  ///< The same, in a secondary behavior.
    bool asks_of_memories = false;       ///< Its gates may pass a target only because it is remembered.
    const Option* option;

    bool is_targeted() const { return target != none<LabelId>; }
};

/// The key of a random() draw, along with the tick, the agent and the target.
constexpr uint32_t random_key_of(OptionId option, uint16_t call_site) {
    return uint32_t{raw(option)} << 16U | call_site;
}

}  // namespace hearsay
