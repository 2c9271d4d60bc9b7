#pragma once

#include <optional>
#include <vector>

#include "core/terrain_types.hpp"
#include "space/tiled/objects.hpp"

namespace hearsay::tiled {

/// Gives each tile the terrain of the topmost layer in `map.terrain` that has a tile or a shape there.
class TerrainLayers {
public:
    /// Throws InputError when a terrain names a layer that the map lacks.
    TerrainLayers(const Layout& layout, const TerrainTypes& types, WorkBudget& budget);

    /// From the bottom up, and each layer before its objects.
    void add_layer(const Layer& layer);
    void add_object(const PlacedObject& placed);

    /// Empty for a map that names no terrain.
    std::vector<TerrainId> take_ids() { return std::move(ids_); }

private:
    void paint(int64_t x, int64_t y);

    const Layout& layout_;
    const TerrainTypes& types_;
    WorkBudget& budget_;
    std::vector<TerrainId> ids_;
    std::optional<TerrainId> of_layer_;
};

}  // namespace hearsay::tiled
