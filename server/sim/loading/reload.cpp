#include <algorithm>
#include <numeric>
#include <set>
#include <stdexcept>

#include "actions/action_numbers.hpp"
#include "actions/external.hpp"
#include "core/math/float_mode.hpp"
#include "core/simd/prefetch.hpp"
#include "memory/migration.hpp"
#include "mind/migration.hpp"
#include "sim/detail/detail.hpp"
#include "sim/loading/reload_plan.hpp"
#include "sim/phases/appearance.hpp"
#include "sim/phases/looking.hpp"
#include "sim/phases/phases.hpp"
#include "sim/phases/starting_knowledge.hpp"
#include "world/grid_update.hpp"
#include "world/migration.hpp"
#include "world/smart_objects.hpp"
#include "world/spawning.hpp"
#include "world/task_migration.hpp"

namespace hearsay {
namespace {

/// The kinds that are known in this way now, and were not before.
KindSet newly(Known known, const RuleIdRemap& remap) {
    KindSet kinds;
    for (const Kind& was : remap.before.kinds) {
        const KindId kind = remap(remap.before.kinds.id_of(was));
        if (kind != none<KindId> && was.known != known && remap.after.kinds[kind].known == known) kinds.add(kind);
    }
    return kinds;
}

/// The avatars, logged in or not, whose kind changes. Beliefs about an entity assume that its kind is fixed.
std::set<EntityId> migrate_avatar_kinds(const World& world, const RuleIdRemap& remap) {
    std::set<EntityId> changed_kind_ids;
    for (const auto& [name, player] : world.players)
        if (const KindId kind = player.kind_under(remap.after);
            kind != none<KindId> && kind != remap(player.kind_under(remap.before)))
            changed_kind_ids.insert(player.id);
    return changed_kind_ids;
}

void migrate_common_knowledge(SimState& state, const MemoryRemap& remap, PreparedReload::Parts& prepared) {
    if (remap.keeps_beliefs() && !prepared.new_map) return;
    const World& world = state.world;
    prepared.common = std::exchange(state.common, migrated(state.common, remap));
    const KindSet announced = newly(Known::common, remap.ids);
    const bool has_news = !announced.members().empty() || !remap.forgotten.empty();
    for (Slot slot = 0; has_news && slot < world.entity_flags.size(); ++slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity || world.kind_at(slot).known != Known::common) continue;
        if (announced.has(body.kind) || remap.forgotten.contains(body.id))
            state.common.announce(
                state.borrow_scratch()->sight_query.percepts_of(state.perception_context(), {&slot, 1})[0],
                remap.ids.after.visible_stats.size(), world.now());
    }
    state.common.refresh();
}

/// Prefetches the minds of the next slots, and then the stacks that those point to.
void prefetch_minds_after(const SimState& state, size_t slot, size_t end) {
    if (slot + 8 < end && state.minds[slot + 8]) prefetch_bytes(state.minds[slot + 8].get(), sizeof(Mind));
    if (slot + 4 < end && state.minds[slot + 4]) prefetch_bytes(state.minds[slot + 4]->stack.data(), 1);
}

/// Migrates what each mind has decided, and leaves its memory for later. Drops the minds of entities that no longer
/// think, and lists those that now do as newly spawned.
void migrate_minds(SimState& state, const MemoryRemap& remap, const PreparedReload::Parts& prepared,
                   const std::vector<KindId>& old_kinds, bool drops_caches) {
    World& world = state.world;
    auto migration = std::make_unique<MemoryMigration>(prepared.running.rules, prepared.remap, remap, old_kinds);
    state.jobs.for_ranges(state.minds.size(), 256, [&](size_t first, size_t last, size_t /*worker*/) {
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
            prefetch_minds_after(state, slot, last);
            if (Mind* mind = state.mind_to_write(slot)) {
                if (drops_caches) mind->caches = {};
                migrate_decisions(*mind, old_kinds[slot], remap.ids, world.now());
                state.view_cones[slot] = mind->sight_params.view_cone;
                if (remap.affects(old_kinds[slot])) migration->defer(slot);
            } else if (state.minds[slot] != nullptr) {
                state.will_write_mind(slot);
                migration->discard(slot, state.minds[slot]);
                state.drop_mind(slot);
            }
        }
    });
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot)
        if (world.entity_flags[slot].thinks && state.mind_at(slot) == nullptr)
            world.tick_events.spawned_slots.push_back(slot);
    if (migration->waiting() > 0) state.memory_migration = std::move(migration);
    sweep_memories(state);
}

/// Points the world at the new map, and moves what that leaves inside a wall.
void migrate_terrain(SimState& state, PreparedReload::Parts& prepared, std::vector<std::string>& changes) {
    if (prepared.keeps_terrain) return;
    World& world = state.world;
    world.terrain = &state.asset.level->terrain;
    if (const size_t moved = prepared.new_map ? fit_to_terrain(world, state.jobs.as_parallel_for()) : 0; moved > 0)
        changes.push_back("moved " + std::to_string(moved) + " out of walls");
    if (prepared.new_map) world.obstacles.blocked.clear();
    if (prepared.new_map) restart_path_searches(state);
    init_terrain(world, *world.terrain, std::exchange(prepared.terrain_copies, world.obstacles.terrain_copies));
}

