#pragma once

#include <span>
#include <vector>

#include "rules/options_below.hpp"
#include "rules/sections/rules_builder.hpp"

// Validation that needs the whole world's rules.
namespace hearsay::loading {

/// The most options that a stack can hold.
constexpr uint64_t max_behavior_depth = 32;

/// Cycles, depth and size, as written and after each kind's `replace`.
void check_behavior_nesting(RulesBuilder& builder);

/// Cycles, depth and size. If all is well, also fills in each Criterion::possible.
void check_criteria(RulesBuilder& builder);

/// The limits on entities and on minds.
void check_population(RulesBuilder& builder);

/// That each option has what its action needs, in every kind that reaches it. The builder must have no errors so far.
void check_options_fit(RulesBuilder& builder);

/// Warns of rules that load but are certainly mistakes. The builder must have no errors.
void add_design_warnings(RulesBuilder& builder);

// Parts of `add_design_warnings`.
void warn_of_futile_writes(RulesBuilder& builder);
void warn_of_needless_walks(RulesBuilder& builder);

/// Whether its `if` or its effects name `target`.
bool uses_target(const Action& action);

/// The criterion that a node asks about, if any.
LabelId criterion_in(const Node& node, const Rulebook& rules);

}  // namespace hearsay::loading
