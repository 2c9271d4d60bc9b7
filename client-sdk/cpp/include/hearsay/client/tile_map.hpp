#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "hearsay/client/protocol_error.hpp"
#include "hearsay/client/vec3.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

enum class Tile : uint8_t {
    floor,
    low,  ///< Stops walking only.
    wall  ///< Stops walking and sight.
};

class TileMap {
public:
    /// Throws ProtocolError when the runs do not fill the map exactly.
    explicit TileMap(const v1::TileMap& map);

    int width() const { return width_; }
    int height() const { return height_; }
    float tile_size_m() const { return tile_size_m_; }
    /// Null except on a 3D level, which has no tiles.
    const v1::MeshMap* mesh() const { return mesh_.get(); }

    /// Everything outside is wall.
    Tile at(int x, int y) const {
        return x < 0 || y < 0 || x >= width_ || y >= height_ ? Tile::wall : tiles_[static_cast<size_t>(y) * width_ + x];
    }

    /// Where a body ends after a step, sliding along what stops it: the server's rule, to the bit. On a mesh it stays.
    /// `blocked` is as View::blocked_tiles gives it.
    Vec3 slide(Vec3 from, float step_x, float step_y, float radius_m, std::span<const uint32_t> blocked = {}) const;

private:
    int width_, height_;
    float tile_size_m_;
    std::vector<Tile> tiles_;
    std::shared_ptr<const v1::MeshMap> mesh_;
};

}  // namespace hearsay::client
