#pragma once

#include <span>
#include <vector>

#include "rules/loader.hpp"
#include "rules/sections/draft.hpp"
#include "rules/sections/world_files.hpp"

// One reader for each part of a world. Any part may name any other, so all names are declared before any body is read.
namespace hearsay::loading {

/// A kind as written, and with what it inherits.
struct KindSource {
    Value own, merged;
};

/// The bodies still to be read, in the order of their rows.
struct Bodies {
    std::vector<Value> actions, options, tasks;
    std::vector<KindSource> kinds;
};

void read_settings(const WorldFiles& world, Draft& draft);

/// Gives each stat's body, whose bounds can be read only once every name is declared.
std::vector<Value> declare_stats(const WorldFiles& world, Draft& draft);
void read_stat_bounds(std::span<const Value> bodies, Draft& draft);

void read_concepts(const WorldFiles& world, Draft& draft);

/// False when there is no map to load.
bool read_map_source(const Value& map, Draft& draft);

/// Actions, behaviors, options and tasks.
Bodies declare_doings(const WorldFiles& world, Draft& draft);

/// Kinds, tags and criteria.
std::vector<KindSource> declare_kinds(const WorldFiles& world, Draft& draft);

/// The `was` of each stat, concept and kind, once all of those are declared.
void read_renames(const WorldFiles& world, Draft& draft);

/// Adds the action `every`, if some kind has that key. It comes last, so that it shifts no other.
void declare_every(std::span<const KindSource> kinds, Draft& draft);

void read_actions(std::span<const Value> bodies, Draft& draft);
void read_options(const WorldFiles& world, std::span<const Value> bodies, Draft& draft);
void read_tasks(std::span<const Value> bodies, Draft& draft);
void read_kinds(std::span<const KindSource> sources, Draft& draft);

// Parts of the above.
Consideration read_consideration(const Value& body, Draft& draft);
SightOverride read_sight(const Fields& sight, const Draft& draft);
void read_mind(const Fields& fields, Kind& kind, Draft& draft);
std::string read_client(const Value& body);
void read_kind_numbers(const Fields& fields, Kind& kind, Draft& draft);
/// Its corners may be in any order. An area of six numbers also sets `heights`.
std::optional<Aabb2> read_area(const Value& area, std::optional<Placement::Heights>& heights);
void read_route(const Value& route, std::span<const MapObject> objects, Spawn& spawn);
void read_spots(const Fields& fields, Kind& kind, Draft& draft);

/// Gives the spawn names that a script may then use.
void read_spawns(const WorldFiles& world, std::span<const MapObject> objects, Draft& draft);
void read_players(const Value& body, Draft& draft);
void read_portals(const WorldFiles& world, Draft& draft);
void read_scenario(const WorldFiles& world, Draft& draft);

}  // namespace hearsay::loading
