#include "mind/scoring/compiled_option.hpp"

#include <algorithm>

#include "mind/evaluation/shared_group.hpp"

namespace hearsay {
namespace {

Term::Shape shape_of(const Curve& curve) {
    using Shape = Term::Shape;
    constexpr float max_whole_power = 64;
    const bool is_bare = curve.slope == 1 && curve.shift_x == 0 && curve.shift_y == 0;
    switch (curve.type) {
        case Curve::Type::linear:
            return is_bare ? Shape::straight : Shape::linear;
        case Curve::Type::polynomial:
            if (curve.power < 0 || curve.power > max_whole_power || curve.power != std::floor(curve.power)) break;
            return is_bare && curve.power == 2 ? Shape::squared : Shape::whole_power;
        case Curve::Type::logistic:
            return Shape::logistic;
        case Curve::Type::normal:
            return Shape::normal;
        default:
            break;
    }
    return Shape::other;
}

/// Whether the curve never rises as its input goes the way of `sign`.
bool never_rises(const Curve& curve, float sign) {
    switch (curve.type) {
        case Curve::Type::linear:
        case Curve::Type::logit:
            return sign * curve.slope <= 0;
        case Curve::Type::polynomial:
            return curve.shift_x <= 0 && curve.power > 0 && sign * curve.slope <= 0;
        case Curve::Type::logistic:
            return sign * curve.slope * curve.power <= 0;
        case Curve::Type::points:
            return std::ranges::is_sorted(curve.points, std::greater{}, [&](Vec2 point) { return sign * point.y; });
        default:
            return false;
    }
}

/// Rounded away from 0 where need be, so that the end of a range gives exactly 1.
float reciprocal_of(float span) {
    const float nearest = std::clamp(1 / span, std::numeric_limits<float>::lowest(), std::numeric_limits<float>::max());
    return nearest * span < 1 ? std::nextafter(nearest, 2 * nearest) : nearest;
}

/// Splits a condition into what is tested once, and what is tested for each target.
std::pair<TestSpan, TestSpan> gates_of(const Expression& condition, bool is_targeted) {
    const bool is_split = is_targeted && condition.entry != false_exit && condition.per_target_entry != false_exit;
    const TestIndex middle = is_split ? condition.per_target_entry : true_exit;
    return {{condition, condition.entry, middle}, {condition, middle, true_exit}};
}

}  // namespace

Term::Term(const Consideration& written, size_t among)
    : from(written.from),
      scale(reciprocal_of(written.to - written.from)),
      lift_and_one(2 - 1 / static_cast<float>(among)),
      shape(shape_of(written.curve)),
      is_cached(written.cache != 0),
      root(written.input.root()),
      slope(written.curve.slope),
      power(written.curve.power),
      shift_x(written.curve.shift_x),
      shift_y(written.curve.shift_y),
      input(&written.input),
      consideration(&written) {
    lift = lift_and_one - 1;
    if (is_cached || root.subject.who != Subject::Who::target) return;
    is_cheap = shape <= Shape::squared && (root.op == Op::distance || root.op == Op::last_seen || root.op == Op::stat);
    falls_with_distance = root.op == Op::distance && never_rises(written.curve, scale < 0 ? -1 : 1);
}

CompiledOption::CompiledOption(const Option& written, const Rulebook& rules)
    : id(rules.options.id_of(written)),
      action(written.action),
      behavior(written.behavior),
      target(written.target),
      weight(written.weight),
      commit(written.commit),
      timeout(written.timeout),
      has_position(written.to.type != PositionExprType::absent),
      needs_task(rules.traits_of(written).runs_task()),
      reaches_for_target(rules.traits_of(written).reaches_for_target() &&
                         !(has_position && rules.traits_of(written).aims)),
      weight_per_target(is_targeted() && !written.weight_rule.empty() && written.weight_rule.root().per_target),
      option(&written) {
    targets_me = written.targets_me;
    if (!written.has_entry_gate()) std::tie(gate, target_gate) = gates_of(written.gate, is_targeted());
    if (action != none<ActionId>) {
        std::tie(action_gate, target_action_gate) = gates_of(rules.actions[action].condition, is_targeted());
        has_action_cooldown = rules.actions[action].cooldown > 0;
    }
    is_screened = timeout != forever || has_action_cooldown || !gate.empty() || !action_gate.empty();
    gates_targets = !target_gate.empty() || !target_action_gate.empty();

    for (const Consideration& consideration : written.considerations)
        (is_targeted() && consideration.input.root().per_target ? target_terms : terms)
            .emplace_back(consideration, written.considerations.size());
    for (const Consideration& consideration : written.query.considerations)
        point_terms.emplace_back(consideration, written.query.considerations.size());
    std::ranges::stable_partition(target_terms, &Term::is_cheap);
    std::ranges::stable_partition(terms, [](const Term& term) { return term.input->nodes.size() == 1; });
    if (!written.weight_rule.empty()) {
        std::vector<Term>& weighted = weight_per_target ? target_terms : terms;
        weighted.emplace(weighted.begin(), written.weight_rule);
    }
    for (Term& term : target_terms) {
        if (!term.is_cheap || cheap_terms == std::numeric_limits<uint16_t>::max()) break;
        ++cheap_terms;
        reads_distances |= term.root.op == Op::distance;
        reads_ages |= term.root.op == Op::last_seen;
        if (term.root.op == Op::stat) term.visible_index = rules.stats[term.root.name_as<StatId>()].visible_index;
    }

    if (needs_task) reach_m = written.within_m;
    for (const TestSpan& part : {target_gate, target_action_gate}) {
        if (part.empty()) continue;
        reach_m = std::min(reach_m, reach_of(*part.expression, {.rules = rules}));
        tells_strangers_apart |= can_tell_strangers_apart(*part.expression, rules);
    }
    secondary_reach_m = reach_m;
    if (is_targeted() && reaches_for_target && rules.actions[action].range_rule.empty()) {
        const float widest_m = std::ranges::max_element(rules.kinds, {}, &Kind::radius_m)->radius_m;
        secondary_reach_m = std::min(reach_m, rules.actions[action].range_m + 2 * widest_m + 1);
    }
}

}  // namespace hearsay
