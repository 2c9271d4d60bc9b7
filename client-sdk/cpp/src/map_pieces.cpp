#include "hearsay/client/map_pieces.hpp"

#include <algorithm>
#include <cmath>

#include "hearsay/client/protocol_error.hpp"
#include "hearsay/v1/welcome.pb.h"
#include "map_reading.hpp"

namespace hearsay::client {

const Piece* MapPieces::at(double x, double y) const {
    if (pieces_.empty() || !std::isfinite(x + y)) return nullptr;
    const auto index = [&](double along) {
        return static_cast<int32_t>(std::clamp(std::floor(along / side_), -1e9, 1e9));
    };
    const auto found = pieces_.find({index(x), index(y)});
    return found == pieces_.end() ? nullptr : found->second.get();
}

const Polygon* MapPieces::polygon(uint32_t id) const {
    const auto found = polygons_.find(id);
    return found == polygons_.end() ? nullptr : found->second.polygon.get();
}

void MapPieces::take(const v1::MapPiece& given) {
    if (side_ == 0) throw ProtocolError("a piece came of a map that has none");
    const Key key{given.column(), given.row()};
    if (const auto old = pieces_.extract(key)) {
        for (const Polygon& polygon : old.mapped()->polygons)
            if (--polygons_[polygon.id].pieces == 0) polygons_.erase(polygon.id);
    }
    if (!given.has_content()) return;
    const auto piece = std::make_shared<Piece>();
    piece->tiles = tiles_of(given.content(), terrain_count_);
    piece->polygons = polygons_of(given.content().mesh(), terrain_count_);
    piece->content = std::make_shared<const v1::TileMap>(given.content());
    for (const Polygon& polygon : piece->polygons) {
        Listed& listed = polygons_[polygon.id];
        listed = {std::shared_ptr<const Polygon>(piece, &polygon), listed.pieces + 1};
    }
    pieces_[key] = piece;
}

void MapPieces::clear() {
    pieces_.clear();
    polygons_.clear();
}

}  // namespace hearsay::client
