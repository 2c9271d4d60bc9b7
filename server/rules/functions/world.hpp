#pragma once

#include "rules/functions/descriptor.hpp"

// Functions of time, chance and the world as a whole.
namespace hearsay::functions {

template <>
struct Function<Op::hour> {
    static constexpr FunctionInfo info{{"hour", {}}, Context::everywhere, Precision::float32};
    static Interval range(const auto& call) { return call.hour; }
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.beliefs.hour(); }
    static double on_truth(const auto& call) { return call.rules.hour_at(call.world.present()); }
};

/// Node::name numbers the call site.
template <>
struct Function<Op::random> {
    static constexpr FunctionInfo info{{"random()", {}}, Context::everywhere, Precision::float32};
    static constexpr auto range = zero_to_one;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.beliefs.random(call.node.name, call.beliefs.target.id); }
    static double on_truth(const auto& call) { return call.random_key(call.node.name).unit(); }
    static const float* on_page(const auto& call) {
        return call.by_id([&](EntityId target) { return call.beliefs.random(call.node.name, target); });
    }
};

template <>
struct Function<Op::exists> {
    static constexpr FunctionInfo info{{"exists(ENTITY)", {Arg::entity}}, Context::truth, Precision::exact};
    static double on_truth(const auto& call) { return call.entity_slot() != no_slot; }
};

template <>
struct Function<Op::population> {
    static constexpr FunctionInfo info{{"population(KIND)", {Arg::kind_or_tag}}, Context::truth, Precision::exact};
    static double on_truth(const auto& call) {
        uint32_t count = 0;
        for (const KindId kind : call.rules.labels[call.label()].kinds.members())
            count += call.world.population[kind] + call.world.deferred_spawns.count_of(kind);
        return count;
    }
};

template <>
struct Function<Op::emitted> {
    static constexpr FunctionInfo info{{"emitted(EVENT)", {Arg::event}},
                                       {"emitted(EVENT, ENTITY)", {Arg::event, Arg::entity}},
                                       Context::history,
                                       Precision::exact};
    static double on_history(const auto& call) {
        return static_cast<double>(call.entity ? call.emitted.count(call.event(), *call.entity)
                                               : call.emitted.count(call.event()));
    }
};

}  // namespace hearsay::functions
