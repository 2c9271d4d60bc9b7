#include "space/mesh/terrain_labels.hpp"

#include <map>
#include <set>

#include "core/text/user_text.hpp"

namespace hearsay {

std::vector<TerrainId> terrains_of_triangles(const LevelGeometry& geometry, const TerrainTypes& types) {
    std::map<std::string_view, TerrainId> ids;
    for (size_t id = 0; id < types.rows.size(); ++id)
        for (const std::string& name : types.rows[id].drawn_as) ids.emplace(name, static_cast<TerrainId>(id));
    if (ids.empty()) return {};

    std::vector<TerrainId> terrains;
    std::set<std::string_view> present;
    while (terrains.size() < geometry.triangles.size()) {
        const size_t first = terrains.size();
        std::vector<std::string_view> names = geometry.nodes_of(first);
        names.insert(names.begin(), geometry.material_of(first));
        present.insert(names.begin(), names.end());
        const auto named = std::ranges::find_if(names, [&](std::string_view name) { return ids.contains(name); });
        terrains.resize(geometry.end_of_labels(first), named == names.end() ? floor_terrain : ids.at(*named));
    }
    for (const auto& [name, id] : ids) {
        if (present.contains(name)) continue;
        const std::vector<std::string> known(present.begin(), present.end());
        throw InputError(types.rows[id].where, "no face of the level has a material or a node named '" +
                                                   printable(name) + "'" + suggestion(name, known));
    }
    return terrains;
}

}  // namespace hearsay
