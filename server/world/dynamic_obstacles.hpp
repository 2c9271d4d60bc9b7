#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "space/bit_plane.hpp"
#include "space/mesh/obstacle_box.hpp"
#include "world/path_review.hpp"

namespace hearsay {

class PathFinder;
class Terrain;
struct Rulebook;
struct World;

/// Dynamic obstacles: the entities that block their tiles or boxes, such as doors, and the walkers that wait for them.
struct DynamicObstacles {
    struct BlockedTile {
        TileCoord tile;
        bool is_door = false;
        std::optional<ObstacleBox> box;  ///< On a 3D level, in place of the tile.

        friend bool operator==(const BlockedTile&, const BlockedTile&) = default;

        HEARSAY_FIELDS(tile, is_door, box)
    };

    /// A walker at a door that is in its way.
    struct DoorWait {
        EntityId door = invalid_entity;
        Tick due = 0;  ///< When it uses the door. If the door is still closed after that, the move has no path.

        HEARSAY_FIELDS(door, as_tick(due))
    };

    struct TerrainCopies;

    std::map<EntityId, BlockedTile> blocked;
    std::map<EntityId, DoorWait> door_waits;  ///< By walker.
    PathReview path_review;

    // Derived from the above and from the entities.
    std::set<std::tuple<int, int, EntityId>> by_tile;  ///< Row, column, and the blocker.
    std::shared_ptr<TerrainCopies> terrain_copies;     ///< Null in a world without `blocks`.

    /// The oldest door that blocks the tile, or `invalid_entity`.
    EntityId door_at(TileCoord tile) const;

    /// The path finder that treats doors as open and other blockers as walls. Null unless `can_wall_tiles`.
    const PathFinder* paths() const;

    HEARSAY_FIELDS(blocked, door_waits, path_review, as_derived(by_tile), as_derived(terrain_copies))
};

/// Whether some kind blocks and is no door. Only then do paths depend on blockers.
bool can_wall_tiles(const Rulebook& rules);

/// The radii of the kinds that walk and have this Kind::mobility, each once and in order.
std::vector<float> walker_radii(const Rulebook& rules, size_t mobility = 0);
/// The same for each mobility but a plain walker's.
std::vector<std::vector<float>> walker_radii_in_views(const Rulebook& rules);

/// Null for rules without `blocks`. It is slow on a large map, and touches no world.
std::shared_ptr<DynamicObstacles::TerrainCopies> copy_terrain(const Rulebook& rules, const Terrain& map);

/// Points World::terrain at the map, or in a world with `blocks` at the `copies`, with the `blocked` tiles made walls.
void init_terrain(World& world, const Terrain& map, std::shared_ptr<DynamicObstacles::TerrainCopies> copies);

/// What an entity of a kind with `blocks` shuts on a 3D level.
ObstacleBox box_of(const World& world, Slot slot);

struct ObstacleChange {
    EntityId blocker = invalid_entity;
    std::optional<DynamicObstacles::BlockedTile> now;
};

/// Blocks and unblocks tiles. A body inside a blocked tile is put beside it, and the affected moves are planned again.
void change_obstacles(World& world, std::span<const ObstacleChange> changes);

}  // namespace hearsay
