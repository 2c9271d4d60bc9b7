#include <algorithm>

#include "core/simd/prefetch.hpp"
#include "mind/synthesis.hpp"
#include "mind/think.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "world/detail.hpp"
#include "world/kind_spread.hpp"

namespace hearsay {
namespace {

using why::Source;

/// After this long, a despawned item is removed from common knowledge, which would otherwise only grow.
constexpr double common_removal_delay_s = 600;

/// Makes the index of holders cover the sightings of the entity's kind, or of every kind if that is not known.
void cover_announcement(SimState& state, EntityId id) {
    const CommonKnowledge::Entry* entry = state.common.find(id);
    const KindId kind = entry != nullptr ? entry->kind : state.world.ref_of(id).kind;
    if (kind != none<KindId>) return state.sighting_holders.cover_announcements(kind);
    for (const Kind& any : state.rules().kinds)
        state.sighting_holders.cover_announcements(state.rules().kinds.id_of(any));
}

/// Updates common knowledge, and returns the entities whose private corrections are obsolete.
std::vector<EntityId> update_common_knowledge(SimState& state) {
    World& world = state.world;
    std::vector<EntityId> announced = world.tick_events.announcements;
    for (const DespawnEvent& despawned : world.scene.despawns) {
        if (state.common.find(despawned.id) == nullptr) continue;
        state.common.mark_removed(despawned.id);
        state.common_removals.emplace_back(world.now() + state.rules().ticks(common_removal_delay_s), despawned.id);
    }
    for (auto& due = state.common_removals; !due.empty() && due.front().first <= world.now(); due.pop_front())
        announced.push_back(due.front().second);
    for (const EntityId id : announced) cover_announcement(state, id);
    for (const EntityId id : announced) {
        if (const Slot slot = world.scene.slot_of(id); slot == no_slot) {
            state.common.erase(id);
        } else {
            state.common.announce(
                state.borrow_scratch()->sight_query.percepts_of(state.perception_context(), {&slot, 1})[0],
                state.rules().visible_stats.size(), world.now());
        }
    }
    state.common.refresh();
    return announced;
}

/// Routes what reaches minds at any distance: announcements, and for `forget_removed` every despawn.
void route_news(SimState& state, const std::vector<EntityId>& announced, std::vector<Stimulus>& stimuli) {
    const World& world = state.world;
    const std::vector<DespawnEvent>& despawns = world.scene.despawns;
    const bool has_removals = !despawns.empty() && std::ranges::any_of(state.rules().kinds, &Kind::forget_removed);
    if (has_removals) state.sighting_holders.cover_removals();
    state.sighting_holders.update(state);
    for (uint32_t index = 0; index < announced.size(); ++index)
        state.sighting_holders.for_each_holder(announced[index], [&](Slot slot) {
            if (state.mind_at(slot) != nullptr) stimuli.push_back({slot, Stimulus::Type::announcement, index});
        });
    for (uint32_t index = 0; has_removals && index < despawns.size(); ++index)
        state.sighting_holders.for_each_holder(despawns[index].id, [&](Slot slot) {
            if (state.mind_at(slot) != nullptr) stimuli.push_back({slot, Stimulus::Type::removal, index});
        });
}

/// Routes the tick's events, as stimuli, to the minds that they concern.
class StimulusRouter {
public:
    StimulusRouter(const SimState& state, std::vector<Stimulus>& stimuli)
        : state_(state), scene_(state.world.scene), stimuli_(stimuli) {}

    void to(EntityId id, Stimulus::Type type, size_t index, Source source = {}) {
        to(scene_.slot_of(id), type, index, source);
    }

    void event(size_t index, const WitnessFinder& witnesses, WorkerScratch& scratch) {
        const Event& event = scene_.events[index];
        to(event.actor, Stimulus::Type::event, index, Source::did);
        to(event.target, Stimulus::Type::event, index, Source::felt);
        to_witnesses(witnesses, event.position, event.noise_m, Stimulus::Type::event, index, scratch);
    }

