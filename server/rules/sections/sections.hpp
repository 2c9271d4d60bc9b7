#pragma once

#include <span>
#include <vector>

#include "rules/loader.hpp"
#include "rules/sections/map_object_index.hpp"
#include "rules/sections/rules_builder.hpp"
#include "rules/sections/world_files.hpp"

// One reader for each part of a world. Any part may name any other, so all names are declared before any body is read.
namespace hearsay::loading {

/// A kind as written, and with what it inherits.
struct KindSource {
    Value own, merged;
};

/// The bodies still to be read, in the order of their rows.
struct PendingSections {
    std::vector<Value> actions, options, tasks;
    std::vector<KindSource> kinds;
};

void read_settings(const WorldFiles& world, RulesBuilder& builder);

/// Gives each stat's body, whose bounds can be read only once every name is declared.
std::vector<Value> declare_stats(const WorldFiles& world, RulesBuilder& builder);
void read_stat_bounds(std::span<const Value> bodies, RulesBuilder& builder);

void read_concepts(const WorldFiles& world, RulesBuilder& builder);

/// The map's `terrain` and `low`, and the types of its `links`.
void declare_terrains(const Value& map, RulesBuilder& builder);

/// After the kinds. On a 3D level, gives each size of body its own Mobility.
void assign_body_sizes(RulesBuilder& builder);

/// After the rest of the map's keys.
void read_links(const Value& links, RulesBuilder& builder);

/// False when there is no map to load.
bool read_map_source(const Value& map, RulesBuilder& builder);

/// Actions, behaviors, options and tasks.
PendingSections declare_activities(const WorldFiles& world, RulesBuilder& builder);

/// Kinds, tags and criteria.
std::vector<KindSource> declare_kinds(const WorldFiles& world, RulesBuilder& builder);

/// The `was` of each stat, concept and kind, once all of those are declared.
void read_renames(const WorldFiles& world, RulesBuilder& builder);

/// Adds an action named as `key` is, if some kind has that key. It follows the world's own, so it shifts none of them.
ActionId declare_felt_effects(const std::string& key, std::span<const KindSource> kinds, RulesBuilder& builder);

/// Appends those of `rows` whose names no action or behavior has taken.
void declare_builtin_actions(std::span<const BuiltinAction> rows, RulesBuilder& builder);

void read_actions(std::span<const Value> bodies, RulesBuilder& builder);
void read_options(const WorldFiles& world, std::span<const Value> bodies, RulesBuilder& builder);
void read_tasks(std::span<const Value> bodies, RulesBuilder& builder);
void read_kinds(std::span<const KindSource> sources, RulesBuilder& builder);

// Parts of the above.
ActivityTagId activity_tag_for(const std::string& name, const Value& cause, RulesBuilder& builder);
/// Gives the body of each option.
std::vector<Value> declare_behaviors(std::vector<Definition> behaviors, RulesBuilder& builder);
Consideration read_consideration(const Value& body, const Scope& scope, RulesBuilder& builder);
SightOverride read_sight(const Fields& sight, RulesBuilder& builder);
void read_on_touch(const Fields& fields, Kind& kind, RulesBuilder& builder);
/// The value of one of a kind's own rules at its constant starting stats, if that is above 0, and otherwise 1.
float estimate_of(const Expression& rule, const Kind& kind);
void read_mind(const Fields& fields, Kind& kind, RulesBuilder& builder);
std::string read_client(const Value& body);
void read_kind_numbers(const Fields& fields, Kind& kind, RulesBuilder& builder);
void read_travels(const Value& body, Kind& kind, RulesBuilder& builder);
/// After `read_mind`.
void read_avoids(const Value& body, Kind& kind, RulesBuilder& builder);
/// Its corners may be in any order. An area of six numbers also sets `heights`.
std::optional<Aabb2> read_area(const Value& area, std::optional<Placement::Heights>& heights);
void read_route(const Value& route, const MapObjectIndex& objects, Spawn& spawn);
/// Its points get their heights when the rules are fitted to the level.
std::vector<Position> route_along(const std::vector<Vec2>& line);
void read_spots(const Fields& fields, Kind& kind, RulesBuilder& builder);

/// Gives the spawn names that a script may then use.
void read_spawns(const WorldFiles& world, std::span<const MapObject> objects, RulesBuilder& builder);
void read_players(const Value& body, RulesBuilder& builder);
void read_portals(const WorldFiles& world, RulesBuilder& builder);
void read_scenario(const WorldFiles& world, RulesBuilder& builder);

// Once the whole world has been read, with no errors.
void mark_projectiles(RulesBuilder& builder);
void mark_motion_reads(Rulebook& rules);

}  // namespace hearsay::loading
