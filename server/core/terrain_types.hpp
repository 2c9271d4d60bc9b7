#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/mesh_settings.hpp"
#include "core/text/diagnostic.hpp"

namespace hearsay {

/// A row of TerrainTypes: a sort of ground, or a type of link.
using TerrainId = uint8_t;
/// A bit for each TerrainId.
using TerrainMask = uint64_t;

/// Ground that `map.terrain` does not name is one of these two.
constexpr TerrainId floor_terrain = 0, low_terrain = 1;
/// Recast has 63 walkable areas.
constexpr size_t max_terrains = 63;

constexpr TerrainMask terrain_bit(TerrainId terrain) { return TerrainMask{1} << terrain; }
constexpr bool has_terrain(TerrainMask mask, TerrainId terrain) { return (mask & terrain_bit(terrain)) != 0; }

struct TerrainType {
    std::string name;
    std::vector<std::string> drawn_as;  ///< Letters, Tiled layers, or the materials or nodes of a mesh.
    bool is_low = false;
    bool is_link = false;  ///< It is the `type` of a link, and no ground.
    Location where;
};

/// A map's terrains by id: `floor`, `low`, those of `map.terrain` as written, and then the types of its links.
struct TerrainTypes {
    std::vector<TerrainType> rows{{.name = "floor"}, {.name = "low", .is_low = true}};

    /// Whether the map names any.
    bool has_named() const { return rows.size() > low_terrain + 1; }

    std::optional<TerrainId> find(std::string_view name) const {
        const auto found = std::ranges::find(rows, name, &TerrainType::name);
        return found == rows.end() ? std::nullopt : std::optional(static_cast<TerrainId>(found - rows.begin()));
    }

    /// The terrain that has this letter, layer, material or node.
    std::optional<TerrainId> drawn_as(std::string_view name) const {
        for (size_t id = 0; id < rows.size(); ++id)
            if (std::ranges::count(rows[id].drawn_as, name) > 0) return static_cast<TerrainId>(id);
        return std::nullopt;
    }

    TerrainMask low() const {
        TerrainMask mask = 0;
        for (size_t id = 0; id < rows.size(); ++id)
            mask |= rows[id].is_low ? terrain_bit(static_cast<TerrainId>(id)) : 0;
        return mask;
    }
};

/// Where some kinds can go. Each that differs from a plain walker's has its own view of the map: see Terrain::view.
struct Mobility {
    TerrainMask closed = 0;
    std::optional<MeshSettings> body;  ///< On a 3D level, for a size other than the walker's.

    friend bool operator==(const Mobility&, const Mobility&) = default;
};

/// A kind's `travels`, worked out for every terrain and link type of the map.
struct TravelCosts {
    /// The path cost of a metre. Infinite where it is closed.
    std::array<float, max_terrains> per_m = [] {
        std::array<float, max_terrains> costs{};
        costs.fill(1);
        costs[low_terrain] = infinity;
        return costs;
    }();
    TerrainMask closed = terrain_bit(low_terrain);
    float least = 1;      ///< Of `per_m`.
    bool varies = false;  ///< Whether open terrains differ in cost, so that the shortest path may not be the cheapest.

    friend bool operator==(const TravelCosts&, const TravelCosts&) = default;
};

inline constexpr TravelCosts plain_walker;

}  // namespace hearsay
