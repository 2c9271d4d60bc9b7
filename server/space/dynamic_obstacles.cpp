// Terrain: dynamic obstacles, which are tiles that are blocked and unblocked at run time.
#include "core/math/exact_math.hpp"
#include "space/mesh/obstacle_boxes.hpp"
#include "space/terrain.hpp"

namespace hearsay {

std::optional<TileCoord> Terrain::tile_under(Position position) const {
    const Vec2 at = in_tiles(position.flat());
    return is_inside({at, at}) ? std::optional(tile_at(at)) : std::nullopt;
}

Aabb2 Terrain::bounds_of(TileCoord tile) const {
    const Vec2 low{static_cast<float>(tile.x), static_cast<float>(tile.y)};
    return {low * tile_size_m_, (low + Vec2{1, 1}) * tile_size_m_};
}

Terrain Terrain::mutable_copy() const {
    Terrain copy = *this;
    copy.make_mutable();
    return copy;
}

void Terrain::make_mutable() {
    dynamic_blocked_ = BitPlane(width_, height_);
    if (mesh_) boxes_ = std::make_shared<ObstacleBoxes>(bounds_);
    floor_.freeze_labels();
    // A map with no wall has no strips until a tile is set.
    if (mesh_ == nullptr) occlusion_.set_wall({0, 0}, tiles_[0] == Tile::wall);
    for (Terrain& view : views_) {
        view.make_mutable();
        view.boxes_ = boxes_;
    }
}

void Terrain::set_blocked(TileCoord tile, bool is_blocked, const Terrain& map) {
    for (size_t view = 0; view < views_.size(); ++view) views_[view].set_blocked(tile, is_blocked, map.views_[view]);
    const size_t index = static_cast<size_t>(tile.y) * width_ + tile.x;
    const Tile wanted = is_blocked ? Tile::wall : map.tiles_[index];
    if (std::exchange(tiles_[index], wanted) == wanted) return;
    dynamic_blocked_.set(tile.x, tile.y, is_blocked);
    blocked_count_ += is_blocked ? 1 : -1;
    floor_.set_blocked(tile, wanted != Tile::floor);
    occlusion_.set_wall(tile, is_blocked);
}

/// Moves each end that lies in a blocked tile along the line to the tile's edge, and tests the rest of the line.
bool Terrain::sees_past_own_tiles(Vec2 from, Vec2 to) const {
    const std::optional<TileCoord> first = tile_under(Position::on_tiles(from));
    const std::optional<TileCoord> last = tile_under(Position::on_tiles(to));
    if (!first || !last || !(dynamic_blocked_.at(first->x, first->y) || dynamic_blocked_.at(last->x, last->y)))
        return false;
    if (*first == *last) return true;

    const auto is_wall = [&](int x, int y) { return tiles_[static_cast<size_t>(y) * width_ + x] == Tile::wall; };
    const auto exit_position = [&](Vec2 position, TileCoord tile, Vec2 toward) -> std::optional<Vec2> {
        if (!dynamic_blocked_.at(tile.x, tile.y)) return position;
        const Aabb2 box = bounds_of(tile);
        const Vec2 way = toward - position;
        const auto share_to = [](float at, float step, float low, float high) {
            return step == 0 ? infinity : ((step > 0 ? high : low) - at) / step;
        };
        const float share = std::min(share_to(position.x, way.x, box.low.x, box.high.x),
                                     share_to(position.y, way.y, box.low.y, box.high.y));
        const Vec2 edge = position + way * std::min(share, 1.F);
        const float nudge_m = 4 * skin_ * tile_size_m_;
        const Vec2 out{edge.x + std::copysign(std::min(nudge_m, std::abs(toward.x - edge.x)), way.x),
                       edge.y + std::copysign(std::min(nudge_m, std::abs(toward.y - edge.y)), way.y)};
        const TileCoord next = tile_under(Position::on_tiles(out)).value_or(tile);
        const bool between_walls =
            next.x != tile.x && next.y != tile.y && is_wall(next.x, tile.y) && is_wall(tile.x, next.y);
        return between_walls ? std::nullopt : std::optional(out);
    };
    const std::optional<Vec2> start = exit_position(from, *first, to);
    const std::optional<Vec2> end = exit_position(to, *last, from);
    if (!start || !end) return false;
    const bool are_neighbours =
        tile_under(Position::on_tiles(*start)) == last && tile_under(Position::on_tiles(*end)) == first;
    return are_neighbours || occlusion_.line_of_sight(*start, *end);
}

LaneMask Terrain::visible_mask_past_own_tiles(const RayBatch& lines) const {
    LaneMask clear = occlusion_.visible_mask(lines);
    for_each_lane(first_lanes(lines.count) & ~clear,
                  [&](int lane) { set_lane(clear, lane, sees_past_own_tiles(lines.eye(lane), lines.end(lane))); });
    return clear;
}

}  // namespace hearsay
