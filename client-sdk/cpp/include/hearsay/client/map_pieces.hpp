#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "hearsay/client/polygon.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

/// A square of the map.
struct Piece {
    std::shared_ptr<const v1::TileMap> content;  ///< As it was sent, with its links and its mesh.
    std::vector<uint8_t> tiles;                  ///< Read them with TileMap::at.
    std::vector<Polygon> polygons;               ///< On a 3D level, those that overlap it, lowest first.
};

/// The pieces of the map that a client has now. Pointers into them last until that piece is replaced or forgotten.
class MapPieces {
public:
    using Key = std::pair<int32_t, int32_t>;  ///< Column and row.

    MapPieces(uint32_t side, size_t terrain_count) : side_(side), terrain_count_(terrain_count) {}

    /// In tiles, or on a 3D level in metres. 0 for a map that has no pieces.
    uint32_t side() const { return side_; }
    const std::map<Key, std::shared_ptr<const Piece>>& all() const { return pieces_; }

    /// The piece that holds a tile, or on a 3D level a point. Null if the client lacks it.
    const Piece* at(double x, double y) const;
    const Polygon* polygon(uint32_t id) const;

    /// Adds, replaces or forgets one. Throws ProtocolError when it is not sound.
    void take(const v1::MapPiece& given);
    void clear();

private:
    struct Listed {
        std::shared_ptr<const Polygon> polygon;
        uint32_t pieces = 0;
    };

    uint32_t side_;
    size_t terrain_count_;
    std::map<Key, std::shared_ptr<const Piece>> pieces_;
    std::unordered_map<uint32_t, Listed> polygons_;
};

}  // namespace hearsay::client
