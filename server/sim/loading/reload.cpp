#include <algorithm>
#include <set>

#include "actions/external.hpp"
#include "core/math/float_mode.hpp"
#include "memory/migration.hpp"
#include "mind/migration.hpp"
#include "sim/detail/detail.hpp"
#include "sim/loading/reload_plan.hpp"
#include "sim/phases/phases.hpp"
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

void migrate_common_knowledge(SimState& state, const RuleIdRemap& remap, const std::set<EntityId>& changed_kind_ids) {
    const World& world = state.world;
    state.common = migrated(state.common, remap);
    for (const EntityId id : changed_kind_ids) state.common.erase(id);
    const KindSet announced = newly(Known::common, remap);
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity || world.kind_at(slot).known != Known::common) continue;
        if (announced.has(body.kind) || changed_kind_ids.contains(body.id))
            state.common.announce(
                state.borrow_scratch()->sight_query.percepts_of(state.perception_context(), {&slot, 1})[0],
                remap.after.visible_stats.size(), world.now());
    }
    state.common.sort(world.terrain->bounds());
}

void drop_sightings(Memory& memory, const std::set<EntityId>& of, Tick now) {
    if (of.empty()) return;
    for (const HeldSighting& held : memory.held_sightings(now))
        if (of.contains(held.sighting.id)) memory.drop(held.sighting.id);
}

/// Drops the minds of entities that no longer think, and lists those that now do as newly spawned.
void migrate_minds(SimState& state, const RuleIdRemap& remap, const std::vector<KindId>& old_kinds,
                   const std::set<EntityId>& changed_kind_ids) {
    World& world = state.world;
    state.jobs.for_ranges(state.minds.size(), 64, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        const ThinkContext context = state.think_context(*scratch);
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
            if (Mind* mind = state.mind_to_write(slot)) {
                migrate(*mind, old_kinds[slot], remap, context);
                drop_sightings(mind->memory, changed_kind_ids, context.now);
                state.view_cones[slot] = mind->sight_params.view_cone;
            } else {
                state.drop_mind(slot);
            }
        }
    });
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot)
        if (world.entity_flags[slot].thinks && state.mind_at(slot) == nullptr)
            world.tick_events.spawned_slots.push_back(slot);
}

/// Gives the running action its new range and duration.
void migrate_activity(World& world, Slot slot) {
    Activity& activity = world.activities[slot];
    if (activity.stage == Activity::Stage::over || world.rules->traits_of(activity.intent.action).runs_task() ||
        awaits_answer(activity))
        return;
    Intent intent = activity.intent;
    intent.is_new = false;
    activity.due =
        std::min(activity.due, after(world.now(), duration_of(*world.rules, intent.action, intent.target_kind)));
    if (world.move_states[slot].mode != MoveState::MoveMode::position) return;
    const Tick target_seen_at = activity.target_seen_at;
    world.move_states[slot].needs_plan = true;
    adopt_intent(world, slot, intent);
    activity.target_seen_at = target_seen_at;
}

/// Makes every agent think under the new rules on the next tick, with nothing cached from the old.
void reset_after_reload(SimState& state, const RuleIdRemap& remap) {
    const KindSet new_items = newly(Known::at_start, remap);
    state.jobs.for_ranges(state.minds.size(), 64, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
            migrate_activity(state.world, slot);
            Mind* mind = state.mind_to_write(slot);
            if (mind == nullptr) continue;
            mind->caches = {};
            state.think_at[slot] = state.world.now();
            know_items_at_start(state, slot, new_items, *scratch);
        }
    });
}

}  // namespace

std::vector<std::string> Simulation::reload(WorldAsset asset) {
    const FloatModeGuard float_mode;
    SimState& state = *state_;
    World& world = state.world;
    const WorldAsset old = state.asset;
    const RuleIdRemap remap(*old.rules, *asset.rules);
    ReloadPlan plan = plan_reload(state, asset, remap);

    begin_tick(state);
    add_counts(state, state.counters);
    state.problems.clear();
    state.concept_holders = {};
    for (auto& [agent, watch] : state.watches) watch.last_think.reset();
    if (plan.affects_live_entities) make_all_near(state);
    despawn_what_is_gone(world, remap);
    free_orphaned_reservations(world, remap);
    std::vector<KindId> old_kinds;
    old_kinds.reserve(world.scene.bodies.size());
    for (const Body& body : world.scene.bodies) old_kinds.push_back(body.kind);

    asset.limits = plan.limits;
    state.asset = std::move(asset);
    world.terrain = &state.asset.level->terrain;
    world.limits = state.asset.limits;
    reset_action_counts(state);
    migrate(world, remap);
    migrate_spawns(world, remap, plan.spawns);
    if (const size_t moved = plan.new_map ? fit_to_terrain(world) : 0; moved > 0)
        plan.changes.push_back("moved " + std::to_string(moved) + " out of walls");
    if (plan.new_map) world.obstacles.blocked.clear();
    init_terrain(world, state.asset.level->terrain);
    const std::vector<EntityId> objects_without_props = migrate_tasks(world, remap);
    const std::set<EntityId> changed_kind_ids = migrate_avatar_kinds(world, remap);
    update_players_names(world);
    migrate_common_knowledge(state, remap, changed_kind_ids);
    migrate_minds(state, remap, old_kinds, changed_kind_ids);

    // The order of the grids and of thinks affects later ticks, so both are left unchanged where possible.
    if (!plan.affects_live_entities) return std::move(plan.changes);
    for (const EntityId object_id : objects_without_props) spawn_props(world, object_id);
    for (uint32_t entry = 0; entry < plan.spawns.to_spawn.size(); ++entry)
        spawn_from(world, entry, plan.spawns.to_spawn[entry]);
    update_obstacles(world, state);
    carry_attached(world);
    rebuild_grids(world);
    make_distant_entities_far(state);
    publish_phase(state);
    reset_after_reload(state, remap);
    return std::move(plan.changes);
}

}  // namespace hearsay
