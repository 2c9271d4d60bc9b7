#include <algorithm>

#include "sim/tasks/task_system.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

constexpr int check_every_s = 5;

void count_stranded(SimState& state, Problem problem, const Task& task, EntityId to_ask) {
    ProblemCount& seen = state.counters.problems[{problem, state.rules().labels[task.role].name, task.name}];
    seen = {seen.count + 1, raw(to_ask)};
}

/// The kinds that are in the world, or that will be: by a respawn, or when a player joins.
KindSet kinds_to_count_on(const World& world) {
    KindSet kinds;
    for (const uint32_t& living : world.population)
        if (living > 0) kinds.add(world.population.id_of(living));
    for (const auto& [when, spawn] : world.respawns) kinds.add(world.rules->spawns[spawn].kind);
    if (const std::optional<Players>& players = world.rules->players)
        if (std::ranges::any_of(players->can,
                                [&](ActionId action) { return world.rules->traits_of(action).runs_task(); }))
            kinds.add(players->kind);
    return kinds;
}

void report_broken_chains(SimState& state) {
    const Rulebook& rules = state.rules();
    const KindSet present = kinds_to_count_on(state.world);
    for (const Task& task : rules.tasks) {
        const TaskId id = rules.tasks.id_of(task);
        if (state.world.tasks.open[id] == 0 ||
            std::ranges::any_of(rules.labels[task.role].kinds.members(), [&](KindId it) { return present.has(it); }))
            continue;
        if (task.then != none<TaskId> || std::ranges::find(rules.tasks, id, &Task::then) != rules.tasks.end())
            count_stranded(state, Problem::broken_chain, task, invalid_entity);
    }
}

using AgentsByRegion = std::map<std::pair<KindId, uint32_t>, Slot>;

/// For each kind with a task's role and each region, the lowest slot that has one there.
AgentsByRegion agents_by_region(const SimState& state) {
    const World& world = state.world;
    KindSet workers;
    for (const Task& task : state.rules().tasks)
        for (const KindId kind : state.rules().labels[task.role].kinds.members()) workers.add(kind);
    const auto keep_lowest = [](AgentsByRegion& agents, AgentsByRegion::key_type key, Slot slot) {
        Slot& lowest = agents.try_emplace(key, slot).first->second;
        lowest = std::min(lowest, slot);
    };
    std::vector<AgentsByRegion> by_worker(state.jobs.count());
    state.jobs.for_ranges(world.sets.block_count(), 64, [&](size_t first, size_t last, size_t worker) {
        for (size_t block = first; block < last; ++block) {
            SlotSet::for_each_of(block, world.sets.updated[block] | world.sets.sleepers[block], [&](Slot slot) {
                const Body& body = world.scene.bodies[slot];
                if (!workers.has(body.kind)) return;
                if (const uint32_t region = terrain_at_slot(world, slot).region_at(body.position);
                    region != Terrain::no_region)
                    keep_lowest(by_worker[worker], {body.kind, region}, slot);
            });
        }
    });
    AgentsByRegion agents;
    for (const AgentsByRegion& some : by_worker)
        for (const auto& [key, slot] : some) keep_lowest(agents, key, slot);
    return agents;
}

void report_unreachable_tasks(SimState& state) {
    const Rulebook& rules = state.rules();
    const auto agents = agents_by_region(state);
    std::map<TaskId, EntityId> stranded;
    for (const auto& [key, offers] : state.world.tasks.offers) {
        if (offers.size() == 0) continue;
        bool is_reached = false;
        EntityId elsewhere = invalid_entity;
        for (const KindId kind : rules.labels[rules.tasks[key.task].role].kinds.members()) {
            const auto any = agents.lower_bound({kind, 0});
            if (any == agents.end() || any->first.first != kind || !rules.labels[key.spot_role].kinds.has(kind) ||
                rules.kinds[kind].mobility != key.mobility)
                continue;
            elsewhere = state.world.scene.bodies[any->second].id;
            is_reached = is_reached || agents.contains({kind, key.region});
        }
        if (!is_reached && elsewhere != invalid_entity) stranded.emplace(key.task, elsewhere);
    }
    for (const auto& [task, agent] : stranded)
        count_stranded(state, Problem::unreachable_task, rules.tasks[task], agent);
}

}  // namespace

void report_stranded_tasks(SimState& state) {
    const Tick second = state.rules().tick_rate;
    if (state.world.now() % (check_every_s * second) != second) return;
    report_broken_chains(state);
    report_unreachable_tasks(state);
}

}  // namespace hearsay
