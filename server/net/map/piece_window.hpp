#pragma once

#include <set>
#include <vector>

#include "net/map/piece_cache.hpp"

namespace hearsay::net {

/// The pieces of the map that one client has, and those that it still lacks.
class PieceWindow {
public:
    /// A client is sent no piece that is more than this many from the middle of its view.
    static constexpr int reach = 12;

    /// Makes the pieces that overlap the area the wanted ones. Returns those that the client is to forget: all of
    /// another layer, and any that are more than one piece from a wanted one.
    std::vector<PieceCoord> move_to(const Terrain& terrain, const PieceLayer& layer, const Aabb2& area);

    const PieceLayer& layer() const { return layer_; }
    bool is_complete() const { return missing_.empty(); }
    /// The missing piece that is nearest to the middle. There must be one.
    PieceCoord next() const { return missing_.back(); }
    void note_sent();

private:
    PieceLayer layer_;
    PieceCoord low_, high_;
    std::set<PieceCoord> held_;
    std::vector<PieceCoord> missing_;  ///< The nearest last.
};

}  // namespace hearsay::net
