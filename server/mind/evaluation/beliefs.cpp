#include "mind/evaluation/beliefs.hpp"

#include "core/optional_if.hpp"
#include "mind/evaluation/formation.hpp"
#include "mind/evaluation/influence.hpp"
#include "model/intent.hpp"
#include "model/places_call.hpp"
#include "model/ray_fan.hpp"
#include "model/spawn_info_reader.hpp"
#include "rules/evaluator.hpp"

namespace hearsay {
namespace {

/// What a descriptor's `on_beliefs` is given.
struct BeliefCall : functions::Call {
    Vec3 operands;  ///< See EvalContext::answer.
    Beliefs& beliefs;
    const Sighting& about;  ///< What is believed of the call's entity.

    const SelfState& self() const { return beliefs.self; }
    Tick now() const { return beliefs.context.now; }
    const Associations& associations() const { return beliefs.mind.memory.associations(); }
    float if_known(float value) const { return about.known ? value : not_a_number; }
};

struct StackReader {
    const Mind& mind;
    const CompiledScoring& scoring;

    bool is_on(const Stack& stack, ActivityTagId activity) const {
        bool is_found = false;
        for (const Frame& frame : stack) {
            const CompiledScoring::OptionIndex& index = scoring.options[frame.option];
            is_found |= !both(index.activity_tag != activity, index.behavior_tag != activity);
        }
        return is_found;
    }
};

/// The part of a BeliefCall that `doing` uses.
struct DoingCall : functions::Call {
    StackReader beliefs;
    const SelfState& own_state;

