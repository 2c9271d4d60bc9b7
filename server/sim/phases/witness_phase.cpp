#include <algorithm>

#include "core/simd/prefetch.hpp"
#include "sim/phases/appearance.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "sim/phases/stimulus_processor.hpp"
#include "sim/phases/tellings.hpp"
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
    for (uint32_t index = 0; has_removals && index < despawns.size(); ++index) {
        const auto tell_holder = [&](Slot slot) {
            if (state.mind_at(slot) != nullptr) stimuli.push_back({slot, Stimulus::Type::removal, index});
        };
        state.sighting_holders.for_each_holder(despawns[index].id, tell_holder);
        if (const EntityId alias = world.scene.disguises[despawns[index].slot].alias.id; alias != invalid_entity)
            state.sighting_holders.for_each_holder(alias, tell_holder);
    }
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

    void noise(size_t index, const WitnessFinder& witnesses, WorkerScratch& scratch) {
        const Event& noise = state_.world.tick_events.noises[index];
        witnesses.for_each_hearer(noise.position, noise.noise_m, scratch.witness_candidates, [&](Slot slot) {
            const Body& hearer = scene_.bodies[slot];
            if (hearer.id != noise.actor && state_.world.entity_flags[slot].thinks &&
                !state_.rules().kinds[hearer.kind].synthesis[noise.action].empty())
                to(slot, Stimulus::Type::noise, index, Source::heard);
        });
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
    const size_t first_noise = scene.events.size() + scene.despawns.size();
    const size_t count = first_noise + state.world.tick_events.noises.size();
    if (count == 0) return;
    const WitnessFinder witnesses = witness_finder_of(state);
    state.jobs.for_ranges(count, 4, [&](size_t first, size_t last, size_t worker) {
        const ScratchLease scratch = state.borrow_scratch();
        StimulusRouter address(state, state.worker_outputs[worker].stimuli);
        for (size_t at = first; at < last; ++at) {
            if (at < scene.events.size()) {
                address.event(at, witnesses, *scratch);
            } else if (at < first_noise) {
                address.despawned(at - scene.events.size(), witnesses, *scratch);
            } else {
                address.noise(at - first_noise, witnesses, *scratch);
            }
        }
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

    const std::vector<Testimony> testimonies = take_testimonies(state);
    VacatedSlots vacated;
    if (state.rules().uses.stealth)
        for (const DespawnEvent& despawned : scene.despawns) vacated.emplace(despawned.id, despawned.slot);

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
            StimulusProcessor learner(state, slot, context, vacated, *scratch, state.worker_outputs[worker]);
            for (; at < stimuli.size() && stimuli[at].to == slot; ++at) {
                const auto [to, type, index, source] = stimuli[at];
                if (type == Stimulus::Type::announcement) learner.hear_announcement(announced[index]);
                if (type == Stimulus::Type::removal) learner.hear_of_removal(scene.despawns[index]);
                if (type == Stimulus::Type::event) learner.witness(index, source);
                if (type == Stimulus::Type::telling)
                    learner.hear_telling(tick_events.tellings[index], testimonies[index]);
                if (type == Stimulus::Type::noise) learner.hear_noise(tick_events.noises[index]);
                if (type == Stimulus::Type::reveal) learner.apply_reveal(tick_events.reveals[index].subject);
                if (type == Stimulus::Type::despawned) learner.see_despawn(scene.despawns[index]);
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
    // Last, so that this tick's deeds are witnessed under the identities that they were done in.
    if (state.rules().uses.disguises) update_disguises(state);
}

}  // namespace hearsay
