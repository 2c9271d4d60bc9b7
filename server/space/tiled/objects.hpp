#pragma once

#include <map>
#include <vector>

#include "space/level.hpp"
#include "space/tiled/layout.hpp"
#include "space/tiled/tilesets.hpp"

namespace hearsay::tiled {

/// An object's shape, in tiles from the map's top left corner.
struct Outline {
    enum class Form : uint8_t { point, line, closed };

    Form form = Form::point;
    std::vector<Point> points;
};

struct PlacedObject {
    MapObject object;
    Outline outline;
    Element element;  ///< With what its template says.
    TileInfo tile;
    Point origin;  ///< The object's position, in tiles from the map's top left corner.
};

/// In pixels from the object's position, before rotation.
Outline drawn_outline(const Element& object, const TileInfo& tile, bool is_isometric);

/// Reads objects, with what they inherit from their templates and tiles.
class ObjectReader {
public:
    ObjectReader(const Layout& layout, const Tilesets& tilesets, Documents& documents, float tile_size_m)
        : layout_(layout), tilesets_(tilesets), documents_(documents), tile_size_m_(tile_size_m) {}

    PlacedObject read(const Element& written, const Layer& layer);

private:
    const Tilesets& tilesets_of(const Element& template_root);
    Outline outline_of(const PlacedObject& placed) const;

    const Layout& layout_;
    const Tilesets& tilesets_;
    Documents& documents_;
    float tile_size_m_;
    std::map<const Element*, Tilesets> template_tilesets_;
};

}  // namespace hearsay::tiled
