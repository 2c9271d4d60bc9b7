#pragma once

#include <list>
#include <map>
#include <vector>

#include "shard/live_world.hpp"
#include "shard/requests/response_cache.hpp"

namespace hearsay::shard {

/// Tracks running orders, to send each one's outcome to its caller and store it under its idempotency key.
class PendingOrders {
public:
    /// Resumes tracking the orders that were running when the world was saved.
    PendingOrders(const LiveWorld& world, ResponseCache& responses);

    /// A repeat of the running order shares its outcome.
    void open(OpenOrder order, bool is_repeat);

    /// Call after each tick. Concludes each order that has ended.
    void settle();

private:
    /// An order and its repeats, oldest first.
    using Repeats = std::list<OpenOrder>;

    void conclude(const Repeats& calls, v1::Result result);

    const LiveWorld& world_;
    ResponseCache& responses_;

    /// Oldest first. There are several when one has replaced another since the last tick.
    std::map<EntityId, std::vector<Repeats>> open_;
};

}  // namespace hearsay::shard
