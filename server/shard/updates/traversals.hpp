#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::shard {

/// Tells clients which entities in view have begun or ended a link or a push.
class Traversals {
public:
    /// Call whenever the world has changed, before `write`.
    void refresh(const LiveWorld& world);

    /// Call after View::advance. Safe to call in parallel for different sessions.
    void write(const LiveWorld& world, Session& session, v1::Update& update) const;

private:
    std::vector<Traversal> all_;
    std::vector<const Traversal*> by_slot_;
    std::vector<Slot> slots_;  ///< Those that are set in `by_slot_`.
};

}  // namespace hearsay::shard
