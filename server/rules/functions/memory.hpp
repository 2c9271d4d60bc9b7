#pragma once

#include <algorithm>
#include <optional>

#include "rules/functions/descriptor.hpp"

// Functions of what an agent perceives and remembers. On the truth, they ask the mind of `me`.
namespace hearsay::functions {

/// The `range` of a function of a concept, whose value is 0 if nothing ever creates that concept.
inline constexpr auto strength_of_concept = [](const auto& call) {
    return call.created.contains(call.concept_id()) ? not_negative : Interval{0, 0, true};
};

template <>
struct Function<Op::sees> {
    static constexpr FunctionInfo info{{"sees(ENTITY)", {Arg::entity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.about.known && call.about.in_sight; }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static auto positive_on_page(const auto& call) { return call.lanes & call.candidates.page().in_sight; }
    static Interval among_shared(const auto& /*call*/) { return Interval::exactly(0); }
};

template <>
struct Function<Op::knows> {
    static constexpr FunctionInfo info{{"knows(ENTITY)", {Arg::entity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.about.known; }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static auto positive_on_page(const auto& call) { return call.lanes; }
    static Interval among_shared(const auto& /*call*/) { return Interval::exactly(1); }
};

template <>
struct Function<Op::last_seen> {
    static constexpr FunctionInfo info{{"last_seen(ENTITY)", {Arg::entity}}, Context::with_me, Precision::float32};
    static constexpr auto range = zero_or_more;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        return call.if_known(static_cast<float>(call.about.age) / static_cast<float>(call.rules.tick_rate));
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(not_a_number); }
    static const float* on_page(const auto& call) { return call.beliefs.ages(call.candidates, call.buffer); }
    static Interval among_shared(const auto& call) { return call.ages(); }
};

template <>
struct Function<Op::observations> {
    static constexpr FunctionInfo info{{"observations(ENTITY)", {Arg::entity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        if (!call.about.known) return 0;
        return static_cast<double>(std::max<size_t>(call.beliefs.mind.memory.trails().of(call.about.id).size(), 1));
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
};

template <>
struct Function<Op::awareness> {
    static constexpr FunctionInfo info{
        {"awareness()", {}}, {"awareness(ENTITY)", {Arg::entity}}, Context::with_me, Precision::float32};
    static constexpr auto range = zero_to_one;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        const auto& awareness = *call.beliefs.mind.awareness;
        return call.has_entity() ? awareness.of(call.about, call.rules) : awareness.of_unseen(call.beliefs.mind.memory);
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
};

template <>
struct Function<Op::remembers> {
    static constexpr FunctionInfo info{{"remembers(CONCEPT)", {Arg::concept_name}},
                                       {"remembers(CONCEPT, ENTITY)", {Arg::concept_name, Arg::entity}},
                                       Context::with_me,
                                       Precision::float32};
    static constexpr auto range = strength_of_concept;
    static void evidence(const auto& call) {
        const auto& held = call.associations();
        call.why.add(call.has_entity()
                         ? held.strongest_of(call.concept_id(), call.entity(), call.now(), call.rules.concepts)
                         : held.strongest(call.concept_id(), call.now(), call.rules.concepts));
    }
    static double on_beliefs(const auto& call) {
        if (!call.has_entity()) return call.beliefs.strongest_memory(call.concept_id());
        return call.associations().strength_of(call.concept_id(), call.about.id, call.now(), call.rules.concepts);
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static const float* on_page(const auto& call) {
        return call.beliefs.memories(call.concept_id(), call.candidates.page(), call.lanes, call.buffer);
    }
    static auto positive_on_page(const auto& call) {
        return call.beliefs.remembered(call.concept_id(), call.candidates.page(), call.lanes);
    }
    static Interval among_shared(const auto& call) {
        return call.group.are_strangers ? Interval::exactly(0) : not_negative;
    }
};

template <>
struct Function<Op::remembers_here> {
    static constexpr FunctionInfo info{
        {"remembers_here(CONCEPT, RADIUS)", {Arg::concept_name, Arg::number}}, Context::with_me, Precision::float32};
    static constexpr auto range = strength_of_concept;
    static const auto* strongest(const auto& call, float radius_m) {
        return call.associations().strongest_near(call.concept_id(), call.self().position, radius_m, call.now(),
                                                  call.rules.concepts, call.rules.metric);
    }
    static void evidence(const auto& call) { call.why.add(strongest(call, call.operand(0))); }
    static double on_beliefs(const auto& call) {
        const auto* found = strongest(call, call.operands.x);
        return found == nullptr ? 0 : found->strength_at(call.now(), call.rules.concepts);
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static constexpr auto is_costly = always_costly;
};

template <>
struct Function<Op::count> {
    static constexpr FunctionInfo info{{"count(NAME)", {Arg::label}}, Context::with_me, Precision::exact};
    static Interval range(const auto& call) { return call.may_fit() ? not_negative : Interval::exactly(0); }
    static void evidence(const auto& call) { call.why.add_nearest(call.label(), infinity); }
    static double on_beliefs(const auto& call) { return call.beliefs.count(call.label(), call.node.value); }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static constexpr auto is_costly = always_costly;
};

template <>
struct Function<Op::influence> {
    static constexpr FunctionInfo info{{"influence(NAME)", {Arg::label}}, Context::with_me, Precision::float32};
    static constexpr auto range = zero_unless_fits;
    static void evidence(const auto& call) { call.why.add_influences(call.label()); }
    static double on_beliefs(const auto& call) { return influence_here(call.label(), call.beliefs); }
    static double on_truth(const auto& call) { return call.ask_mind_or(0); }
    static constexpr auto is_costly = always_costly;
};

template <>
struct Function<Op::ray> {
    static constexpr FunctionInfo info{
        {"ray(NAME, ANGLE)", {Arg::kind_or_tag_or_wall, Arg::number}}, Context::with_me, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        return call.beliefs.context.rays->ray(call.self().id, call.label(), call.operands.x);
    }
    static double on_truth(const auto& call) { return call.ask_mind_or(infinity); }
    static constexpr auto is_costly = always_costly;
};

template <>
struct Function<Op::change> {
    static constexpr FunctionInfo info{{"change(STAT)", {Arg::stat}}, Context::synthesis, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        float sum = 0;
        for (const auto& change : call.beliefs.changes) sum += change.stat == call.stat() ? change.by : 0;
        return sum;
    }
};

template <>
struct Function<Op::offered> {
    static constexpr FunctionInfo info{{"offered", {}}, Context::told, Precision::float32};
    static constexpr auto range = zero_or_more;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.beliefs.offered; }
};

template <>
struct Function<Op::score> {
    static constexpr FunctionInfo info{{"score(OPTION)", {Arg::option}}, Context::inspection, Precision::float32};
    static double on_truth(const auto& call) {
        const Slot me = call.my_slot();
        return me == no_slot ? 0 : call.minds.last_score(me, call.activity());
    }
};

template <>
struct Function<Op::belief_error> {
    static constexpr FunctionInfo info{
        {"belief_error(ENTITY)", {Arg::entity}}, Context::inspection, Precision::float32};
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot(), me = call.my_slot();
        if (slot == no_slot || me == no_slot) return not_a_number;
        const std::optional<Position> believed = call.minds.believed_position(me, call.entity());
        return believed ? call.world.terrain->metric()(*believed, call.world.scene.position_of(slot)) : not_a_number;
    }
};

}  // namespace hearsay::functions
