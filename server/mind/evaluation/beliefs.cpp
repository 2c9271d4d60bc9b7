#include "mind/evaluation/beliefs.hpp"

#include "mind/evaluation/influence.hpp"
#include "model/intent.hpp"
#include "model/ray_fan.hpp"
#include "model/spawn_info_reader.hpp"

namespace hearsay {
namespace {

constexpr float as_number(bool value) { return value ? 1 : 0; }

}  // namespace

// NOLINTNEXTLINE(*-member-init): the columns are written before they are read, and clearing them costs every think.
Beliefs::Beliefs(const Mind& whose, const SelfState& me, const ThinkContext& now, Use use, Caches* writable)
    : EvalContext(Source::beliefs),
      mind(whose),
      self(me),
      context(now),
      memory_context(memory_context_of(whose, me.kind, now)),
      caches(writable),
      use_(use) {}

EntityId Beliefs::entity(Subject subject) {
    if (subject.who == Subject::Who::me) return self.id;
    if (subject.who == Subject::Who::owner) return context.spawn_info->owner_of(entity({subject.owned}));
    return subject.who == Subject::Who::actor ? actor.id : target.id;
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

double Beliefs::answer(const Node& query, Vec2 operands) {
    if (query.subject.who != Subject::Who::me) {
        if (query.subject.who == Subject::Who::owner) return answer_about_owner(query, operands);
        return answer_about(query, operands, query.subject.who == Subject::Who::actor ? actor : target);
    }
    if (query.op == Op::stat) return self.stats[query.name];
    return answer_about(query, operands, myself());
}

[[gnu::noinline]] double Beliefs::answer_about_owner(const Node& query, Vec2 operands) {
    return answer_about(query, operands, recall({entity(query.subject)}));
}

float Beliefs::change_of(StatId stat) const {
    float sum = 0;
    for (const StatChange& change : changes) sum += change.stat == stat ? change.by : 0;
    return sum;
}

double Beliefs::answer_about(const Node& query, Vec2 operands, const Sighting& about) {
    const Rulebook& rules = context.rules;
    const Associations& associations = mind.memory.associations();
    const Tick now = context.now;
    const auto if_known = [&](float value) { return about.known ? value : not_a_number; };
    switch (query.op) {
        case Op::stat:
            if (about.id == self.id) return self.stats[query.name];
            return about.known ? about.stat(rules.stats[query.name_as<StatId>()].visible_index) : not_a_number;
        case Op::x:
            return if_known(rules.metric.flat(about.position).x);
        case Op::y:
            return if_known(rules.metric.flat(about.position).y);
        case Op::z:
            return if_known(context.terrain.point_of(about.position).z);
        case Op::distance:
            return if_known(rules.metric(about.position, self.position));
        case Op::distance_to: {
            if (query.position_type == PositionExprType::point)
                operands = context.terrain.ground_of_operands(operands, query.operand_count == 3, self.position);
            const std::optional<Vec2> position = locate(query.position_type, query.name, operands, *this);
            return position ? rules.metric(*position, self.position) : not_a_number;
        }
        case Op::is:
            return as_number(fits(about, query.name_as<LabelId>()));
        case Op::sees:
            return as_number(about.known && about.in_sight);
        case Op::knows:
            return as_number(about.known);
        case Op::last_seen:
            return if_known(static_cast<float>(about.age) / static_cast<float>(rules.tick_rate));
        case Op::observations:
            return about.known ? static_cast<float>(std::max<size_t>(mind.memory.trails().of(about.id).size(), 1)) : 0;
        case Op::remembers:
            if (query.subject.who == Subject::Who::absent) return strongest_memory(query.name_as<ConceptId>());
            return associations.strength_of(query.name_as<ConceptId>(), about.id, now, rules.concepts);
        case Op::remembers_here: {
            const Association* strongest = associations.strongest_near(query.name_as<ConceptId>(), self.position,
                                                                       operands.x, now, rules.concepts, rules.metric);
            return strongest == nullptr ? 0 : strongest->strength_at(now, rules.concepts);
        }
        case Op::count:
            return count(query.name_as<LabelId>());
        case Op::influence:
            return influence_here(query.name_as<LabelId>(), *this);
        case Op::doing:
            return as_number(is_doing(query.name_as<ActivityTagId>()));
        case Op::seen_doing:
            return as_number(about.known && about.action == query.name_as<ActionId>());
        case Op::hour:
            return rules.hour_at(now);
        case Op::random:
            // A criterion has no option, and is the same whoever asks.
            if (!judges_action_ || option == none<OptionId>) return draw(query.name);
            return draw_from(action_seed(option, target.id), self.id, query.name);
        case Op::carrying:
            return as_number(self.carried.id != invalid_entity && fits(recall(self.carried), query.name_as<LabelId>()));
        case Op::misplaced:
            return as_number(about.known && about.details != nullptr &&
                             rules.metric(about.position, about.details->home) > misplaced_m);
        case Op::held:
            return as_number(about.known && about.holder() != invalid_entity);
        case Op::progress:
            return self.progress;
        case Op::open_tasks:
            return static_cast<double>(context.tasks.open[query.name_as<TaskId>()]);
        case Op::completed:
            return static_cast<double>(context.tasks.completed[query.name_as<TaskId>()]);
        case Op::ray:
            return context.rays->ray(self.id, query.name_as<LabelId>(), operands.x);
        case Op::change:
            return change_of(query.name_as<StatId>());
        default:
            return not_a_number;
    }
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

float Beliefs::memory_of(ConceptId concept_id, const SightingPage& page, int lane) const {
    if (!has_lane(page.actor_in[concept_class(concept_id)], lane)) return 0;
    return mind.memory.associations().strength_of(concept_id, page.id(lane), context.now, context.rules.concepts);
}

bool Beliefs::is_doing(ActivityTagId name) const {
    const Rulebook& rules = context.rules;
    if (rules.actions[self.action].activity_tag == name) return true;
    if (self.task != none<TaskId> && rules.tasks[self.task].activity_tag == name) return true;
    const auto is_named = [&](const Frame& frame) {
        const Option& held = rules.options[frame.option];
        return held.activity_tag == name || rules.behaviors[held.owner].activity_tag == name;
    };
    return (!self.ordered && std::ranges::any_of(mind.stack, is_named)) ||
           std::ranges::any_of(mind.secondary, is_named);
}

}  // namespace hearsay
