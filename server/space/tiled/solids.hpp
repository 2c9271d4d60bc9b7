#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/map_source.hpp"
#include "space/tiled/inferred_walls.hpp"

namespace hearsay::tiled {

/// Decides which tiles are solid: by `map.solid`, or by the default rule where that names no wall layers.
class Solids {
public:
    /// Throws InputError when the rule names a layer that the map lacks.
    Solids(const Layout& layout, const Tilesets& tilesets, SolidRule rule, WorkBudget& budget, Warnings& warnings);

    /// Turns on wall inference for the layers and objects added after this.
    void infer_with(Classes classes);

    /// Each layer comes before its objects.
    void add_layer(const Layer& layer);
    void add_object(const Layer& layer, const PlacedObject& placed, const Element& written, bool spawns);

    /// Call it once, after the last layer. Gives `Level::inferred_walls`.
    std::vector<bool> raise_inferred_walls();

    /// Describes the rule as it applied to this map.
    std::string rule_in_words() const;

    /// A map with terrains may well have no wall.
    std::vector<Diagnostic> warnings(const Element& map, bool has_terrains) const;
    std::vector<Tile> take_tiles() { return std::move(tiles_); }

private:
    /// The tile type of whatever is drawn on this layer.
    Tile meaning_of(const Layer& layer) const;
    bool is_excepted(uint32_t gid) const;
    /// Whether one of them is in the rule's `properties`.
    bool has_solid_property(const NamedValues& properties);
    bool has_solid_property(const Element* tile);
    bool infers_on(const Layer& layer) const;
    bool add_patch(const Layer& layer, const Patch& patch);
    void raise(int64_t x, int64_t y, Tile tile);

    const Layout& layout_;
    const Tilesets& tilesets_;
    SolidRule rule_;
    WorkBudget& budget_;
    Warnings& warnings_;
    std::vector<Tile> tiles_;
    bool met_collides_ = false;
    std::map<const Element*, bool> is_solid_tile_;  ///< By the rule's `properties`.
    std::set<std::string> met_properties_;          ///< Those of the rule that made a wall.
    std::optional<InferredWalls> inferred_;
};

}  // namespace hearsay::tiled
