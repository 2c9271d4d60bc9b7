#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "world/world.hpp"

namespace hearsay {

/// `value + change` by compensated (Kahan) summation: `remainder` carries the rounding error to the next tick. So a
/// drift adds up to its rate, however small it is relative to the value.
inline double add_drift(double value, double change, double& remainder) {
    const double owed = change + remainder;
    const double sum = value + owed;
    // A tick's share of a rate is itself rounded, which must not leave a countdown just short of 0.
    const bool is_spent = std::abs(sum) < std::abs(change) * 1e-9;
    remainder = owed - (sum - value);
    if (is_spent) [[unlikely]]
        return remainder = 0;
    return sum;
}

/// Whether the rule's value can change only when a stat does.
inline bool reads_only_stats(const Expression& rule) {
    return std::ranges::none_of(rule.nodes, [](const Node& node) { return is_query(node.op) && node.op != Op::stat; });
}

/// Gives stats the values of their expressions, which may read each other in any order, and then bounds them all.
void evaluate_stats(World& world, Slot slot, std::vector<const StatRule*> rules);

/// For a new entity whose constant stats are set: evaluates `own`, and the kind's rules that `given` does not replace.
void evaluate_starting_stats(World& world, Slot slot, std::span<const StatValue> given, std::span<const StatRule> own);

/// Applies each `min` and `max` that is an expression. Reads and writes only that entity.
void clamp_stats(World& world, Slot slot);

}  // namespace hearsay
