#pragma once

#include <vector>

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Replicates dynamic obstacles: tells each client which tiles the entities in its view block.
class BlockedTiles {
public:
    /// Call once per update, before any `write`.
    void follow(const LiveWorld& world);

    /// Call after View::advance. Safe to call in parallel for different sessions.
    void write(Session& session, v1::Update& update) const;

private:
    std::vector<std::pair<EntityId, uint32_t>> tiles_;  ///< Sorted by id.
    bool has_changed_ = false;
};

}  // namespace hearsay::shard
