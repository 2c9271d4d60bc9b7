#include "sim/api/entities.hpp"

#include "actions/concealment.hpp"
#include "actions/drift.hpp"
#include "actions/pushes.hpp"
#include "core/math/float_mode.hpp"
#include "sim/phases/dynamic_stats.hpp"
#include "sim/sim_state.hpp"
#include "world/spawning.hpp"

namespace hearsay {

EntityInfo entity_info(const Simulation& simulation, EntityId id) {
    const World& world = simulation.state().world;
    const Slot slot = world.scene.slot_of(id);
    if (slot == no_slot) return {};
    const EntityFlags flags = world.entity_flags[slot];
    return {.kind = world.scene.bodies[slot].kind,
            .has_mind = flags.thinks,
            .is_avatar = flags.controller == Controller::player,
            .is_puppet = flags.controller == Controller::host};
}

std::vector<Traversal> traversals_of(const Simulation& simulation) {
    const FloatModeGuard float_mode;
    const World& world = simulation.state().world;
    std::vector<Traversal> traversals;
    traversals.reserve(world.scene.crossings.size());
    for (const auto& [id, crossing] : world.scene.crossings)
        traversals.push_back({id, world.rules->map.links[crossing.link].type, crossing.from, crossing.to,
                              crossing.began_at, crossing.ends_at});
    const Ticks whole = world.rules->whole_ticks(push_s);
    for (const auto& [id, push] : world.ballistics.pushes) {
        if (push.ticks_left == 0 || world.scene.crossings.contains(id)) continue;
        const Vec2 done =
            push.left * (static_cast<float>(whole - push.ticks_left) / static_cast<float>(push.ticks_left));
        const Tick ends_at = world.scene.tick + push.ticks_left;
        traversals.push_back({id, "push", push.at.level_at(push.at.flat() - done),
                              push.at.level_at(push.at + push.left), ends_at - whole, ends_at});
    }
    return traversals;
}

std::optional<Position> aim_of(const Simulation& simulation, Slot slot) {
    const World& world = simulation.state().world;
    const Activity& activity = world.activities[slot];
    if (!world.rules->traits_of(activity.intent.action).aims || activity.stage == Activity::Stage::approach ||
        activity.stage == Activity::Stage::over)
        return std::nullopt;
    return activity.intent.look_at;
}

EntityRelations entity_relations(const Simulation& simulation, EntityId id) {
    const Relations& relations = simulation.state().world.relations;
    return {relations.owner_of(id), relations.bearer_of(id)};
}

EntityRelations apparent_relations(const Simulation& simulation, EntityId id, Slot avatar) {
    const Scene& scene = simulation.scene();
    EntityRelations relations = entity_relations(simulation, id);
    if (const Slot bearer = scene.slot_of(relations.bearer); bearer != no_slot && bearer != avatar)
        if (const EntityId alias = scene.disguises[bearer].alias.id; alias != invalid_entity) relations.bearer = alias;
    const Slot owner = scene.slot_of(relations.owner);
    if (relations.owner == invalid_entity || (owner != no_slot && owner == avatar)) return relations;
    const EntityId alias_at_spawn = scene.disguises[scene.slot_of(id)].owner_alias.id;
    // Naming the alias that it has put on since would tell who wears it.
    const bool is_concealed =
        owner != no_slot && (is_hidden_from(simulation, avatar, owner) ||
                             (alias_at_spawn == invalid_entity && scene.disguises[owner].alias.id != invalid_entity));
    if (is_concealed || alias_at_spawn != invalid_entity)
        relations.owner = is_concealed ? invalid_entity : alias_at_spawn;
    return relations;
}

bool is_hidden_from(const Simulation& simulation, Slot avatar, Slot slot) {
    const FloatModeGuard float_mode;
    return is_hidden(simulation.state().world, slot, avatar);
}

std::vector<command::NamedValue> entity_stats(const Simulation& simulation, EntityId id) {
    const FloatModeGuard float_mode;
    const World& world = simulation.state().world;
    const Rulebook& rules = simulation.rules();
    std::vector<command::NamedValue> values;
    if (const Slot slot = world.scene.slot_of(id); slot != no_slot) {
        for (const Stat& stat : rules.stats)
            if (const StatId index = rules.stats.id_of(stat); world.kind_at(slot).stats[index])
                values.push_back({stat.name, present_stat(world, simulation.state(), slot, index)});
    } else if (const auto name = world.player_names.find(id); name != world.player_names.end()) {
        for (const auto& [stat, value] : stats_kept_by_dead(world.players.at(name->second), rules))
            values.push_back({rules.stats[stat].name, value});
    }
    return values;
}

float next_step_speed(const Simulation& simulation, EntityId id) {
    const FloatModeGuard float_mode;
    if (is_pushed(simulation.state().world, id)) return 0;
    return speed_of_next_step(simulation.state(), simulation.scene().slot_of(id));
}

uint32_t population_of(const Simulation& simulation, KindId kind) { return simulation.state().world.population[kind]; }

EntityId last_entity_id(const Simulation& simulation) { return EntityId{simulation.state().world.last_id}; }

std::optional<TileCoord> tile_blocked_by(const Simulation& simulation, EntityId id) {
    const auto& blocked = simulation.state().world.obstacles.blocked;
    const auto found = blocked.find(id);
    return found == blocked.end() || found->second.box ? std::nullopt : std::optional(found->second.tile);
}

std::optional<ObstacleBox> box_blocked_by(const Simulation& simulation, EntityId id) {
    const auto& blocked = simulation.state().world.obstacles.blocked;
    const auto found = blocked.find(id);
    return found == blocked.end() ? std::nullopt : found->second.box;
}

}  // namespace hearsay
