#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/four.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

/// A consideration, with what a think would otherwise work out again each time.
struct Term {
    /// The inputs that need no evaluator.
    enum class Source : uint8_t { own_stat, any_memory, chance, distance, age, stat, memory_of, other };
    /// The curves that need no more than a multiplication.
    enum class Shape : uint8_t { straight, squared, other };

    /// Each of n considerations is lifted by 1 - 1/n, so that having more of them is no handicap.
    Term(const Consideration& written, size_t among);

    const Consideration* consideration;
    Source source = Source::other;
    Shape shape = Shape::other;
    uint16_t name = 0;    ///< The stat, the concept or the call site.
    uint32_t offset = 0;  ///< Of its column, from the first of its source.
    float from, span;
    float lift, lift_and_one;
    float straightness;  ///< 1 for `straight` and 0 for `squared`, which tells them apart without a branch.

    /// It never passes 1, even by rounding. Skipping an option relies on a score only ever falling.
    float lifted(float share) const { return share * (lift_and_one - lift * share); }
};

float curved_factor_of(const Term& term, float input);

/// One input through the range and the curve, then lifted. 0 for NaN. The kernels give the same bits.
inline float factor_of(const Term& term, float input) {
    if (term.shape == Term::Shape::other) return curved_factor_of(term, input);
    const float share = within(four_times((input - term.from) / term.span), 0, 1)[0];
    return term.lifted(share * std::max(share, term.straightness));
}

/// An option's considerations in the order that they are worked out, which puts the cheap before the dear.
struct ScoreSheet {
    ScoreSheet(const Option& written, const Rulebook& rules);

    const Option* option;
    std::vector<Term> alike;    ///< The same for every target.
    std::vector<Term> columns;  ///< Simple curves of what a page of sightings holds.
    std::vector<Term> rest;
    const KindSet* kinds = nullptr;  ///< Of its targets, unless a criterion picks them.
    float weight;
    Ticks commit;
    bool is_targeted;
    bool is_plain = false;        ///< Its weight is a number, and only its considerations and its `to` can put it out.
    bool has_place;
    bool has_gate = false;        ///< Its own, or its action's.
    bool can_time_out = false;    ///< Or its action can be on cooldown.
    bool limits_targets = false;  ///< Some that fit may not be chosen.
    bool needs_distances = false, needs_ages = false;
    bool weight_varies, weight_per_target;
};

using ScoreSheets = Table<OptionId, ScoreSheet>;
ScoreSheets score_sheets_of(const Rulebook& rules);

}  // namespace hearsay
