#include "space/tiled/tilesets.hpp"

#include <algorithm>

#include "space/map_text.hpp"
#include "space/tiled/layer_data.hpp"

namespace hearsay::tiled {
namespace {

bool says_it_collides(const Element& tile) {
    return std::ranges::any_of(tile.properties(), [](const auto& property) {
        const std::string value = lower_case(trimmed(property.second));
        return lower_case(trimmed(property.first)) == "collides" && value != "false" && value != "0";
    });
}

}  // namespace

Tilesets::Tilesets(const Element& owner, Documents& documents) {
    for (const Element& entry : owner.children) {
        if (entry.tag != "tileset") continue;
        const Element& tileset = entry.has("source") ? documents.follow(entry, "source", "tileset") : entry;
        by_first_gid_[entry.whole("firstgid")] = &tileset;
        const auto [tiles, is_new] = tiles_of_.try_emplace(&tileset);
        if (!is_new) continue;
        for (const Element& tile : tileset.children)
            if (tile.tag == "tile") tiles->second[tile.whole("id")] = {&tileset, &tile, says_it_collides(tile)};
    }
}

TileFacts Tilesets::find(uint32_t gid) const {
    const auto after = by_first_gid_.upper_bound(unflipped(gid));
    if (after == by_first_gid_.begin()) return {};
    const auto& [first_gid, tileset] = *std::prev(after);
    const auto& tiles = tiles_of_.at(tileset);
    const auto described = tiles.find(unflipped(gid) - first_gid);
    return described == tiles.end() ? TileFacts{tileset} : described->second;
}

}  // namespace hearsay::tiled
