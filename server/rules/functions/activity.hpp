#pragma once

#include <algorithm>

#include "rules/functions/descriptor.hpp"

// Functions of what entities are doing, and of tasks.
namespace hearsay::functions {

template <>
struct Function<Op::doing> {
    static constexpr FunctionInfo info{{"doing(NAME)", {Arg::activity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static bool is_either(const Call& call, ActionId action, TaskId task) {
        return call.rules.actions[action].activity_tag == call.activity() ||
               (task != none<TaskId> && call.rules.tasks[task].activity_tag == call.activity());
    }
    static double on_beliefs(const auto& call) {
        const auto& mind = call.beliefs.mind;
        return (!call.self().ordered && call.beliefs.is_on(mind.stack, call.activity())) ||
               is_either(call, call.self().action, call.self().task) ||
               call.beliefs.is_on(mind.secondary, call.activity());
    }
    static double on_truth(const auto& call) {
        const Slot me = call.my_slot();
        return call.ask_mind_or(me != no_slot && is_either(call, call.body(me).action, call.body(me).task));
    }
};

template <>
struct Function<Op::seen_doing> {
    static constexpr FunctionInfo info{
        {"doing(ENTITY, ACTION)", {Arg::entity, Arg::action}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.about.known && call.about.action == call.action(); }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return call.ask_mind_or(slot != no_slot && call.body(slot).action == call.action());
    }
    static Interval among_shared(const auto& call) {
        const Interval actions = call.actions();
        const double asked = raw(call.action());
        return Interval::truth(actions.low <= asked && asked <= actions.high,
                               actions.low != asked || actions.high != asked);
    }
};

template <>
struct Function<Op::progress> {
    static constexpr FunctionInfo info{{"progress", {}}, Context::with_me, Precision::float32};
    static constexpr auto range = zero_to_one;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.self().progress; }
    static double on_truth(const auto& call) {
        const Slot me = call.my_slot();
        return me == no_slot ? 0 : call.world.progress_at(me);
    }
};

template <>
struct Function<Op::open_tasks> {
    static constexpr FunctionInfo info{{"open_tasks(TASK)", {Arg::task}}, Context::general, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        return static_cast<double>(call.beliefs.context.tasks.open[call.task()]);
    }
    static double on_truth(const auto& call) { return static_cast<double>(call.world.tasks.open[call.task()]); }
};

template <>
struct Function<Op::completed> {
    static constexpr FunctionInfo info{{"completed(TASK)", {Arg::task}}, Context::general, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        return static_cast<double>(call.beliefs.context.tasks.completed[call.task()]);
    }
    static double on_truth(const auto& call) { return static_cast<double>(call.world.tasks.completed[call.task()]); }
};

}  // namespace hearsay::functions
