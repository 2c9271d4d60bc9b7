#include "mind/scoring/compiled_option.hpp"

#include "memory/sighting_page.hpp"

namespace hearsay {
namespace {

CompiledConsideration::Shape shape_of(const Curve& curve) {
    using Shape = CompiledConsideration::Shape;
    const bool is_bare = curve.slope == 1 && curve.shift_x == 0 && curve.shift_y == 0;
    if (curve.type == Curve::Type::linear) return is_bare ? Shape::straight : Shape::other;
    if (has_whole_power(curve)) return is_bare && curve.power == 2 ? Shape::squared : Shape::power;
    return curve.type == Curve::Type::logistic ? Shape::logistic : Shape::other;
}

/// An age in ticks from which a simple curve of `last_seen` is certainly 0.
Ticks stale_age(const CompiledConsideration& term, int tick_rate) {
    const float ticks = term.from * static_cast<float>(tick_rate);
    constexpr float exact_up_to = 1e6F;
    return term.span < 0 && ticks < exact_up_to ? static_cast<Ticks>(std::max(ticks, 0.F)) + 2 : forever;
}

CompiledConsideration::Source source_of(const Node& input, bool is_target_independent) {
    using Source = CompiledConsideration::Source;
    if (is_target_independent) {
        if (input.op == Op::stat && input.subject.who == Subject::Who::me) return Source::own_stat;
        if (input.op == Op::remembers && input.subject.who == Subject::Who::absent) return Source::any_memory;
        return input.op == Op::random ? Source::chance : Source::other;
    }
    if (input.subject.who != Subject::Who::target) return Source::other;
    if (input.op == Op::distance) return Source::distance;
    if (input.op == Op::last_seen) return Source::age;
    if (input.op == Op::stat) return Source::stat;
    return input.op == Op::remembers ? Source::memory_of : Source::other;
}

/// `concept_classes` where there is none.
uint8_t actor_class_of(const Kind& kind, LabelId criterion, const Rulebook& rules) {
    // A kind that does not think has no criteria at all.
    const ConceptId asked =
        raw(criterion) < kind.criteria.size() ? concept_asked_by(kind.criteria[criterion]) : none<ConceptId>;
    const bool is_exact = asked != none<ConceptId> && rules.concepts.size() <= concept_classes;
    return static_cast<uint8_t>(is_exact ? concept_class(asked) : concept_classes);
}

}  // namespace

CompiledConsideration::CompiledConsideration(const Consideration& written, size_t among)
    : consideration(&written),
      shape(shape_of(written.curve)),
      from(written.from),
      span(written.to - written.from),
      lift_and_one(2 - 1 / static_cast<float>(among)),
      straightness(shape == Shape::straight ? 1 : 0) {
    lift = lift_and_one - 1;
}

CompiledOption::CompiledOption(const Option& written, const Rulebook& rules)
    : option(&written),
      id(rules.options.id_of(written)),
      weight(written.weight),
      commit(written.commit),
      is_targeted(written.target != none<LabelId>),
      has_position(written.to.type != PositionExprType::absent),
      weight_varies(!written.weight_rule.empty()),
      weight_per_target(is_targeted && weight_varies && written.weight_rule.root().per_target) {
    using Source = CompiledConsideration::Source;
    const Action* action = written.action == none<ActionId> ? nullptr : &rules.actions[written.action];
    has_gate = !written.gate.empty() || (action != nullptr && !action->condition.empty());
    needs_task = rules.traits_of(written).runs_task();
    limits_targets = has_gate || needs_task;
    can_time_out = written.timeout != forever || (action != nullptr && action->cooldown > 0);
    is_plain = !limits_targets && !can_time_out && !weight_varies;
    if (is_targeted && !rules.labels[written.target].is_criterion) kinds = &rules.labels[written.target].kinds;
    if (is_targeted && kinds == nullptr)
        for (const Kind& kind : rules.kinds) actor_classes.push_back(actor_class_of(kind, written.target, rules));
    for (const Consideration& consideration : written.considerations) {
        const Node& input = consideration.input.root();
        const bool is_target_independent = !is_targeted || !input.per_target;
        CompiledConsideration term(consideration, written.considerations.size());
        if (consideration.cache == 0) term.source = source_of(input, is_target_independent);
        term.name = input.name;
        if (term.source == Source::stat)
            term.offset = static_cast<uint32_t>(rules.stats[input.name_as<StatId>()].visible_index * lane_count);
        if (!term.is_simple() || term.source < Source::distance || term.source > Source::stat) {
            (is_target_independent ? target_independent : rest).push_back(term);
            continue;
        }
        columns.push_back(term);
        needs_distances |= term.source == Source::distance;
        needs_ages |= term.source == Source::age;
        if (term.source == Source::age) stale_at = std::min(stale_at, stale_age(term, rules.tick_rate));
    }
    suits_few = !rules.metric.has_heights && std::ranges::all_of(rest, [](const CompiledConsideration& term) {
        return term.source == Source::memory_of;
    });
    std::ranges::stable_partition(target_independent,
                                  [](const CompiledConsideration& term) { return term.source != Source::other; });
}

}  // namespace hearsay