    void despawned(size_t index, const WitnessFinder& witnesses, WorkerScratch& scratch) {
        to(scene_.despawns[index].by, Stimulus::Type::despawned, index);
        to_witnesses(witnesses, scene_.despawns[index].position, 0, Stimulus::Type::despawned, index, scratch);
    }

private:
    void to(Slot slot, Stimulus::Type type, size_t index, Source source) {
        if (slot != no_slot && state_.world.entity_flags[slot].thinks)
            stimuli_.push_back({slot, type, static_cast<uint32_t>(index), source});
    }

    void to_witnesses(const WitnessFinder& witnesses, Position position, float noise_m, Stimulus::Type type,
                      size_t index, WorkerScratch& scratch) {
        witnesses.for_each(position, noise_m, scratch.witness_candidates,
                           [&](Slot slot, bool saw) { to(slot, type, index, saw ? Source::seen : Source::heard); });
    }

    const SimState& state_;
    const Scene& scene_;
    std::vector<Stimulus>& stimuli_;
};

void route_to_witnesses(SimState& state, std::vector<Stimulus>& stimuli) {
    const Scene& scene = state.world.scene;
    const size_t count = scene.events.size() + scene.despawns.size();
    if (count == 0) return;
    const WitnessFinder witnesses = witness_finder_of(state);
    state.jobs.for_ranges(count, 4, [&](size_t first, size_t last, size_t worker) {
        const ScratchLease scratch = state.borrow_scratch();
        StimulusRouter address(state, state.worker_outputs[worker].stimuli);
        for (size_t at = first; at < last; ++at)
            at < scene.events.size() ? address.event(at, witnesses, *scratch)
                                     : address.despawned(at - scene.events.size(), witnesses, *scratch);
    });
    state.gather(stimuli, [](WorkerOutput& output) -> auto& { return output.stimuli; });
}

std::vector<Stimulus> route_tick_events(SimState& state, const std::vector<EntityId>& announced) {
    const TickEvents& tick_events = state.world.tick_events;
    std::vector<Stimulus> stimuli;
    route_news(state, announced, stimuli);
    route_to_witnesses(state, stimuli);
    StimulusRouter address(state, stimuli);
    for (const TickEvents::Loss& loss : tick_events.losses)
        address.to(loss.loser, Stimulus::Type::event, loss.event, Source::felt);
    for (const StatChange& change : tick_events.changes)
        if (change.felt) address.to(change.entity, Stimulus::Type::event, change.cause_index, Source::felt);
    for (size_t i = 0; i < tick_events.memory_edits.size(); ++i)
        address.to(tick_events.memory_edits[i].agent, Stimulus::Type::memory_edit, i);
    for (size_t i = 0; i < tick_events.tellings.size(); ++i)
        address.to(tick_events.tellings[i].to, Stimulus::Type::telling, i);
    for (size_t i = 0; i < tick_events.reveals.size(); ++i)
        address.to(tick_events.reveals[i].to, Stimulus::Type::reveal, i);
    for (size_t i = 0; i < tick_events.action_results.size(); ++i) {
        const ActionResult& action_result = tick_events.action_results[i];
        if (state.world.entity_flags[action_result.slot].thinks)
            stimuli.push_back({action_result.slot, Stimulus::Type::action_result, static_cast<uint32_t>(i)});
    }
    // If one event reached one mind in several ways, the most direct sorts first and is kept.
    std::ranges::sort(stimuli);
    const auto repeats =
        std::ranges::unique(stimuli, {}, [](const Stimulus& it) { return std::tuple{it.to, it.type, it.index}; });
    stimuli.erase(repeats.begin(), repeats.end());
    return stimuli;
}

std::pair<uint32_t, EntityId> subject_of(const StatChange& change) { return {change.cause_index, change.entity}; }

/// Applies stimuli to one mind. It writes only to that mind.
class StimulusProcessor {
public:
    StimulusProcessor(SimState& state, Slot slot, const ThinkContext& context, WorkerScratch& scratch,
                      WorkerOutput& output)
        : state_(state),
          mind_(*state.mind_to_write(slot)),
          self_(state.world.present_self(slot, scratch.own_stats)),
          context_(context),
          memory_context_(memory_context_of(mind_, self_.kind, context)),
          scratch_(scratch),
          output_(output),
          slot_(slot) {}

