#pragma once

#include <string>
#include <vector>

#include "core/map_source.hpp"
#include "space/tiled/objects.hpp"

namespace hearsay::tiled {

/// Decides which tiles are solid: by `map.solid`, or by the default rule where that names no wall layers.
class Solids {
public:
    /// Throws InputError when the rule names a layer that the map lacks.
    Solids(const Layout& layout, const Tilesets& tilesets, SolidRule rule, Allowance& allowance);

    void add_tiles(const Layer& layer);
    void add_shape(const Layer& layer, const Outline& outline, const Element& object);

    /// The rule as it turned out on this map.
    std::string rule_in_words() const;

    std::vector<Diagnostic> warnings(const Element& map) const;
    std::vector<Tile> take_tiles() { return std::move(tiles_); }

private:
    /// The objects that a grid cannot hold.
    struct Unheld {
        int count = 0;
        Location first;
    };

    /// What is drawn on this layer becomes this.
    Tile meaning_of(const Layer& layer) const;
    bool add_patch(const Layer& layer, const Patch& patch);
    void raise(int64_t x, int64_t y, Tile tile);

    /// Whether the polygon covers any tile's centre.
    bool fill(const std::vector<Point>& polygon, Tile tile, const Element& object);

    const Layout& layout_;
    const Tilesets& tilesets_;
    SolidRule rule_;
    Allowance& allowance_;
    std::vector<Tile> tiles_;
    bool met_collides_ = false;
    Unheld lines_, slivers_;
    std::vector<const Layer*> off_grid_;
};

}  // namespace hearsay::tiled
