#pragma once

#include "space/tiled/layout.hpp"
#include "space/tiled/tilesets.hpp"

namespace hearsay::tiled {

/// A tile's image as Tiled draws it: scaled, flipped and offset. Points are in screen pixels from its anchor.
class TileImage {
public:
    /// In a tile layer, anchored at the top left of its cell, or the top corner of an isometric one.
    static TileImage in_cell(const TileInfo& tile, uint32_t gid, const Layout& layout);
    /// As a tile object, anchored at the object's position, and not yet rotated.
    static TileImage of_object(const TileInfo& tile, const Element& object, const Layout& layout);

    /// Transforms a point of a shape from the tile collision editor. `point` is relative to that shape's position.
    Point position_of(Point point, const Element& shape) const;

    /// How far the tileset's drawing offset moves the picture.
    Point offset() const { return offset_; }

private:
    TileImage(const TileInfo& tile, uint32_t gid, Point top_left, Point size);

    const Element* isometric_grid_ = nullptr;
    uint32_t gid_;
    Point image_, scale_, offset_, centre_;
};

/// Where in its picture a tile object is anchored, from (0, 0) at the top left to (1, 1).
Point anchor_of(const Element& tileset, bool is_isometric);

}  // namespace hearsay::tiled
