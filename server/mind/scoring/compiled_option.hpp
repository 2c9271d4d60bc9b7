#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/simd/float4.hpp"
#include "mind/scoring/curves.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

/// A consideration, with the constants that scoring needs precomputed.
struct CompiledConsideration {
    /// The inputs that need no evaluator.
    enum class Source : uint8_t { own_stat, any_memory, chance, distance, age, stat, memory_of, other };
    /// The response curves that have a fast path. The first two need at most a multiplication.
    enum class Shape : uint8_t { straight, squared, power, logistic, other };

    /// The compensation factor: each of n considerations is lifted by 1 - 1/n, so that having more is no handicap.
    CompiledConsideration(const Consideration& written, size_t among);

    const Consideration* consideration;
    Source source = Source::other;
    Shape shape = Shape::other;
    uint16_t name = 0;    ///< The stat, the concept or the call site.
    uint32_t offset = 0;  ///< Of its column, from the first of its source.
    float from, span;
    float lift, lift_and_one;
    float straightness;  ///< 1 for `straight` and 0 for `squared`, which tells them apart without a branch.

    bool is_simple() const { return shape <= Shape::squared; }

    /// Applies the compensation. The result never exceeds 1, even by rounding: pruning relies on scores only falling.
    template <class Shares>
    Shares lifted(Shares share) const {
        return share * (lift_and_one - lift * share);
    }
};

float curved_factor_of(const CompiledConsideration& term, float input);

/// `factor_of` four inputs, for a term that `is_simple`.
inline Float4 simple_factors_of(const CompiledConsideration& term, Float4 inputs) {
    const Float4 shares = clamp((inputs - term.from) / term.span, 0, 1);
    return term.lifted(shares * max(shares, splat(term.straightness)));
}

/// `factor_of` four inputs.
inline Float4 factors_of(const CompiledConsideration& term, Float4 inputs) {
    if (term.is_simple()) return simple_factors_of(term, inputs);
    if (term.shape == CompiledConsideration::Shape::other) {
        for (int at = 0; at < 4; ++at) inputs[at] = curved_factor_of(term, inputs[at]);
        return inputs;
    }
    const Curve& curve = term.consideration->curve;
    const Float4 x = clamp((inputs - term.from) / term.span, 0, 1) - curve.shift_x;
    const Float4 y = term.shape == CompiledConsideration::Shape::power
                         ? curve.slope * whole_power(x, static_cast<unsigned>(curve.power))
                         : curve.slope / (1 + fast_exp(-10 * curve.power * (x - 0.5F)));
    return nan_mask(inputs) < 0 ? Float4{} : term.lifted(clamp(y + curve.shift_y, 0, 1));
}

/// One input through the range and the curve, then lifted. 0 for NaN. The kernels give the same bits.
inline float factor_of(const CompiledConsideration& term, float input) {
    return term.shape == CompiledConsideration::Shape::other ? curved_factor_of(term, input)
                                                             : factors_of(term, splat(input))[0];
}

/// An option's considerations in evaluation order, cheapest first.
struct CompiledOption {
    CompiledOption(const Option& written, const Rulebook& rules);

    const Option* option;
    std::vector<CompiledConsideration> target_independent;  ///< The same for every target.
    std::vector<CompiledConsideration> columns;             ///< Simple curves of what a page of sightings holds.
    std::vector<CompiledConsideration> rest;
    const KindSet* kinds = nullptr;  ///< Of its targets, unless a criterion picks them.
    /// By the agent's kind, the `concept_class` whose actors are exactly those that meet its criterion, if any.
    std::vector<uint8_t> actor_classes;
    OptionId id;
    uint32_t rank = 0;  ///< Its index in Behavior::by_weight.
    float weight;
    Ticks commit;
    Ticks stale_at = forever;  ///< From this age on, a target scores 0.
    bool is_targeted;
    bool suits_few = false;  ///< All of `rest` are memories of the target, and distances are 2D.
    bool is_plain = false;   ///< Its weight is constant, and only its considerations and `to` can rule it out.
    bool has_position;
    bool has_gate = false;      ///< Its own, or its action's.
    bool can_time_out = false;  ///< Or its action can be on cooldown.
    bool needs_task = false;
    bool limits_targets = false;  ///< Some targets that fit may be ineligible.
    bool needs_distances = false, needs_ages = false;
    bool weight_varies, weight_per_target;
};

/// The concept, if all that the criterion asks is whether the target is remembered under it, and it has no `cache`.
inline ConceptId concept_asked_by(const Criterion& criterion) {
    if (criterion.cache != 0 || criterion.condition.empty()) return none<ConceptId>;
    const Node& root = criterion.condition.root();
    return root.op == Op::remembers && root.subject.who == Subject::Who::target ? root.name_as<ConceptId>()
                                                                                : none<ConceptId>;
}

/// The key of a random() draw, along with the tick, the agent and the target.
constexpr uint32_t random_key_of(OptionId option, uint16_t call_site) {
    return uint32_t{raw(option)} << 16U | call_site;
}

}  // namespace hearsay
