#include "sim/tasks/task_system.hpp"

#include <algorithm>

#include "actions/resolve_order.hpp"
#include "actions/task_execution.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "world/detail.hpp"
#include "world/smart_objects.hpp"
#include "world/task_reservations.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// For a body without a mind that is ordered to work. It knows true positions, but takes no item tasks: a player would
/// be led to items that are out of view.
class WorldTaskKnowledge final : public TaskKnowledge {
public:
    WorldTaskKnowledge(const World& world, Slot slot) : world_(world), slot_(slot) {}

    BelievedEntity recall(EntityId id) const override {
        const Slot slot = world_.scene.slot_of(id);
        if (slot == no_slot) return {.who = {id}};
        const Body body = world_.scene.body_now(slot);
        return {world_.ref_at(slot), true, body.velocity != Vec2{}, body.position, world_.scene.homes[slot]};
    }

    bool may_know_any(const KindSet& /*kinds*/, const std::function<bool(EntityId)>& /*test*/) const override {
        return true;
    }

    BelievedEntity nearest(LabelId label) const override {
        const Terrain& terrain = terrain_at_slot(world_, slot_);
        const Position here = world_.scene.bodies[slot_].position;
        std::pair best{infinity, invalid_entity};
        terrain.widen_until([&](float reach_m) {
            world_.scene.for_each_near(here.flat(), reach_m, [&](Slot other, Vec2 /*listed_at*/) {
                const Position position = world_.scene.position_of(other);
                const Body& body = world_.scene.bodies[other];
                if (other != slot_ && body.id != invalid_entity && world_.rules->labels[label].kinds.has(body.kind) &&
                    region_point_at(position, terrain).region == terrain.region_at(here))
                    best = std::min(best, {terrain.metric().squared(position, here), body.id});
            });
            return best.second != invalid_entity;
        });
        return recall(best.second);
    }

    bool is_ignoring(EntityId subject) const override {
        return world_.tasks.item_tasks.contains(subject) && !world_.tasks.smart_objects.contains(subject);
    }

private:
    const World& world_;
    Slot slot_;
};

void post_needs(SimState& state) {
    World& world = state.world;
    std::vector<TaskNeed> needs;
    state.gather(needs, [](WorkerOutput& output) -> auto& { return output.needs; });
    std::ranges::sort(needs, {},
                      [](const TaskNeed& it) { return std::tuple{it.item, -it.seen_at, it.agent, it.task}; });
    for (const TaskNeed& need : needs) {
        const ItemTask item_task{need.task, region_point_at(need.position, static_terrain(world)), need.seen_at,
                                 need.next_think + world.rules->tick_rate};
        // The one who saw it gets the first chance at it.
        const Slot agent = world.scene.slot_of(need.agent);
        if (!post_item_task(world, need.item, item_task) || agent == no_slot) continue;
        state.think_at[agent] = world.now() + 1;
        wake(world, agent);
    }
}

/// Every agent believes an announcement, though it is in no agent's own sightings.
void post_announced(World& world) {
    constexpr double believed_for_s = 600;
    const Rulebook& rules = *world.rules;
    for (const EntityId id : world.tick_events.announcements) {
        if (const auto stale = world.tasks.item_tasks.find(id); stale != world.tasks.item_tasks.end())
            stale->second.until = world.now();
        const Slot slot = world.scene.slot_of(id);
        if (slot == no_slot) continue;
        const Body& body = world.scene.bodies[slot];
        BelievedEntity item = WorldTaskKnowledge(world, slot).recall(id);
        if (body.holder != no_slot) item.holder = world.scene.bodies[body.holder].id;
        for (const Task& task : rules.tasks) {
            if (task.type.empty() || !rules.labels[task.items].kinds.has(body.kind)) continue;
            const bool is_believed = std::ranges::any_of(rules.labels[task.role].kinds.members(),
                                                         [&](KindId kind) { return world.population[kind] > 0; });
            if (is_believed && task_type(task.type).is_needed(view_of(item, {}, rules.metric)))
                post_item_task(world, id,
                               {rules.tasks.id_of(task), region_point_at(body.position, static_terrain(world)),
                                world.now(), world.now() + rules.ticks(believed_for_s)});
        }
    }
}

std::vector<EntityId> workers_to_step(SimState& state) {
    World& world = state.world;
    state.jobs.for_ranges(world.sets.block_count(), 32, [&](size_t first, size_t last, size_t worker) {
        world.sets.updated.for_each(first, last, [&](Slot slot) {
            if (needs_task_step(world, slot))
                state.worker_outputs[worker].working.push_back(world.scene.bodies[slot].id);
        });
    });
    std::vector<EntityId> due;
    state.gather(due, [](WorkerOutput& output) -> auto& { return output.working; });
    std::ranges::sort(due, {}, ResolveOrder(world));
    return due;
}

void run_task_step(SimState& state, Slot slot, const ThinkContext& context) {
    World& world = state.world;
    Mind* mind = state.mind_to_write(slot);
    if (mind == nullptr) {
        work({world, state, WorldTaskKnowledge(world, slot), context.scratch.task_search, slot,
              ViewCone::of(length(world.terrain->size_m()), 360)});
        return;
    }
    const SelfState self = world.self_at(slot);
    Beliefs beliefs(*mind, self, context, Beliefs::Use::inspection);
    const TaskFeedback feedback =
        work({world, state, MemoryTaskKnowledge(beliefs), context.scratch.task_search, slot, state.view_cones[slot]});
    if (is_working(world, slot)) mind->target = world.activities[slot].intent.target;
    if (feedback.also_did != none<ActionId>) ++state.actions_done[feedback.also_did];
    if (feedback.ignored_subject != invalid_entity)
        ignore_tasks_of(feedback.ignored_subject, *mind, self.kind, context);
    if (feedback.missing != invalid_entity) {
        mind->memory.note_gone(feedback.missing, memory_context_of(*mind, self.kind, context));
        state.sighting_holders.read_again(slot);
    }
    if (feedback.lost_race) {
        state.think_at[slot] = world.now() + 1;
        mind->decision_history.switches = 0;  // Losing a task to another agent is not dithering.
    }
}

}  // namespace

void think_of_tasks(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context,
                    WorkerOutput& output) {
    Mind& mind = *state.minds[slot];
    if (self.task != none<TaskId> && is_working(state.world, slot))
        mind.target = state.world.activities[slot].intent.target;
    note_needs(mind, self, context, state.think_at[slot], output.needs);
}

void resolve_tasks(SimState& state) {
    World& world = state.world;
    const ScratchLease scratch = state.borrow_scratch();
    const ThinkContext context = state.think_context(*scratch);
    post_needs(state);
    follow_moved_objects(world);
    for (const EntityId id : workers_to_step(state))
        if (const Slot slot = world.scene.slot_of(id); slot != no_slot) run_task_step(state, slot, context);
    slide_props(world);
}

void review_tasks(SimState& state) {
    post_announced(state.world);
    close_lapsed_item_tasks(state.world);
    report_stranded_tasks(state);
}

}  // namespace hearsay
