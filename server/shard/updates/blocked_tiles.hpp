#pragma once

#include <vector>

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Tells each client which tiles the entities in its view block.
class BlockedTiles {
public:
    /// Once a beat, before any `write`.
    void follow(const LiveWorld& world);

    /// After the view has advanced. Threads may write for different sessions at once.
    void write(Session& session, v1::Update& update) const;

private:
    std::vector<std::pair<EntityId, uint32_t>> tiles_;  ///< By rising id.
    bool has_changed_ = false;
};

}  // namespace hearsay::shard
