#pragma once

#include <algorithm>

#include "rules/functions/descriptor.hpp"

// Functions of what an entity is, where it is and who holds it.
namespace hearsay::functions {

/// `X.STAT`. Among beliefs, another entity's stat is 32-bit; see `mark_precision`.
template <>
struct Function<Op::stat> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::exact};
    static Interval range(const auto& call) {
        const Stat& stat = call.rules.stats[call.stat()];
        // A kind that lacks a stat reads it as 0, even where that is outside the stat's range.
        if (call.node.subject.who != Subject::Who::me) return {std::min(stat.min, 0.0), std::max(stat.max, 0.0), true};
        return call.kind.stats[call.stat()] ? Interval{stat.min, stat.max, true} : Interval::exactly(0);
    }
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        if (call.about.id == call.self().id) return call.self().stats[raw(call.stat())];
        return call.about.known ? call.about.stat(call.rules.stats[call.stat()].visible_index) : not_a_number;
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : call.stat_of(slot);
    }
    static const float* on_page(const auto& call) { return call.stats(call.rules.stats[call.stat()].visible_index); }
    static Interval among_shared(const auto& call) { return call.stats(call.rules.stats[call.stat()].visible_index); }
};

template <>
struct Function<Op::x> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.if_known(call.about.position.x); }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : call.world.scene.position_of(slot).x;
    }
    static Interval among_shared(const auto& call) { return call.coordinates(&Vec2::x); }
};

template <>
struct Function<Op::y> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.if_known(call.about.position.y); }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : call.world.scene.position_of(slot).y;
    }
    static Interval among_shared(const auto& call) { return call.coordinates(&Vec2::y); }
};

template <>
struct Function<Op::z> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.if_known(call.about.position.z); }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : call.world.scene.position_of(slot).z;
    }
};

/// `floor` and `low` cover every terrain that counts as them.
template <>
struct Function<Op::on> {
    static constexpr FunctionInfo info{
        {"on(ENTITY, TERRAIN)", {Arg::entity, Arg::terrain}}, Context::general, Precision::exact};
    static constexpr auto range = zero_to_one;
    static constexpr auto evidence = no_evidence;
    static bool is_named(std::optional<TerrainId> under, const auto& call) {
        return under && (*under == call.node.name ||
                         call.node.name == (call.rules.map.terrains.rows[*under].is_low ? low_terrain : floor_terrain));
    }
    static double on_beliefs(const auto& call) {
        return call.about.known && is_named(call.beliefs.context.terrain.terrain_at(call.about.position), call);
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot != no_slot && is_named(call.world.terrain->terrain_at(call.world.scene.position_of(slot)), call);
    }
};

template <>
struct Function<Op::facing> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::float32};
    static Interval range(const auto& /*call*/) { return {0, 360, true}; }
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        const auto motion = call.beliefs.motion_of(call.about);
        return motion ? exact::heading_degrees(motion->heading) : not_a_number;
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : exact::heading_degrees(call.body(slot).heading);
    }
};

template <>
struct Function<Op::speed> {
    static constexpr FunctionInfo info{Signature{}, Context::everywhere, Precision::float32};
    static constexpr auto range = zero_or_more;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        const auto motion = call.beliefs.motion_of(call.about);
        return motion ? motion->speed_mps : not_a_number;
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return slot == no_slot ? not_a_number : length(call.body(slot).velocity);
    }
};

template <>
struct Function<Op::distance> {
    static constexpr FunctionInfo info{{"distance(ENTITY)", {Arg::entity}}, Context::with_me, Precision::float32};
    static constexpr auto range = zero_or_more;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        return call.if_known(call.rules.metric(call.about.position, call.self().position));
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot(), me = call.my_slot();
        if (slot == no_slot || me == no_slot) return not_a_number;
        return call.rules.metric(call.world.scene.position_of(slot), call.world.scene.position_of(me));
    }
    static const float* on_page(const auto& call) { return call.beliefs.distances(call.candidates, call.buffer); }
    static Interval among_shared(const auto& call) { return {call.group.nearest_m, infinity, false}; }
};

template <>
struct Function<Op::is> {
    static constexpr FunctionInfo info{
        {"is(ENTITY, NAME)", {Arg::entity, Arg::label}}, Context::general, Precision::exact};
    static constexpr auto range = zero_unless_fits;
    static void evidence(const auto& call) { call.why.read(call.label(), call.beliefs.recall({call.entity()})); }
    static double on_beliefs(const auto& call) { return call.beliefs.fits(call.about, call.label()); }
    static double on_truth(const auto& call) {
        const Label& label = call.rules.labels[call.label()];
        if (label.is_criterion) return call.ask_mind_or(0);
        return label.kinds.has(call.entity().kind);
    }
    static auto positive_on_page(const auto& call) {
        return call.beliefs.fitting(call.candidates, call.label(), call.lanes);
    }
    static Interval among_shared(const auto& call) { return call.fits(call.label()); }
};

template <>
struct Function<Op::carrying> {
    static constexpr FunctionInfo info{{"carrying(NAME)", {Arg::label}}, Context::with_me, Precision::exact};
    static constexpr auto range = zero_unless_fits;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        const auto& carried = call.self().carried;
        return carried.id != invalid_entity && call.beliefs.fits(call.beliefs.recall(carried), call.label());
    }
    static double on_truth(const auto& call) {
        const Slot me = call.my_slot();
        const Slot item = me == no_slot ? no_slot : call.body(me).holds;
        return call.ask_mind_or(item != no_slot && call.rules.labels[call.label()].kinds.has(call.body(item).kind));
    }
};

template <>
struct Function<Op::misplaced> {
    static constexpr FunctionInfo info{{"misplaced(ENTITY)", {Arg::entity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) {
        const auto& about = call.about;
        return about.known && about.details != nullptr &&
               call.rules.metric(about.position, about.details->home) > misplaced_m;
    }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return call.ask_mind_or(slot != no_slot && call.rules.metric(call.world.scene.position_of(slot),
                                                                     call.world.scene.homes[slot]) > misplaced_m);
    }
    static Interval among_shared(const auto& call) {
        const Interval away_m = call.distances_from_home();
        return Interval::truth(away_m.high > misplaced_m, away_m.low <= misplaced_m);
    }
};

template <>
struct Function<Op::held> {
    static constexpr FunctionInfo info{{"held(ENTITY)", {Arg::entity}}, Context::with_me, Precision::exact};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const auto& call) { return call.about.known && call.about.holder() != invalid_entity; }
    static double on_truth(const auto& call) {
        const Slot slot = call.entity_slot();
        return call.ask_mind_or(slot != no_slot && call.body(slot).holder != no_slot);
    }
    static Interval among_shared(const auto& call) { return call.are_held(); }
};

}  // namespace hearsay::functions
