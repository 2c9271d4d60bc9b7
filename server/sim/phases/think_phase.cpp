#include <algorithm>

#include "actions/action_numbers.hpp"
#include "actions/concealment.hpp"
#include "actions/conditions.hpp"
#include "core/optional_if.hpp"
#include "core/simd/cpu_dispatch.hpp"
#include "mind/avoidance.hpp"
#include "mind/debug/explain.hpp"
#include "mind/think.hpp"
#include "motion/path_requests.hpp"
#include "sim/detail/detail.hpp"
#include "sim/phases/appearance.hpp"
#include "sim/phases/looking.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "sim/phases/steering.hpp"
#include "sim/phases/tactics.hpp"
#include "sim/scheduling/think_prefetcher.hpp"
#include "sim/tasks/task_system.hpp"
#include "world/avoided_ground.hpp"
#include "world/detail.hpp"

namespace hearsay {
namespace {

/// Records the item that the agent holds, and the things that it sees are missing from their believed positions.
[[gnu::noinline]] void perceive_items(SimState& state, Slot slot, bool awake, const ThinkContext& context,
                                      WorkerScratch& scratch) {
    Mind& mind = *state.minds[slot];
    const PerceptionContext around = state.perception_context();
    const Body& body = around.scene.bodies[slot];
    const MemoryContext memory_context = memory_context_of(mind, body.kind, context);
    if (body.holds != no_slot)
        mind.memory.note(percept_of(state, slot, body.holds, scratch), memory_context, context.now);
    if (!awake || mind.sight_params.view_cone.range_m <= 0) return;
    const auto is_gone = [&](EntityId id, Position position) {
        const bool is_concealed =
            context.rules.uses.stealth && slot_as_perceived(state.world, state, slot, id) == no_slot;
        return finds_gone(around, body, mind.sight_params.view_cone, is_concealed ? invalid_entity : id, position);
    };
    mind.memory.list_gone(body.position, body.heading, memory_context, is_gone, scratch.ids);
    for (const EntityId id : scratch.ids) mind.memory.note_gone(id, memory_context);
}

/// Sight finds bodies, and the mind may know its target by an alias.
[[gnu::noinline]] EntityId true_id_of_target(const SimState& state, Slot slot) {
    const Slot target = slot_as_perceived(state.world, state, slot, state.minds[slot]->target);
    return target == no_slot ? invalid_entity : state.world.scene.bodies[target].id;
}

/// Fills the mind with what the agent can see.
void perceive(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context, WorkerScratch& scratch,
              WorkerOutput& output, const SightCandidates& candidates, const ThinkPrefetcher& prefetcher) {
    const CostScope seeing(context.cost_meter, {CostType::see, self.kind});
    Mind& mind = *state.minds[slot];
    const PerceptionContext around = state.perception_context();
    const Body& body = around.scene.bodies[slot];
    const bool awake = !context.rules.traits_of(self.action).blinds;
    const int slots = context.rules.kinds[self.kind].sighting_slots;
    // The nearest must come first only where there may not be room to remember all.
    const SightQuery::Order order =
        slots < mind.sight_params.attention ? SightQuery::Order::nearest_first : SightQuery::Order::any;
    const bool has_stealth = context.rules.uses.stealth;
    const EntityId target = has_stealth ? true_id_of_target(state, slot) : mind.target;
    std::span<const Percept> seen;
    if (awake) seen = scratch.sight_query.look(around, slot, mind.sight_params, target, order, candidates);
    if (has_stealth) seen = take_in(state, slot, seen, scratch);
    output.sightings += seen.size();
    if (context.rules.kinds[self.kind].tracks_motion) note_motions(state, slot, seen);
    prefetcher.before_perception_update();
    update_perception(mind, self, seen, context);
    if (state.concept_holders.in_use() && !context.rules.kinds[self.kind].synthesis[builtin::seen].empty())
        note_associations(state, slot, context.now, output);

    if (mind.memory.sightings().has_any_details() || body.holds != no_slot || !context.common.empty())
        perceive_items(state, slot, awake, context, scratch);
    state.note_new_sightings(slot, output);
}

[[gnu::noinline]] void explain_if_watched(SimState& state, const Mind& mind, const SelfState& self,
                                          const ThinkContext& context) {
    if (const auto watch = state.watches.find(self.id); watch != state.watches.end())
        watch->second.last_think = explain(mind, self, context, &watch->second.best_scores);
}

[[gnu::noinline]] void note_avoided(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context,
                                    WorkerScratch& scratch) {
    list_avoided(*state.minds[slot], self, context, scratch.avoided);
    set_avoided(state.world, slot, scratch.avoided);
}

[[gnu::noinline]] void attempt_secondary(const Intent& beside, const Rulebook& rules, Slot slot, EntityId agent,
                                         WorkerOutput& output) {
    const EntityId target = rules.traits_of(beside.action).reaches_for_target() ? beside.target : invalid_entity;
    output.results.attempts.push_back({{slot, agent, beside.action, target, beside.option, true, true, false,
                                        optional_if(rules.traits_of(beside.action).aims, beside.look_at)},
                                       beside.seed});
}

[[gnu::noinline]] void think_under_orders(Mind& mind, Slot slot, const SelfState& self, const ThinkContext& context,
                                          WorkerOutput& output) {
    if (context.rules.kinds[self.kind].secondary == none<BehaviorId>) return;
    if (const std::optional<Intent> beside = decide_secondary(mind, self, context, output.results.problem_reports))
        attempt_secondary(*beside, context.rules, slot, self.id, output);
}

/// When the agent may next repeat something that takes effect, or `never`.
Tick next_end_of_cooldown(const SimState& state, Slot slot) {
    const Rulebook& rules = state.rules();
    Tick first = never;
    const auto note = [&](Tick until) { first = until > state.world.now() ? std::min(first, until) : first; };
    for (const Cooldown& cooldown : state.world.cooldowns[slot]) note(cooldown.until);
    for (const OptionBlock& block : state.minds[slot]->option_blocks)
        if (block.reason == OptionBlock::Reason::cooldown &&
            rules.traits_of(rules.options[block.option]).takes_effect())
            note(block.until);
    return first;
}

/// The next think of a far agent keeps to its own beat, but does not follow hard on one that an action's end caused.
[[gnu::noinline]] Tick next_think_with_detail(SimState& state, Slot slot, float think_rate, Tick if_near,
                                              WorkerOutput& output) {
    const World& world = state.world;
    const Rulebook& rules = state.rules();
    if (!world.kind_at(slot).synthesis[builtin::seen].empty() &&
        state.minds[slot]->memory.has_gained_association_on(world.now()))
        output.detail.alerted.push_back(slot);
    if (!stays_far(world, slot)) return if_near;
    ++output.far_thinks;
    if (think_rate <= rules.detail->far_rate) return if_near;
    const Tick rested = world.now() + rules.ticks(0.4 / rules.detail->far_rate);
    const Tick on_beat =
        ThinkInterval(rules.detail->far_rate, rules.tick_rate).next_think_tick(world.scene.bodies[slot].id, rested);
    return std::min(on_beat, std::max(next_end_of_cooldown(state, slot), if_near));
}

void think(SimState& state, Slot slot, const ThinkContext& context, WorkerScratch& scratch, WorkerOutput& output,
           const SightCandidates& candidates, const ThinkPrefetcher& prefetcher) {
    World& world = state.world;
    state.will_write_mind(slot);
    Mind& mind = *state.minds[slot];
    const Kind& kind = world.kind_at(slot);
    SelfState self = world.self_at(slot);
    const CostScope deciding(context.cost_meter, {CostType::decide, self.kind});
    if (context.scoring.has_conditions) self.running = running_intent(world, slot);
    prefetcher.before_looking(mind);
    const bool uses_sight_ahead = context.scoring.changes_sight && mind.stack.empty();
    if (uses_sight_ahead) use_sight_of_likely_choice(mind, self, context);
    perceive(state, slot, self, context, scratch, output, candidates, prefetcher);
    prefetcher.before_deciding();
    if (context.rules.uses.avoids && !kind.avoids.empty()) note_avoided(state, slot, self, context, scratch);
    if (!state.watches.empty()) explain_if_watched(state, mind, self, context);

    const bool far = kind.far_think && !state.avatars.any_near(self.position.flat(), kind.far_think->beyond_m);
    const float think_rate = far ? kind.far_think->rate : kind.think_rate;
    const ThinkInterval think_interval =
        far ? ThinkInterval(think_rate, context.rules.tick_rate) : state.compiled().think_intervals[self.kind];
    Tick next = think_interval.next_think_tick(self.id, context.now);
    if (world.scene.has_detail) next = next_think_with_detail(state, slot, think_rate, next, output);
    if (!self.ordered && world.move_states[slot].mode != MoveState::MoveMode::step) {
        Decision decision = decide(mind, self, context, output.results.problem_reports, &prefetcher);
        prefetcher.after_deciding();
        apply_tactics(state, slot, self, context, decision);
        if (context.rules.uses.varying_actions)
            fix_numbers(world, state, slot, decision.intent, output.results.problem_reports);
        adopt_intent(world, slot, decision.intent, think_rate);
        spread_round_target(world, slot);
        if (decision.intent.action == builtin::idle && context.rules.uses.spawn_facing)
            turn_to_post(state, slot,
                         decision.intent.target != invalid_entity || next_end_of_cooldown(state, slot) != never,
                         output);
        if (world.move_states[slot].needs_plan) plan(world, slot, output.path_requests);
        if (decision.secondary) attempt_secondary(*decision.secondary, context.rules, slot, self.id, output);
        next = std::min(next, decision.think_again_by);
    } else {
        think_under_orders(mind, slot, self, context, output);
    }
    if (context.scoring.changes_sight) {
        if (uses_sight_ahead) mind.update_sight_params(kind, context.rules);
        if (context.rules.uses.varying_sight) update_sight_range(state, slot, output.results.problem_reports);
        state.view_cones[slot] = mind.sight_params.view_cone;
    }
    if (world.move_states[slot].mode == MoveState::MoveMode::steer) scratch.steering_agents.push_back(slot);
    state.think_at[slot] = next;
    if (world.tasks.in_use()) think_of_tasks(state, slot, self, context, output);
    ++output.thinks;
}

/// A profile charges the batch to one of its agents, a different one on each tick.
void look_together(SimState& state, std::span<const Slot> batch, WorkerScratch& scratch, CostMeter* cost_meter) {
    const World& world = state.world;
    const size_t payer = cost_meter == nullptr ? 0 : static_cast<size_t>(world.now()) % batch.size();
    const CostScope seeing(cost_meter, {CostType::see, world.scene.bodies[batch[payer]].kind}, 0);
    scratch.sight_batch.run(state.perception_context(), batch, state.view_cones);
}

void think_range(SimState& state, std::span<const Slot> due, WorkerScratch& scratch, WorkerOutput& output) {
    ThinkContext context = state.think_context(scratch);
    context.cost_meter = output.cost_meter.get();
    if (context.rules.uses.varying_sight)
        for (const Slot slot : due)
            if (state.world.entity_flags[slot].thinks) update_sight_range(state, slot, output.results.problem_reports);
    for (size_t turn = 0; turn < due.size(); ++turn) {
        const ThinkPrefetcher prefetcher(state, due, turn);
        prefetcher.before_think();
        const size_t observer = turn % SightBatch::capacity;
        if (observer == 0)
            look_together(state, due.subspan(turn, std::min(SightBatch::capacity, due.size() - turn)), scratch,
                          context.cost_meter);
        if (state.world.entity_flags[due[turn]].thinks)
            think(state, due[turn], context, scratch, output, scratch.sight_batch[observer], prefetcher);
        prefetcher.after_think();
    }
}

void think_all(SimState& state, std::span<const Slot> due) {
    state.jobs.for_ranges(due.size(), 64, [&](size_t first, size_t last, size_t worker) {
        const ScratchLease scratch = state.borrow_scratch();
        scratch->steering_agents.clear();
        dispatch_avx2<think_range>(state, due.subspan(first, last - first), *scratch, state.worker_outputs[worker]);
        steer(state, *scratch);
    });
}

}  // namespace

void think_phase(SimState& state) {
    if (state.rules().uses.avoids) state.world.avoided.resize(state.world.entity_flags.size());
    think_all(state, state.think_scheduler.collect_due(state.world.scene.moving, state.think_at, state.world.now(),
                                                       state.jobs));
    if (!state.world.scene.has_detail) return;
    std::vector<Slot> far_thinkers;
    state.gather(far_thinkers, [](WorkerOutput& output) -> auto& { return output.detail.thinkers; });
    think_all(state, far_thinkers);
    guide_far_agents(state);
}

}  // namespace hearsay
