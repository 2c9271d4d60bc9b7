#include "sim/phases/stimulus_processor.hpp"

#include <algorithm>

#include "actions/concealment.hpp"
#include "mind/synthesis.hpp"
#include "mind/think.hpp"
#include "sim/phases/appearance.hpp"
#include "sim/phases/tellings.hpp"
#include "world/detail.hpp"

namespace hearsay {

StimulusProcessor::StimulusProcessor(SimState& state, Slot slot, const ThinkContext& context,
                                     const VacatedSlots& vacated, WorkerScratch& scratch, WorkerOutput& output)
    : state_(state),
      mind_(*state.mind_to_write(slot)),
      self_(state.world.present_self(slot, scratch.own_stats)),
      context_(context),
      memory_context_(memory_context_of(mind_, self_.kind, context)),
      vacated_(vacated),
      scratch_(scratch),
      output_(output),
      slot_(slot) {}

void StimulusProcessor::witness(uint32_t cause_index, why::Source source) {
    using why::Source;
    const World& world = state_.world;
    const bool is_periodic_effect = (cause_index & periodic_cause_bit) != 0;
    Event event = is_periodic_effect ? world.tick_events.periodic_effects[cause_index & ~periodic_cause_bit]
                                     : world.scene.events[cause_index];
    const auto changes_to = [&](EntityId id) -> std::span<const StatChange> {
        return std::ranges::equal_range(world.tick_events.changes, std::pair{cause_index, id}, {}, subject_of);
    };
    if (std::ranges::any_of(changes_to(self_.id), &StatChange::felt)) {
        event.target = self_.id;
        event.target_kind = self_.kind;
    }
    const EntityId true_target = event.target;
    if (context_.rules.uses.stealth && source != Source::heard) {
        source = allow_for_stealth(event, source, is_periodic_effect);
        const float away_m = context_.rules.metric(self_.position, event.position);
        if (source == Source::heard && (event.noise_m <= 0 || away_m > event.noise_m)) return;
    }
    if (source == Source::heard) return hear_noise(event);

    // One that has been struck is near by now.
    if (source == Source::felt && !stays_far(world, slot_)) think_soon();
    // A periodic effect's actor is its owner, who may be anywhere by now.
    if (!is_periodic_effect && source != Source::did) perceive(world.scene.slot_of(event.actor), &event);
    const bool moves_item = context_.rules.traits_of(event.action).moves_item;
    if (moves_item && (source != Source::seen || mind_.sight_params.notices->has(event.target_kind)))
        perceive(world.scene.slot_of(event.target));
    synthesize(mind_, self_, event, source, context_,
               changes_to(event.target == invalid_entity ? invalid_entity : true_target));
}

void StimulusProcessor::hear_noise(const Event& noise) {
    synthesize(mind_, self_, {.action = noise.action, .position = noise.position}, why::Source::heard, context_);
}

void StimulusProcessor::hear_telling(const TickEvents::Telling& telling, const Testimony& testimony) {
    hear(mind_, self_, testimony, teller_to(state_, slot_, telling), context_);
}

void StimulusProcessor::hear_of_removal(const DespawnEvent& despawned) {
    if (!memory_context_.kind.forget_removed) return;
    mind_.memory.drop(despawned.id);
    if (context_.rules.uses.disguises) mind_.memory.drop(as_perceived({despawned.id, despawned.kind}).id);
}

void StimulusProcessor::see_despawn(const DespawnEvent& despawned) {
    note_gone(context_.rules.uses.stealth ? as_perceived({despawned.id, despawned.kind}).id : despawned.id);
}

void StimulusProcessor::apply_memory_edit(const TickEvents::MemoryEdit& memory_edit) {
    const EntityRef actor = mind_.aliases->resolve(memory_edit.actor);
    if (memory_edit.strength == 0)
        return mind_.memory.forget(memory_edit.concept_id,
                                   actor.id == invalid_entity ? std::nullopt : std::optional(actor.id));
    perceive(slot_as_perceived(state_.world, state_, slot_, actor.id));
    mind_.memory.remember({.actor = actor.id,
                           .target = self_.id,
                           .source = why::Source::planted,
                           .stamped = context_.now,
                           .concept_id = memory_edit.concept_id,
                           .position = memory_edit.position,
                           .strength = memory_edit.strength,
                           .actor_kind = actor.kind,
                           .target_kind = self_.kind},
                          memory_context_);
}

void StimulusProcessor::apply_reveal(EntityId id) {
    const Slot slot = state_.world.scene.slot_of(id);
    slot == no_slot ? note_gone(id) : perceive(slot);
}

void StimulusProcessor::take_action_result(const ActionResult& action_result) {
    if (!action_result.at_once && !action_result.secondary && action_result.outcome.result != Result::interrupted)
        think_soon();
    learn(mind_, self_, action_result, context_, output_.results.problem_reports);
    state_.view_cones[slot_] = mind_.sight_params.view_cone;
}

Slot StimulusProcessor::slot_on_tick(EntityId id) const {
    const Slot slot = state_.world.scene.slot_of(id);
    const auto vacated = slot == no_slot ? vacated_.find(id) : vacated_.end();
    return vacated == vacated_.end() ? slot : vacated->second;
}

/// Nobody, if it is hidden.
EntityRef StimulusProcessor::as_perceived(EntityRef truth) const {
    const Slot slot = slot_on_tick(truth.id);
    if (slot == no_slot) return truth;
    return is_hidden(state_.world, slot, slot_) ? EntityRef{} : state_.identity_to(slot_, truth, slot);
}

/// Gives the event the actor and target that this agent perceives. One who cannot make out the actor can only hear it.
why::Source StimulusProcessor::allow_for_stealth(Event& event, why::Source source, bool is_periodic_effect) const {
    const EntityRef truth{event.actor, event.actor_kind};
    const Slot slot = slot_on_tick(truth.id);
    if (source == why::Source::seen && slot != no_slot && !can_make_out(state_, slot_, truth, slot))
        return why::Source::heard;
    EntityRef actor = as_perceived(truth);
    // A periodic effect names its owner as that looked when it began.
    if (is_periodic_effect && actor.id != invalid_entity) actor = mind_.aliases->resolve(truth);
    const EntityRef target = as_perceived({event.target, event.target_kind});
    std::tie(event.actor, event.actor_kind, event.target, event.target_kind) =
        std::tuple{actor.id, actor.kind, target.id, target.kind};
    return source;
}

/// An actor is seen where it acted, and not where its effects have since put it.
void StimulusProcessor::perceive(Slot slot, const Event* event) {
    if (slot == no_slot || slot == slot_) return;
    Percept percept = percept_of(state_, slot_, slot, scratch_);
    if (event != nullptr) {
        percept.action = event->action;
        percept.position = event->position;
    }
    mind_.memory.note(percept, memory_context_, context_.now);
    if (memory_context_.kind.tracks_motion) mind_.seen_motions.note(percept.id, state_.world.scene.bodies[slot]);
    if (context_.rules.uses.gain && mind_.sight_gain(memory_context_.kind, context_.rules) != nullptr)
        mind_.awareness.write().set(percept.id, 1);
}

void StimulusProcessor::note_gone(EntityId id) {
    if (state_.world.scene.slot_of(id) == no_slot && mind_.memory.recall(id, memory_context_).known)
        mind_.memory.note_gone(id, memory_context_);
}

}  // namespace hearsay