/// Whether the reload neither adds a sighting to a mind nor changes which of them the index must cover.
bool keeps_sighting_holders(const RuleIdRemap& remap) {
    const auto traits = [](const Kind& kind) { return std::pair{kind.forget_removed, kind.known}; };
    return remap.keeps_every<KindId>() && std::ranges::equal(remap.before.kinds, remap.after.kinds, {}, traits, traits);
}

/// The rules for the running action's numbers and for the range of sight may be new.
void work_out_again(SimState& state, Slot slot) {
    World& world = state.world;
    ProblemReports ignored_reports;
    if (const ActionId action = world.activities[slot].intent.action; state.rules().actions[action].varies)
        world.varying_numbers[slot] = work_out_numbers(world, state, slot, action, ignored_reports);
    if (state.rules().uses.varying_sight && world.entity_flags[slot].thinks)
        update_sight_range(state, slot, ignored_reports);
}

/// Gives the running action its new range and duration.
void migrate_activity(World& world, Slot slot) {
    Activity& activity = world.activities[slot];
    if (activity.stage == Activity::Stage::over || world.rules->traits_of(activity.intent.action).runs_task() ||
        awaits_answer(activity))
        return;
    Intent intent = activity.intent;
    intent.is_new = false;
    activity.due = std::min(activity.due, after(world.now(), world.duration_at(slot)));
    if (world.move_states[slot].mode != MoveState::MoveMode::position) return;
    const Tick target_seen_at = activity.target_seen_at;
    world.move_states[slot].needs_plan = true;
    adopt_intent(world, slot, intent);
    activity.target_seen_at = target_seen_at;
}

/// Makes every agent think under the new rules soon: on the next tick, or in a large world a share on each.
void reset_after_reload(SimState& state, const RuleIdRemap& remap) {
    constexpr Slot woken_a_tick = 2048;
    const KindSet new_items = newly(Known::at_start, remap);
    std::vector<Slot> learners(new_items.members().empty() ? 0 : state.minds.size());
    std::iota(learners.begin(), learners.end(), 0);
    const StartingKnowledge starting_knowledge(state, learners);
    state.jobs.for_ranges(state.minds.size(), 256, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
            if (state.world.entity_flags[slot].needs_update) {
                work_out_again(state, slot);
                migrate_activity(state.world, slot);
            }
            if (!state.world.entity_flags[slot].thinks) continue;
            state.think_at[slot] = std::min(state.think_at[slot], state.world.now() + slot / woken_a_tick);
            if (!new_items.members().empty()) starting_knowledge.give(slot, new_items, *scratch);
        }
    });
}

}  // namespace

void sweep_memories(SimState& state, bool to_the_end) {
    if (state.memory_migration != nullptr && state.memory_migration->sweep(state.minds, state.jobs, to_the_end))
        state.memory_migration.reset();
}

bool Simulation::is_migrating() const { return state_->memory_migration != nullptr; }

std::vector<std::string> Simulation::reload(WorldAsset asset) {
    PreparedReload prepared(state_->asset, std::move(asset));
    return reload(prepared);
}

std::vector<std::string> Simulation::reload(PreparedReload& prepared) {
    const FloatModeGuard float_mode;
    SimState& state = *state_;
    World& world = state.world;
    PreparedReload::Parts& parts = prepared.parts();
    if (parts.running.rules != state.asset.rules) throw std::logic_error("the reload was prepared for other rules");
    const RuleIdRemap& remap = *parts.remap;
    ReloadPlan plan = plan_reload(state, parts);

    sweep_memories(state, true);
    begin_tick(state);
    add_counts(state, state.counters);
    state.problems.clear();
    if (!remap.keeps_every<ConceptId>()) state.concept_holders = {};
    if (!keeps_sighting_holders(remap)) state.sighting_holders = {};
    for (auto& [agent, watch] : state.watches) watch.last_think.reset();
    if (plan.affects_live_entities) make_all_near(state);
    despawn_what_is_gone(world, remap, state.jobs.as_parallel_for());
    free_orphaned_reservations(world, remap);

    state.asset = parts.next;
    world.limits = state.asset.limits = plan.limits;
    reset_action_counts(state);
    const std::vector<KindId> old_kinds = migrate(world, remap, parts.stat_buffers, state.jobs.as_parallel_for());
    if (plan.spawns) migrate_spawns(world, remap, *plan.spawns);
    migrate_terrain(state, parts, plan.changes);
    const std::vector<EntityId> objects_without_props = migrate_tasks(world, remap);
    const MemoryRemap memory_remap(remap, world.now(), migrate_avatar_kinds(world, remap));
    update_players_names(world);
    migrate_common_knowledge(state, memory_remap, parts);
    migrate_minds(state, memory_remap, parts, old_kinds, plan.affects_live_entities);

    // The order of the grids and of thinks affects later ticks, so both are left unchanged where possible.
    if (!plan.affects_live_entities) return std::move(plan.changes);
    for (const EntityId object_id : objects_without_props) spawn_props(world, object_id);
    spawn_owed(world);
    update_obstacles(world, state);
    carry_attached(world);
    rebuild_grids(world);
    make_distant_entities_far(state);
    publish_phase(state);
    update_disguises(state);
    reset_after_reload(state, remap);
    return std::move(plan.changes);
}

}  // namespace hearsay
