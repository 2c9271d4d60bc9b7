#include "space/pathfinding/navigation_layer.hpp"

#include <algorithm>

namespace hearsay {

NavigationLayer::NavigationLayer(const Terrain& terrain, int side)
    : terrain_(terrain),
      side_(side),
      spread_(side > 1 ? BitPlanes(terrain.solid().spread(side)) : BitPlanes()),
      blocked_(side > 1 ? spread_ : terrain.floor_.blocked()),
      regions_(blocked_),
      landmarks_(blocked_.rows, regions_) {}

uint32_t NavigationLayer::update(std::span<const TileCoord> tiles) {
    if (side_ == 1) return regions_.update(tiles);
    std::vector<TileCoord> changed;
    for (const TileCoord tile : tiles) {
        for (int y = std::max(tile.y - side_ + 1, 0); y <= tile.y; ++y) {
            for (int x = std::max(tile.x - side_ + 1, 0); x <= tile.x; ++x) {
                const bool is_blocked = terrain_.solid().any_in({x, y}, {x + side_ - 1, y + side_ - 1});
                if (is_blocked == spread_.rows.at(x, y)) continue;
                spread_.set({x, y}, is_blocked);
                changed.push_back({x, y});
            }
        }
    }
    return regions_.update(changed);
}

}  // namespace hearsay
