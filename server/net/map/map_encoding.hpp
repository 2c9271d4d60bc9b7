#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "core/map_source.hpp"
#include "net/transport/chunk.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// The side of a piece, on tiles and on a 3D level.
constexpr int piece_tiles = 128, piece_metres = 64;

/// How far from the origin a level may reach and still be sent whole. Clients that read no pieces refuse any more.
constexpr float whole_level_reach_m = 2048;

/// One way to put a map in a welcome.
struct WelcomeMap {
    uint64_t digest = 0;  ///< Never 0.
    SharedBytes welcome;  ///< A serialized Welcome with nothing but the map.
};

/// A map, encoded once and shared by all clients.
struct EncodedMap {
    WelcomeMap with_pieces;           ///< For clients that read pieces. A small map is whole here too.
    std::optional<WelcomeMap> whole;  ///< For the others. Empty for a level that is too large.
    bool is_partial = false;          ///< Whether `with_pieces` leaves the ground to the pieces.
    SharedBytes overview;             ///< A serialized Welcome with nothing but that. Null unless `is_partial`.
};

EncodedMap encode_map(const Terrain& terrain, const MapSource& source = {});

struct PieceCoord {
    int column = 0, row = 0;

    friend auto operator<=>(PieceCoord, PieceCoord) = default;
};

/// The piece of the map that is nearest to a point.
PieceCoord piece_at(const Terrain& terrain, Vec2 point);

struct EncodedPiece {
    SharedBytes frame;  ///< A whole MapPiece message, with its length.
    size_t work = 0;    ///< What encoding it cost, in heights looked up.
};

EncodedPiece encode_piece(const Terrain& terrain, const MapSource& source, PieceCoord piece);

}  // namespace hearsay::net
