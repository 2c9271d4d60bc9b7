#pragma once

#include <vector>

#include "sim/simulation.hpp"
#include "space/mesh/obstacle_box.hpp"

/// What is true of entities, beyond what the Scene shows.
namespace hearsay {

struct EntityInfo {
    KindId kind = none<KindId>;  ///< `none` for an entity that is gone.
    bool has_mind = false;
    bool is_avatar = false;  ///< A player controls it.
    bool is_puppet = false;  ///< A host controls it.
};

struct EntityRelations {
    EntityId owner = invalid_entity;   ///< It may be gone.
    EntityId bearer = invalid_entity;  ///< What the entity is attached to.
};

EntityInfo entity_info(const Simulation& simulation, EntityId id);
EntityRelations entity_relations(const Simulation& simulation, EntityId id);

/// The same, as a player may know them. `avatar` is its slot, or `no_slot` while it is dead.
EntityRelations apparent_relations(const Simulation& simulation, EntityId id, Slot avatar);

/// `hidden_when`, for the same. Thread-safe.
bool is_hidden_from(const Simulation& simulation, Slot avatar, Slot slot);

/// The stats of its kind. A dead avatar has those that it keeps for its respawn.
std::vector<command::NamedValue> entity_stats(const Simulation& simulation, EntityId id);

/// How fast a command::Step would move a living entity on the next tick. Clients predict with it.
float next_step_speed(const Simulation& simulation, EntityId id);

/// Movement that is not walking: along a link, or in a push.
struct Traversal {
    EntityId entity = invalid_entity;
    std::string_view type;
    Position from, to;
    Tick began_at = 0, ends_at = 0;
};

/// All that are under way. One that is pushed while on a link is listed for the link alone.
std::vector<Traversal> traversals_of(const Simulation& simulation);

/// The point that the entity's action will strike, once that is fixed.
std::optional<Position> aim_of(const Simulation& simulation, Slot slot);

uint32_t population_of(const Simulation& simulation, KindId kind);

/// The highest id that this world has given out. It starts with the zone's number.
EntityId last_entity_id(const Simulation& simulation);

/// Empty unless its `blocks` holds.
std::optional<TileCoord> tile_blocked_by(const Simulation& simulation, EntityId id);
/// The same on a 3D level.
std::optional<ObstacleBox> box_blocked_by(const Simulation& simulation, EntityId id);

}  // namespace hearsay
