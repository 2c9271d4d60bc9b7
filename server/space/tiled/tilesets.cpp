#include "space/tiled/tilesets.hpp"

#include "space/tiled/collides.hpp"
#include "space/tiled/layer_data.hpp"

namespace hearsay::tiled {

Tilesets::Tilesets(const Element& owner, Documents& documents) {
    for (const Element& entry : owner.children) {
        if (entry.tag != "tileset") continue;
        const Element& tileset = entry.has("source") ? documents.follow(entry, "source", "tileset") : entry;
        by_first_gid_[entry.integer("firstgid")] = &tileset;
        const auto [known, is_new] = described_.try_emplace(&tileset);
        if (!is_new) continue;
        auto& [plain, tiles] = known->second;
        plain = {.tileset = &tileset, .offset = tileset.child("tileoffset"), .grid = tileset.child("grid")};
        for (const Element& tile : tileset.children) {
            if (tile.tag != "tile") continue;
            // Old JSON describes a tile twice: once for its shapes, and once for its properties.
            TileInfo& info = tiles.try_emplace(tile.integer("id"), plain).first->second;
            const Element* shapes = tile.child("objectgroup");
            if (shapes != nullptr) info.shapes = shapes;
            if (info.tile == nullptr || shapes == nullptr) info.tile = &tile;
            info.collides = own_collides(*info.tile) == true;
        }
    }
}

TileInfo Tilesets::find(uint32_t gid) const {
    const auto after = by_first_gid_.upper_bound(unflipped(gid));
    if (after == by_first_gid_.begin()) return {};
    const auto& [first_gid, tileset] = *std::prev(after);
    const auto& [plain, tiles] = described_.at(tileset);
    const auto described = tiles.find(unflipped(gid) - first_gid);
    return described == tiles.end() ? plain : described->second;
}

}  // namespace hearsay::tiled
