#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hearsay/client/map_pieces.hpp"
#include "hearsay/client/obstacles.hpp"
#include "hearsay/client/protocol_error.hpp"
#include "hearsay/client/vec3.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

enum class Tile : uint8_t {
    floor,
    low,  ///< Stops walking only.
    wall  ///< Stops walking and sight.
};

/// A type of ground, such as a road or water.
struct Terrain {
    std::string name;
    bool is_low = false;
};

/// A way between two places that is not walking.
struct Link {
    Vec3 from, to;
    std::string type;
    float duration_s = 0;
    bool both_ways = false;
};

/// Copies share the tiles and the mesh.
class TileMap {
public:
    /// Throws ProtocolError when the runs do not fill the map exactly.
    explicit TileMap(const v1::TileMap& map);

    int width() const { return width_; }
    int height() const { return height_; }
    float tile_size_m() const { return tile_size_m_; }
    /// Null except on a 3D level, which has no tiles.
    const v1::MeshMap* mesh() const { return mesh_.get(); }
    /// The first two are `floor` and `low`.
    std::span<const Terrain> terrains() const { return terrains_; }
    /// Empty when the map is partial, since its pieces then have them.
    std::span<const Link> links() const { return links_; }

    /// It is too large to be sent whole, so only its pieces are known.
    bool is_partial() const { return is_partial_; }
    const MapPieces& pieces() const { return pieces_; }
    MapPieces& pieces() { return pieces_; }

    /// Everything outside is wall, and so is what lies in a piece that the client lacks.
    Tile at(int x, int y) const;
    /// A tile's index into `terrains`. Empty for a wall.
    std::optional<uint32_t> terrain_at(int x, int y) const;

    /// Where a body that walks only on floor ends after a step on tiles: the server's rule, to the bit. On a mesh it
    /// stays. `blocked` is as View::blocked_tiles gives it.
    Vec3 slide(Vec3 from, float step_x, float step_y, float radius_m, std::span<const uint32_t> blocked = {}) const;

    /// Where the avatar ends after a step, on tiles or on the pieces of a 3D level.
    Vec3 step(Vec3 from, float step_x, float step_y, const v1::Gait& gait, const Obstacles& obstacles = {}) const;

    /// Whether a terrain stops an avatar.
    bool is_closed(uint32_t terrain, const v1::Gait& gait) const;

private:
    int width_, height_;
    float tile_size_m_;
    bool is_partial_;
    std::vector<Terrain> terrains_;
    std::vector<Link> links_;
    std::shared_ptr<const std::vector<uint8_t>> tiles_;
    std::shared_ptr<const v1::MeshMap> mesh_;
    MapPieces pieces_;
};

}  // namespace hearsay::client
