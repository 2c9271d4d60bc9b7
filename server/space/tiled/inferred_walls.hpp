#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "space/tiled/collides.hpp"
#include "space/tiled/objects.hpp"
#include "space/tiled/raster.hpp"
#include "space/tiled/tile_image.hpp"

namespace hearsay::tiled {

/// Finds the walls that a map implies: by the tile collision editor, by `collides` on a layer, object or class, and by
/// names such as `Colliders`.
class InferredWalls {
public:
    InferredWalls(const Layout& layout, const Tilesets& tilesets, Classes classes, WorkBudget& budget,
                  Warnings& warnings);

    /// `is_solid` means that everything on the layer is already a wall.
    void start_layer(const Layer& layer, bool is_solid);
    /// Returns whether any of its tiles is solid.
    bool add_patch(const Patch& patch, std::span<const uint32_t> gids);
    void add_object(const PlacedObject& placed, bool spawns);

    /// Row by row.
    std::vector<bool> take_walls() { return std::move(walls_); }
    /// Descriptions of where the walls came from.
    const std::set<std::string>& sources() const { return sources_; }

private:
    /// What a tile makes solid, counted from its own cell.
    using Stamp = std::vector<TileRun>;

    std::optional<bool> said_of(const Element* element);
    std::optional<bool> collides(const TileInfo& tile);
    Stamp stamp_of(uint32_t gid);
    /// The tiles that the tile's collision shapes cover. `in_tiles` converts from the image's pixels.
    std::vector<TileRun> runs_of_shapes(const TileInfo& tile, const TileImage& picture,
                                        const std::function<Point(Point)>& in_tiles, bool warns);
    bool add_tile_object_shapes(const PlacedObject& placed, bool warns);
    void add_outline(const PlacedObject& placed);
    void mark(const TileRun& run);
    void warn_if_hinted(const Element& element, const std::string& title);

    const Layout& layout_;
    const Tilesets& tilesets_;
    Classes classes_;
    WorkBudget& budget_;
    Warnings& warnings_;
    std::vector<bool> walls_;
    std::set<std::string> sources_;
    std::map<const Element*, std::optional<bool>> said_;  ///< Cached for each tile, tileset and group.

    // The current layer.
    const Layer* layer_ = nullptr;
    bool is_solid_ = false;
    std::optional<bool> layer_collides_;
    std::string layer_source_;
    std::map<uint32_t, Stamp> stamps_;
};

}  // namespace hearsay::tiled