    const SelfState& self() const { return own_state; }
};

template <class Descriptor>
double answer_of(Beliefs& beliefs, const Node& query, Vec3 operands, const Sighting& about) {
    if constexpr (functions::is_in_thoughts(Descriptor::info.context))
        return Descriptor::on_beliefs(BeliefCall{{query, beliefs.context.rules}, operands, beliefs, about});
    else
        functions::fail_out_of_context(query);
}

}  // namespace

constexpr decltype(Beliefs::answers) Beliefs::answers = functions::make_table<first_query, Op::end>(
    []<class Descriptor>(Descriptor /*function*/) { return &answer_of<Descriptor>; });

[[gnu::noinline]] double evaluate(const Expression& expression, const Node& node, Beliefs& beliefs) {
    return evaluator::value_of(expression, node, beliefs);
}

[[gnu::noinline]] std::optional<Position> evaluate_place(const Expression& place, Beliefs& beliefs) {
    return evaluator::place_of(place, place.root(), beliefs);
}

[[gnu::noinline]] bool holds(const Expression& condition, Beliefs& beliefs) {
    return evaluator::run(TestSpan(condition), beliefs);
}

// NOLINTNEXTLINE(*-member-init): the columns are written before they are read, and clearing them costs every think.
Beliefs::Beliefs(const Mind& whose, const SelfState& me, const ThinkContext& now, Use use, Caches* writable)
    : EvalContext(Source::beliefs),
      mind(whose),
      self(me),
      context(now),
      memory_context(memory_context_of(whose, me.kind, now)),
      caches(writable),
      labels_(now.scoring.labels[me.kind].rows.data()),
      own_random_(now.random.with(me.id)),
      use_(use) {}

EntityId Beliefs::entity(Subject subject) {
    if (subject.who == Subject::Who::me) return self.id;
    if (subject.who >= Subject::Who::owner) return ref_of(subject).id;
    return subject.who == Subject::Who::actor ? actor.id : target.id;
}

EntityRef Beliefs::ref_of(Subject subject) {
    if (subject.who == Subject::Who::teller) return teller;
    if (subject.who == Subject::Who::recalled)
        return strongest_actor(mind, subject.concept_id(), context.now, context.rules);
    if (subject.who != Subject::Who::owner) return {entity(subject)};
    return mind.aliases->resolve({context.spawn_info->owner_known_to(self.id, entity(subject.owned_one()))});
}

EntityRef strongest_actor(const Mind& mind, ConceptId concept_id, Tick now, const Rulebook& rules) {
    const Association* const held = mind.memory.associations().strongest(concept_id, now, rules.concepts);
    return held == nullptr ? EntityRef{} : EntityRef{held->actor, held->actor_kind};
}

Sighting Beliefs::myself() const {
    return {.id = self.id,
            .kind = self.kind,
            .action = self.action,
            .known = true,
            .in_sight = true,
            .position = self.position};
}

Sighting Beliefs::recall(EntityRef entity_ref) const {
    if (entity_ref.id == self.id) return myself();
    Sighting sighting = mind.memory.recall(entity_ref.id, memory_context);
    if (sighting.kind == none<KindId>) sighting.kind = entity_ref.kind;
    return sighting;
}

double Beliefs::answer_about_other(const Node& query, Vec3 operands) {
    if (query.subject.who == Subject::Who::actor) return answer_about(query, operands, actor);
    return answer_about(query, operands, recall(ref_of(query.subject)));
}

std::optional<Position> Beliefs::locate(const Node& place, Vec3 operands) {
    const Subject::Who who = place.subject.who;
    if (who == Subject::Who::absent || who == Subject::Who::target) return locate_about(place, operands, target);
    return locate_about(place, operands, who == Subject::Who::actor ? actor : recall(ref_of(place.subject)));
}

std::optional<Position> Beliefs::locate_about(const Node& place, Vec3 operands, const Sighting& about) {
    if (place.position_type == PositionExprType::entity) return optional_if(about.known, about.position);
    if (place.position_type == PositionExprType::candidate) return candidate;
    if (place.position_type == PositionExprType::offset) return locate_offset(operands, about, *this);
    const Position point = place.position_type == PositionExprType::point
                               ? functions::ground_of_operands(place, operands, context.terrain, self.position)
                               : Position{};
    return hearsay::locate(place.position_type, place.name, point, *this);
}

double Beliefs::answer_between(const Node& query, Position from, Position to) {
    return PlacesCall{{query, context.rules}, context.terrain, from, to, self.heading}.value();
}

std::optional<Motion> Beliefs::motion_of(const Sighting& sighting) const {
    if (sighting.id == self.id) return Motion{self.heading, length(self.velocity)};
    if (!sighting.known) return std::nullopt;
    const std::optional<Motion> seen = sighting.shared ? std::nullopt : mind.seen_motions.of(sighting.id);
    return seen || sighting.details == nullptr ? seen : Motion{sighting.details->heading};
}

float Beliefs::random(uint16_t call_site, EntityId target_id) const {
    // A criterion has no option, so its draw is the same for every caller.
    if (!judges_action_ || option == none<OptionId>) return draw(random_key_of(option, call_site), target_id);
    return draw_from(action_seed(option, target_id), self.id, call_site);
}

uint32_t Beliefs::action_seed(OptionId of, EntityId on) const {
    const bool goes_on = self.running != nullptr && self.running->option == of && self.running->target == on;
    return goes_on ? self.running->seed : seed_of_action(context.random, self.id, of, on);
}

float Beliefs::strongest_memory(ConceptId concept_id) {
    if (std::exchange(last_asked_, concept_id) != concept_id)
        last_strength_ = mind.memory.associations().strength_of(concept_id, context.now, context.rules.concepts);
    return last_strength_;
}

bool Beliefs::is_on(const Stack& stack, ActivityTagId activity) const {
    return StackReader{mind, context.scoring}.is_on(stack, activity);
}

double answer_doing(const Node& query, const Mind& mind, const SelfState& self, const Rulebook& rules,
                    const CompiledScoring& scoring) {
    return functions::Function<Op::doing>::on_beliefs(DoingCall{{query, rules}, {mind, scoring}, self});
}

}  // namespace hearsay
