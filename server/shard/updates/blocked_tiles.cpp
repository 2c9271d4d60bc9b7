#include "shard/updates/blocked_tiles.hpp"

#include <algorithm>

#include "hearsay/v1/update.pb.h"
#include "net/wire/command_wire.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::shard {

namespace {

void write_boxes(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.blocked_boxes.clear();
    std::vector<ObstacleBox> in_view;
    session.view.for_each_member([&](EntityId id, KindId kind) {
        if (world.rules().kinds[kind].blocks.empty()) return;
        if (const std::optional<ObstacleBox> box = box_blocked_by(world.simulation(), id)) in_view.push_back(*box);
    });
    if (in_view == session.blocked_boxes) return;
    v1::BlockedTiles& blocked = *update.mutable_blocked();
    for (const ObstacleBox& box : in_view) {
        v1::BlockedBox& out = *blocked.add_boxes();
        net::to_wire(box.base, *out.mutable_base());
        net::to_wire(box.size, *out.mutable_size());
        out.set_facing_x(box.heading.x);
        out.set_facing_y(box.heading.y);
    }
    session.blocked_boxes = std::move(in_view);
}

}  // namespace

void write_blocked_tiles(const LiveWorld& world, Session& session, v1::Update& update) {
    if (update.fresh()) session.blocked_tiles.clear();
    const Rulebook& rules = world.rules();
    if (!rules.uses.blocks) return;
    if (world.simulation().terrain().mesh() != nullptr) return write_boxes(world, session, update);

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