    void witness(uint32_t cause_index, Source source) {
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
        if (source == Source::heard) event = {.action = event.action, .position = event.position};
        // One that has been struck is near by now.
        if (source == Source::felt && !stays_far(world, slot_)) think_soon();
        // A periodic effect's actor is its owner, who may be anywhere by now.
        if (!is_periodic_effect && (source == Source::felt || source == Source::seen))
            perceive_entity(event.actor, &event);
        const bool moves_item = context_.rules.traits_of(event.action).moves_item;
        if (moves_item && (source != Source::seen || mind_.sight_params.notices->has(event.target_kind)))
            perceive_entity(event.target);
        synthesize(mind_, self_, event, source, context_, changes_to(event.target));
    }

    void apply_memory_edit(const TickEvents::MemoryEdit& memory_edit) {
        const EntityId actor = memory_edit.actor.id;
        if (memory_edit.strength == 0)
            return mind_.memory.forget(memory_edit.concept_id,
                                       actor == invalid_entity ? std::nullopt : std::optional(actor));
        perceive_entity(actor);
        mind_.memory.remember({.actor = actor,
                               .target = self_.id,
                               .source = Source::planted,
                               .stamped = context_.now,
                               .concept_id = memory_edit.concept_id,
                               .position = memory_edit.position,
                               .strength = memory_edit.strength,
                               .actor_kind = memory_edit.actor.kind,
                               .target_kind = self_.kind},
                              memory_context_);
    }

    void hear(const std::vector<Association>& rumours) {
        for (const Association& rumour : rumours) mind_.memory.remember(rumour, memory_context_);
    }

    void hear_announcement(EntityId id) { mind_.memory.note_announced(id, memory_context_); }

    void hear_of_removal(EntityId id) {
        if (memory_context_.kind.forget_removed) mind_.memory.drop(id);
    }

    void apply_reveal(EntityId id) {
        if (!perceive_entity(id)) perceive_despawn(id);
    }

    void perceive_despawn(EntityId id) {
        if (state_.world.scene.slot_of(id) == no_slot && mind_.memory.recall(id, memory_context_).known)
            mind_.memory.note_gone(id, memory_context_);
    }

    void take_action_result(const ActionResult& action_result) {
        if (!action_result.at_once && !action_result.secondary && action_result.outcome.result != Result::interrupted)
            think_soon();
        learn(mind_, self_, action_result, context_, output_.results.problem_reports);
        state_.view_cones[slot_] = mind_.sight_params.view_cone;
    }

private:
    void think_soon() { state_.think_at[slot_] = context_.now + 1; }

    /// An actor is seen where it acted, and not where its effects have since put it.
    bool perceive_entity(EntityId id, const Event* event = nullptr) {
        const Slot slot = state_.world.scene.slot_of(id);
        if (slot == no_slot || slot == slot_) return slot == slot_;
        Percept percept = scratch_.sight_query.percepts_of(state_.perception_context(), {&slot, 1})[0];
        if (event != nullptr) {
            percept.action = event->action;
            percept.position = event->position;
        }
        mind_.memory.note(percept, memory_context_, context_.now);
        if (memory_context_.kind.tracks_motion) mind_.seen_motions.note(state_.world.scene.bodies[slot]);
        return true;
    }

