#include "net/wire/mind_wire.hpp"

#include "hearsay/v1/calls.pb.h"
#include "net/wire/command_wire.hpp"

namespace hearsay::net {
namespace {

v1::Source wire_source(why::Source source) {
    static_assert(raw(why::Source::planted) + 1 == v1::Source_MAX, "the two enums list the same sources in one order");
    return static_cast<v1::Source>(raw(source) + 1);
}

v1::Verdict wire_verdict(why::Verdict verdict) {
    static_assert(raw(why::Verdict::nothing_to_do) + 1 == v1::Verdict_MAX, "the two enums list verdicts in one order");
    return static_cast<v1::Verdict>(raw(verdict) + 1);
}

void write_memory(const why::Memory& memory, v1::Memory& out) {
    out.set_concept_name(memory.concept_name);
    if (memory.actor.id != invalid_entity) to_wire(memory.actor, *out.mutable_actor());
    if (memory.target.id != invalid_entity) to_wire(memory.target, *out.mutable_target());
    to_wire(memory.position, *out.mutable_place());
    out.set_strength(memory.strength);
    out.set_age_s(memory.age_s);
    out.set_source(wire_source(memory.source));
    out.set_invented(memory.provenance.invented);
    out.set_misheard(memory.provenance.misheard);
    for (const why::Telling& telling : memory.tellers) {
        v1::Telling& step = *out.add_tellers();
        to_wire(telling.teller, *step.mutable_teller());
        if (telling.source) step.set_source(wire_source(*telling.source));
        step.set_age_s(telling.age_s);
        step.set_invented(telling.invented);
        step.set_misheard(telling.misheard);
        step.set_said(telling.said);
        step.set_trust(telling.trust);
    }
}

void write_belief(const why::Belief& belief, v1::Belief& out) {
    to_wire(belief.who, *out.mutable_who());
    to_wire(belief.position, *out.mutable_place());
    if (belief.true_position) to_wire(*belief.true_position, *out.mutable_true_place());
    out.set_action(belief.action);
    out.set_age_s(belief.age_s);
    out.set_in_sight(belief.in_sight);
    out.set_shared(belief.shared);
    out.set_missing(belief.missing);
    if (belief.holder.id != invalid_entity) to_wire(belief.holder, *out.mutable_holder());
    if (belief.informant.id != invalid_entity) to_wire(belief.informant, *out.mutable_informant());
    for (const Position position : belief.trail) to_wire(position, *out.add_trail());
}

void write_option(const why::OptionScore& option, v1::OptionScore& out) {
    out.set_name(option.name);
    out.set_does(option.does);
    if (option.target.id != invalid_entity) to_wire(option.target, *out.mutable_target());
    out.set_candidates(static_cast<uint32_t>(option.candidates));
    out.set_weight(option.weight);
    out.set_weight_rule(option.weight_rule);
    out.set_score(option.score);
    out.set_running(option.running);
    out.set_verdict(wire_verdict(option.verdict));
    out.set_reason(option.reason);
    for (const why::Factor& factor : option.factors) {
        v1::Factor& written = *out.add_factors();
        written.set_name(factor.name);
        written.set_input(factor.input);
        written.set_output(factor.output);
    }
    for (const why::ScoredPoint& point : option.points) {
        v1::ScoredPoint& written = *out.add_points();
        to_wire(point.position, *written.mutable_place());
        written.set_score(point.score);
        written.set_verdict(static_cast<v1::PointVerdict>(raw(point.verdict) + 1));
    }
    for (const why::Memory& memory : option.memories) write_memory(memory, *out.add_memories());
    for (const why::Belief& belief : option.beliefs) write_belief(belief, *out.add_beliefs());
}

void write_field(const why::Field& field, v1::Field& out) {
    out.set_name(field.name);
    to_wire(at_height(field.origin, 0), *out.mutable_origin());
    out.set_step_m(field.step_m);
    out.set_width(static_cast<uint32_t>(field.width));
    out.set_height(static_cast<uint32_t>(field.height));
    out.mutable_values()->Add(field.values.begin(), field.values.end());
}

}  // namespace

void to_wire(const why::Who& who, v1::Who& out) {
    out.set_id(raw(who.id));
    out.set_kind(who.kind);
    out.set_name(who.name);
    out.set_truly(who.truly);
}

void to_wire(const why::Explanation& explanation, v1::Explanation& out) {
    to_wire(explanation.agent, *out.mutable_agent());
    out.set_time_s(explanation.time_s);
    out.set_action(explanation.action);
    if (explanation.target.id != invalid_entity) to_wire(explanation.target, *out.mutable_target());
    out.set_ordered(explanation.ordered);
    out.set_task(explanation.task);
    for (const std::string& note : explanation.notes) out.add_notes(note);
    for (const why::Level& level : explanation.levels) {
        v1::Level& written = *out.add_levels();
        written.set_behavior(level.behavior);
        written.set_on_stack(level.on_stack);
        written.set_secondary(level.secondary);
        for (const why::OptionScore& option : level.options) write_option(option, *written.add_options());
    }
}

void to_wire(const why::Explanation& explanation, const std::string& not_option, v1::Because& out) {
    out.set_text(not_option.empty() ? why::describe(explanation) : why::describe_not(explanation, not_option));
    to_wire(explanation, *out.mutable_explanation());
}

void to_wire(const why::MindPicture& picture, v1::MindPicture& out) {
    to_wire(picture.explanation, *out.mutable_explanation());
    out.set_sight_range_m(picture.sight_range_m);
    out.set_sight_angle_degrees(picture.sight_angle_degrees);
    for (const why::Ray& ray : picture.rays) {
        v1::Ray& written = *out.add_rays();
        written.set_heading_degrees(ray.heading_degrees);
        written.set_distance_m(ray.distance_m);
        written.set_hit(ray.hit);
    }
    for (const why::Belief& belief : picture.beliefs) write_belief(belief, *out.add_beliefs());
    for (const why::Memory& memory : picture.memories) write_memory(memory, *out.add_memories());
    for (const why::Field& field : picture.fields) write_field(field, *out.add_fields());
    for (const Position position : picture.path) to_wire(position, *out.add_path());
}

void to_wire(const why::Holder& holder, v1::Holder& out) {
    out.set_agent(raw(holder.agent));
    out.set_strength(holder.strength);
    out.set_source(wire_source(holder.source));
    out.set_informant(raw(holder.informant));
    out.set_actor(raw(holder.actor));
    out.set_invented(holder.provenance.invented);
    out.set_misheard(holder.provenance.misheard);
}

}  // namespace hearsay::net
