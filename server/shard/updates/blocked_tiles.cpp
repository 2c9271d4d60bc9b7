#include "shard/updates/blocked_tiles.hpp"

#include <algorithm>

#include "hearsay/v1/update.pb.h"
#include "sim/api/entities.hpp"

namespace hearsay::shard {

void BlockedTiles::follow(const LiveWorld& world) {
    const auto width = static_cast<uint32_t>(world.simulation().terrain().width());
    std::vector<std::pair<EntityId, uint32_t>> now;
    for (const auto& [id, tile] : list_tile_blockers(world.simulation()))
        now.emplace_back(id, static_cast<uint32_t>(tile.y) * width + static_cast<uint32_t>(tile.x));
    has_changed_ = now != tiles_;
    tiles_ = std::move(now);
}

void BlockedTiles::write(Session& session, v1::Update& update) const {
    if (update.fresh()) session.blocked_tiles.clear();
    const bool has_other_members = update.entered_size() + update.left_size() > 0;
    if (!has_changed_ && (tiles_.empty() || !has_other_members)) return;

    std::vector<uint32_t> in_view;
    session.view.for_each_member([&](EntityId id) {
        const auto found = std::ranges::lower_bound(tiles_, std::pair{id, uint32_t{0}});
        if (found != tiles_.end() && found->first == id) in_view.push_back(found->second);
    });
    std::ranges::sort(in_view);
    in_view.erase(std::unique(in_view.begin(), in_view.end()), in_view.end());
    if (in_view == session.blocked_tiles) return;
    update.mutable_blocked()->mutable_tiles()->Add(in_view.begin(), in_view.end());
    session.blocked_tiles = std::move(in_view);
}

}  // namespace hearsay::shard
