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
    explicit Term(const Expression& weight_rule)
        : shape(Shape::weight), root(weight_rule.root()), input(&weight_rule) {}

    float from = 0, scale = 1;  ///< They map the range to [0, 1].
    float lift = 0, lift_and_one = 1;
    Shape shape;
    bool is_cheap = false;             ///< A page of sightings holds its input, and its shape is one of the first two.
    bool falls_with_distance = false;  ///< Its input is the target's distance, and it never rises.
    bool is_cached = false;
    int visible_index = 0;  ///< Of its stat, if it `is_cheap`.
    Node root;              ///< Of `input`. This copy and those of the curve's numbers save cache misses.
    float slope = 1, power = 1, shift_x = 0, shift_y = 0;
    const Expression* input;
    const Consideration* consideration = nullptr;
};

/// The program that scores one option. It runs in the order of these members, and stops when the option cannot win.
struct alignas(64) CompiledOption {
    CompiledOption(const Option& written, const Rulebook& rules);

    OptionId id;
    ActionId action;
    BehaviorId behavior;
    LabelId target;
    float weight;  ///< Infinite when an expression gives it.
    Ticks commit, timeout;
    bool has_action_cooldown = false, has_position, needs_task, reaches_for_target, weight_per_target;
    bool is_screened = false;  ///< It has a timeout, an action with a cooldown, or tests that are run once.
    bool targets_me = false;
    bool is_batched = false, gates_targets = false, reads_distances = false, reads_ages = false;
    uint16_t cheap_terms = 0;  ///< How many at the front of `target_terms` are `is_cheap`.

    TestSpan gate, action_gate;  ///< Of its own `if` and its action's, the tests that are run once.
    std::vector<Term> terms;     ///< Those that are the same for every target. A weight comes first.
    TestSpan target_gate, target_action_gate;
    std::vector<Term> target_terms;  ///< Cheapest first, after a weight.

    float reach_m = infinity;            ///< No commonly known target beyond this can be chosen.
    float secondary_reach_m = infinity;  ///< The same, in a secondary behavior.
    bool tells_strangers_apart = false;  ///< Its gates may. See SharedGroup.
    const Option* option;
    std::vector<Term> batched_terms;  ///< Those that its behavior's TermBatch computes, before `terms`.

    std::vector<Term> point_terms;  ///< Of its position query.

    bool is_targeted() const { return target != none<LabelId>; }
};

/// The key of a random() draw, along with the tick, the agent and the target.
constexpr uint32_t random_key_of(OptionId option, uint16_t call_site) {
    return uint32_t{raw(option)} << 16U | call_site;
}

}  // namespace hearsay
