#include "shard/updates/blocked_tiles.hpp"

#include <algorithm>

#include "hearsay/v1/update.pb.h"
#include "sim/api/entities.hpp"

namespace hearsay::shard {

void write_blocked_tiles(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.blocked_tiles.clear();
    const Rulebook& rules = world.rules();
    if (!rules.uses.blocks) return;

    const auto width = static_cast<uint32_t>(world.simulation().terrain().width());
    std::vector<uint32_t> in_view;
    session.view.for_each_member([&](EntityId id, KindId kind) {
        if (rules.kinds[kind].blocks.empty()) return;
        if (const std::optional<TileCoord> tile = tile_blocked_by(world.simulation(), id))
            in_view.push_back(static_cast<uint32_t>(tile->y) * width + static_cast<uint32_t>(tile->x));
    });
    std::ranges::sort(in_view);
    in_view.erase(std::unique(in_view.begin(), in_view.end()), in_view.end());
    if (in_view == session.blocked_tiles) return;
    update.mutable_blocked()->mutable_tiles()->Add(in_view.begin(), in_view.end());
    session.blocked_tiles = std::move(in_view);
}

}  // namespace hearsay::shard