    SimState& state_;
    Mind& mind_;
    SelfState self_;
    const ThinkContext& context_;
    MemoryContext memory_context_;
    WorkerScratch& scratch_;
    WorkerOutput& output_;
    Slot slot_;
};

/// Prefetches the minds that receive the next stimuli.
void fetch_ahead(const SimState& state, std::span<const Stimulus> stimuli) {
    const auto ahead = [&](size_t steps) -> const Stimulus& { return stimuli[std::min(steps, stimuli.size() - 1)]; };
    prefetch_bytes(&state.minds[ahead(5).to], 1);
    prefetch_bytes(state.minds[ahead(3).to].get(), sizeof(Mind));
    prefetch_bytes(&state.world.activities[ahead(3).to], sizeof(Activity));
    const Mind& next = *state.minds[ahead(1).to];
    if (ahead(1).type == Stimulus::Type::action_result) return prefetch_bytes(next.stack.data(), 1);
    next.memory.associations().prefetch_chains();
    next.memory.associations().prefetch_slots();
    next.memory.sightings().prefetch_who_and_when();
    next.memory.sightings().prefetch_where();
}

}  // namespace

WitnessFinder witness_finder_of(const SimState& state) {
    const KindSpread ranges(state.rules(), state.world.population, [](const Kind& kind) { return kind.sight.range_m; });
    const float limit_m = 2 * ranges.quantile(0.5);
    float usual_m = ranges.largest_up_to(limit_m);
    float max_m = ranges.largest();
    for (const float range_m : state.compiled().option_view_ranges_m) {
        if (range_m <= limit_m) usual_m = std::max(usual_m, range_m);
        max_m = std::max(max_m, range_m);
    }
    if (state.rules().uses.varying_sight) max_m = infinity;
    // Listing those who see further visits every agent, which a little more range is not worth.
    if (max_m <= 1.5F * usual_m) usual_m = max_m;
    return {state.perception_context(), state.view_cones, state.world.sets.agents, usual_m, max_m};
}

void witness_phase(SimState& state) {
    const Scene& scene = state.world.scene;
    const TickEvents& tick_events = state.world.tick_events;
    const std::vector<EntityId> announced = update_common_knowledge(state);

    // What tellers say is copied first, since their own minds are about to change.
    std::vector<std::vector<Association>> rumours(tick_events.tellings.size());
    state.jobs.for_ranges(rumours.size(), 16, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        const ThinkContext context = state.think_context(*scratch);
        for (size_t at = first; at < last; ++at)
            if (const Mind* teller = state.mind_at(scene.slot_of(tick_events.tellings[at].subject)))
                rumours[at] = rumours_of(*teller, tick_events.tellings[at].subject, context);
    });

    std::ranges::stable_sort(state.world.tick_events.changes, {}, subject_of);
    const std::vector<MassForget> mass_forgets = extract_mass_forgets(state.world);
    const std::vector<Stimulus> stimuli = route_tick_events(state, announced);
    state.jobs.for_ranges(stimuli.size(), 16, [&](size_t first, size_t last, size_t worker) {
        const ScratchLease scratch = state.borrow_scratch();
        const ThinkContext context = state.think_context(*scratch);
        // All of a mind's stimuli are handled by the range in which they start.
        size_t at = first;
        while (at > 0 && at < last && stimuli[at].to == stimuli[first - 1].to) ++at;
        while (at < last) {
            const Slot slot = stimuli[at].to;
            fetch_ahead(state, std::span(stimuli).subspan(at, last - at));
            const CostScope witnessing(state.worker_outputs[worker].cost_meter.get(),
                                       {CostType::witness, scene.bodies[slot].kind});
            StimulusProcessor learner(state, slot, context, *scratch, state.worker_outputs[worker]);
            for (; at < stimuli.size() && stimuli[at].to == slot; ++at) {
                const auto [to, type, index, source] = stimuli[at];
                if (type == Stimulus::Type::announcement) learner.hear_announcement(announced[index]);
                if (type == Stimulus::Type::removal) learner.hear_of_removal(scene.despawns[index].id);
                if (type == Stimulus::Type::event) learner.witness(index, source);
                if (type == Stimulus::Type::telling) learner.hear(rumours[index]);
                if (type == Stimulus::Type::reveal) learner.apply_reveal(tick_events.reveals[index].subject);
                if (type == Stimulus::Type::despawned) learner.perceive_despawn(scene.despawns[index].id);
                if (type == Stimulus::Type::memory_edit) learner.apply_memory_edit(tick_events.memory_edits[index]);
                if (type == Stimulus::Type::action_result)
                    learner.take_action_result(tick_events.action_results[index]);
            }
            state.note_new_sightings(slot, state.worker_outputs[worker]);
            note_associations(state, slot, context.now, state.worker_outputs[worker]);
            if (scene.has_detail && state.minds[slot]->memory.has_gained_association_on(context.now))
                state.worker_outputs[worker].detail.alerted.push_back(slot);
        }
    });
    apply_mass_forgets(state, mass_forgets);
}

}  // namespace hearsay
