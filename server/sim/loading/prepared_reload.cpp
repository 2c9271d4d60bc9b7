#include "sim/loading/prepared_reload.hpp"

#include <algorithm>

#include "core/math/float_mode.hpp"
#include "sim/loading/prepared_reload_parts.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/spawn_migration.hpp"

namespace hearsay {
namespace {

void check_can_follow(const WorldAsset& running, const WorldAsset& next) {
    if (next.rules->tick_rate != running.rules->tick_rate)
        throw InputError({.file = next.path}, "tick_rate cannot change from " +
                                                  std::to_string(running.rules->tick_rate) + " to " +
                                                  std::to_string(next.rules->tick_rate) +
                                                  " in a world that has begun; put it back, or start a new world");
    if (next.rules->metric.has_heights != running.rules->metric.has_heights)
        throw InputError(next.rules->map.where,
                         "the map cannot change between tiles and a 3D level in a world that has begun; put it back, "
                         "or start a new world");
}

bool is_same_ground(const Terrain& a, const Terrain& b) {
    if (a.mesh() != nullptr) return a.mesh()->digest() == b.mesh()->digest();
    return a.width() == b.width() && a.tile_size_m() == b.tile_size_m() && std::ranges::equal(a.tiles(), b.tiles());
}

bool has_same_terrains(const WorldAsset& a, const WorldAsset& b) {
    const auto meaning = [](const TerrainType& type) { return std::tie(type.drawn_as, type.is_low); };
    return std::ranges::equal(a.rules->map.terrains.rows, b.rules->map.terrains.rows, {}, meaning, meaning) &&
           (!a.rules->map.terrains.has_named() ||
            std::ranges::equal(a.level->terrain.terrain_ids(), b.level->terrain.terrain_ids()));
}

/// If not, bodies may stand on ground that is closed to them, and paths are out of date.
bool keeps_travels(const RuleIdRemap& remap) {
    return remap.before.map.mobilities == remap.after.map.mobilities &&
           std::ranges::all_of(remap.before.kinds, [&](const Kind& old) {
               const KindId id = remap(remap.before.kinds.id_of(old));
               return id == none<KindId> || remap.after.kinds[id].travels == old.travels;
           });
}

bool is_same_map(const WorldAsset& a, const WorldAsset& b) {
    return is_same_ground(a.level->terrain, b.level->terrain) && has_same_terrains(a, b);
}

/// Whether the running level, and all that was built from it, serves for the next rules too, on the same ground.
bool can_share_level(const WorldAsset& running, const WorldAsset& next) {
    return running.level->inferred_walls == next.level->inferred_walls &&
           running.rules->uses.blocks == next.rules->uses.blocks &&
           can_wall_tiles(*running.rules) == can_wall_tiles(*next.rules) &&
           walker_radii(*running.rules) == walker_radii(*next.rules) &&
           walker_radii_in_views(*running.rules) == walker_radii_in_views(*next.rules);
}

/// Merges the "removed" and "added" lines of a renamed row into one.
template <class Id, class Row>
void note_renames(const std::string& what, Table<Id, Row> Rulebook::* table, const RuleIdRemap& remap,
                  std::vector<std::string>& changes) {
    for (const Row& old : remap.before.*table) {
        const Id id = remap((remap.before.*table).id_of(old));
        if (id == none<Id> || (remap.after.*table)[id].name == old.name) continue;
        const std::string& name = (remap.after.*table)[id].name;
        std::erase(changes, "removed " + what + old.name);
        std::ranges::replace(changes, "added " + what + name, "renamed " + what + old.name + " to " + name);
    }
}

}  // namespace

PreparedReload::Parts::Parts(WorldAsset old_asset, WorldAsset new_asset, size_t slots)
    : running(std::move(old_asset)),
      next(std::move(new_asset)),
      remap(std::make_shared<const RuleIdRemap>(*running.rules, *next.rules)),
      unchanged(*running.rules, *running.rules),
      successors(find_successors(*remap)),
      keeps_spawns(keeps_every_entry(*remap, successors)),
      new_map(!keeps_travels(*remap) || !is_same_map(running, next)),
      keeps_terrain(!new_map && can_share_level(running, next)),
      edits(list_edits(*running.digests, *next.digests)),
      future_edits(list_edits(*running.future_digests, *next.future_digests)),
      stat_buffers(*remap, slots) {
    note_renames("stat ", &Rulebook::stats, *remap, edits);
    note_renames("concept ", &Rulebook::concepts, *remap, edits);
    note_renames("kind ", &Rulebook::kinds, *remap, edits);
    if (new_map && !is_same_map(running, next)) edits.emplace_back("changed map");
    if (keeps_terrain) {
        next.paths = running.paths;
        next.level = running.level;
    } else {
        terrain_copies = copy_terrain(*next.rules, next.level->terrain);
    }
}

PreparedReload::PreparedReload(WorldAsset running, WorldAsset next, size_t slots) {
    const FloatModeGuard float_mode;
    check_can_follow(running, next);
    parts_ = std::make_unique<Parts>(std::move(running), std::move(next), slots);
}

PreparedReload::PreparedReload(PreparedReload&& other) noexcept = default;
PreparedReload& PreparedReload::operator=(PreparedReload&& other) noexcept = default;
PreparedReload::~PreparedReload() = default;

const WorldAsset& PreparedReload::next() const { return parts_->next; }

}  // namespace hearsay
