#pragma once

#include <list>
#include <map>
#include <vector>

#include "shard/live_world.hpp"
#include "shard/requests/response_cache.hpp"

namespace hearsay::shard {

/// The orders whose end someone is waiting to hear of, or may ask about by its key.
class PendingOrders {
public:
    /// Takes up those that a saved world still had under way.
    PendingOrders(const LiveWorld& world, ResponseCache& responses);

    /// A repeat of the order in hand shares its outcome.
    void open(OpenOrder order, bool is_repeat);

    /// After a tick: concludes each order that has ended.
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
