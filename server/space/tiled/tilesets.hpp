#pragma once

#include <map>

#include "space/tiled/element.hpp"

namespace hearsay::tiled {

struct TileInfo {
    const Element* tileset = nullptr;
    const Element* tile = nullptr;    ///< Null for a tile that its tileset says nothing about.
    bool collides = false;            ///< It has the property `collides`, set to anything but false or 0.
    const Element* shapes = nullptr;  ///< The object layer that the tile collision editor drew on it.
    const Element* offset = nullptr;  ///< Its tileset's drawing offset.
    const Element* grid = nullptr;    ///< Its tileset's grid.
};

/// The tilesets of a map or of a template, embedded or in files of their own.
class Tilesets {
public:
    Tilesets(const Element& owner, Documents& documents);

    TileInfo find(uint32_t gid) const;

private:
    struct Described {
        TileInfo plain;  ///< Of a tile that the tileset says nothing about.
        std::map<int64_t, TileInfo> tiles;
    };

    std::map<int64_t, const Element*> by_first_gid_;
    std::map<const Element*, Described> described_;
};

}  // namespace hearsay::tiled
