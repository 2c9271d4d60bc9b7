#include "sim/phases/appearance.hpp"

#include <algorithm>

#include "actions/concealment.hpp"
#include "actions/world_eval_context.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "world/disguises.hpp"

namespace hearsay {
namespace {

/// It shows the visible stats of the alias's kind: its own value where it has that stat, or else the kind's first.
void show_as(EntityRef alias, const World& world, Slot slot, Percept& percept, std::span<float> stats) {
    const Kind& shown = world.rules->kinds[alias.kind];
    std::ranges::fill(stats, 0.F);
    for (const auto [stat, index] : shown.visible_stats)
        stats[static_cast<size_t>(index)] =
            world.kind_at(slot).stats[stat] ? percept.stats[index] : static_cast<float>(shown.stats[stat].value_or(0));
    percept.id = alias.id;
    percept.kind = alias.kind;
    percept.stats = stats.data();
    percept.details = has_details(shown)
                          ? ItemDetails{percept.position, world.scene.bodies[slot].heading, percept.details.holder}
                          : ItemDetails{};
}

/// `none` while it appears as itself.
KindId kind_to_wear(const SimState& state, Slot slot) {
    WorldEvalContext truth(state.world, state, bindings_for(state.world, slot));
    for (const DisguiseRule& rule : state.world.kind_at(slot).appears_as)
        if (holds(rule.condition, truth)) return rule.kind;
    return none<KindId>;
}

bool must_change(EntityRef worn, KindId kind) {
    return worn.kind != kind || (kind == none<KindId> && worn.id != invalid_entity);
}

void change_disguise(World& world, Slot slot, KindId kind) {
    wear_alias(world, slot, kind == none<KindId> ? EntityRef{} : EntityRef{EntityId{++world.last_id}, kind});
}

/// So that an agent carries on with a target whose identity it has just learnt.
void retarget(Mind& mind, Intent& intent, EntityId from, EntityRef to) {
    for (Stack* const stack : {&mind.stack, &mind.secondary})
        for (Frame& frame : *stack)
            if (frame.target == from) frame.target = to.id;
    if (mind.target == from) mind.target = to.id;
    if (intent.target == from) std::tie(intent.target, intent.target_kind) = std::pair{to.id, to.kind};
}

/// The witness knew the entity as `known_as` until its disguise changed.
void link_identities(SimState& state, Slot witness, Slot slot, EntityRef known_as, WorkerScratch& scratch) {
    World& world = state.world;
    Mind& mind = *state.mind_to_write(witness);
    const EntityRef truth = world.ref_at(slot);
    const EntityRef alias = world.scene.disguises[slot].alias;
    if (known_as.id == truth.id) {
        if (alias.id != invalid_entity) mind.aliases.write().add(alias.id, truth);
        return;
    }
    const EntityRef now_known_as = alias.id == invalid_entity ? truth : alias;
    const ThinkContext context = state.think_context(scratch);
    const MemoryContext memory_context = memory_context_of(mind, world.scene.bodies[witness].kind, context);
    mind.aliases.write().add(known_as.id, now_known_as);
    mind.memory.merge_identity(known_as.id, now_known_as, memory_context);
    mind.memory.note(percept_of(state, witness, slot, scratch), memory_context, context.now);
    if (mind.awareness->is_gradual()) mind.awareness.write().set(now_known_as.id, 1);
    retarget(mind, world.activities[witness].intent, known_as.id, now_known_as);
    state.note_new_sightings(witness, state.worker_outputs[0]);
    note_associations(state, witness, any_time, state.worker_outputs[0]);
}

}  // namespace

bool SimState::is_hidden_from(Slot observer, Slot slot) const { return is_hidden(world, slot, observer); }

EntityRef SimState::identity_to(Slot observer, EntityRef truth, Slot slot) const {
    const EntityRef alias = world.scene.disguises[slot].alias;
    if (alias.kind == none<KindId> || observer == slot || truth.id == alias.id) return truth;
    if (world.relations.owner_of(world.scene.bodies[observer].id) == truth.id) return truth;
    const Mind* const mind = mind_at(observer);
    return mind == nullptr ? alias : mind->aliases->resolve(alias);
}

EntityId SimState::owner_known_to(EntityId asker, EntityId entity) const {
    const EntityId owner = world.relations.owner_of(entity);
    if (!rules().uses.disguises || owner == invalid_entity || owner == asker || entity == asker) return owner;
    return apparent_owner(world, world.scene.slot_of(entity)).id;
}

[[gnu::noinline]] std::span<const Percept> with_disguises(const SimState& state, Slot observer,
                                                          std::span<const Percept> percepts, WorkerScratch& scratch) {
    if (!state.rules().uses.disguises) return percepts;
    const World& world = state.world;
    const size_t row = std::max<size_t>(state.rules().visible_stats.size(), 1);
    PerceptBuffer& apparent = scratch.apparent;
    apparent.percepts.assign(percepts.begin(), percepts.end());
    grow_to(apparent.stats, percepts.size() * row);
    for (size_t at = 0; at < percepts.size(); ++at) {
        Percept& percept = apparent.percepts[at];
        if (const Slot holder = world.scene.slot_of(percept.details.holder); holder != no_slot)
            percept.details.holder = state.identity_to(observer, world.ref_at(holder), holder).id;
        if (state.rules().kinds[percept.kind].appears_as.empty()) continue;
        const Slot slot = world.scene.slot_of(percept.id);
        if (const EntityRef seen_as = state.identity_to(observer, world.ref_at(slot), slot); seen_as.id != percept.id)
            show_as(seen_as, world, slot, percept, std::span(apparent.stats).subspan(at * row, row));
    }
    return apparent.percepts;
}

[[gnu::noinline]] Percept percept_of(const SimState& state, Slot observer, Slot slot, WorkerScratch& scratch) {
    return with_disguises(state, observer, scratch.sight_query.percepts_of(state.perception_context(), {&slot, 1}),
                          scratch)[0];
}

[[gnu::noinline]] std::span<const Percept> take_in(SimState& state, Slot observer, std::span<const Percept> in_view,
                                                   WorkerScratch& scratch) {
    in_view = with_disguises(state, observer, in_view, scratch);
    const World& world = state.world;
    Mind& mind = *state.minds[observer];
    const Expression* const gain =
        state.rules().uses.gain ? mind.sight_gain(world.kind_at(observer), state.rules()) : nullptr;
    if (gain == nullptr) {
        mind.awareness = {};
        return in_view;
    }

    const Awareness& before = *mind.awareness;
    const float elapsed_s = state.rules().seconds(before.looked_at == never ? 1 : world.now() - before.looked_at);
    Awareness next{before.entries, world.now()};
    for (Awareness::Entry& entry : next.entries) entry.level -= Awareness::loss_per_s * elapsed_s;
    std::vector<Percept>& seen = scratch.apparent.percepts;
    if (seen.data() != in_view.data()) seen.assign(in_view.begin(), in_view.end());
    const Sightings& sightings = mind.memory.sightings();
    std::erase_if(seen, [&](const Percept& percept) {
        WorldEvalContext truth(world, state, bindings_for(world, observer, {percept.id, percept.kind}),
                               WorldEvalContext::Stats::extrapolated);
        const float per_s = evaluate_float(*gain, truth);
        // What it saw under instant sight has no entry.
        const Sightings::Index index = sightings.find(percept.id);
        const bool was_seen = index != Sightings::absent && sightings.at(index, world.now()).in_sight;
        const float level = (was_seen ? 1 : before.level_of(percept.id)) + (std::isnan(per_s) ? 0 : per_s * elapsed_s);
        constexpr float rounding = 1e-5F;
        next.set(percept.id, level >= 1 - rounding ? 1 : level);
        return level < 1 - rounding;
    });
    std::erase_if(next.entries, [](const Awareness::Entry& entry) { return !(entry.level > 0); });
    mind.awareness.write() = std::move(next);
    return seen;
}

bool can_make_out(const SimState& state, Slot observer, EntityRef truth, Slot slot) {
    if (slot == observer) return true;
    if (is_hidden(state.world, slot, observer)) return false;
    const Mind& mind = *state.mind_at(observer);
    return !state.rules().uses.gain || mind.sight_gain(state.world.kind_at(observer), state.rules()) == nullptr ||
           mind.awareness->level_of(state.identity_to(observer, truth, slot).id) >= 1;
}

void update_disguises(SimState& state) {
    World& world = state.world;
    state.jobs.for_ranges(world.sets.block_count(), 16, [&](size_t first, size_t last, size_t worker) {
        world.sets.disguisers.for_each(first, last, [&](Slot slot) {
            if (const KindId kind = kind_to_wear(state, slot); must_change(world.scene.disguises[slot].alias, kind))
                state.worker_outputs[worker].new_disguises.emplace_back(slot, kind);
        });
    });
    std::vector<std::pair<Slot, KindId>> changes;
    state.gather(changes, [](WorkerOutput& output) -> auto& { return output.new_disguises; });
    if (changes.empty()) return;

    std::ranges::sort(changes);
    const WitnessFinder finder = witness_finder_of(state);
    const ScratchLease scratch = state.borrow_scratch();
    std::map<Slot, EntityRef> witnesses;  // Each with who it took the entity for.
    for (const auto& change : changes) {
        const Slot slot = change.first;
        const EntityRef truth = world.ref_at(slot);
        witnesses.clear();
        finder.for_each(world.scene.position_of(slot), 0, scratch->witness_candidates, [&](Slot witness, bool /*saw*/) {
            if (witness != slot && state.mind_at(witness) != nullptr && can_make_out(state, witness, truth, slot))
                witnesses.emplace(witness, state.identity_to(witness, truth, slot));
        });
        change_disguise(world, slot, change.second);
        for (const auto& [witness, known_as] : witnesses) link_identities(state, witness, slot, known_as, *scratch);
    }
}

void put_on_first_disguises(SimState& state, std::span<const Slot> spawned) {
    World& world = state.world;
    for (const Slot slot : spawned) {
        if (!world.sets.disguisers.contains(slot)) continue;
        if (const KindId kind = kind_to_wear(state, slot); must_change(world.scene.disguises[slot].alias, kind))
            change_disguise(world, slot, kind);
    }
}

}  // namespace hearsay
