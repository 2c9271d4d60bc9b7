#pragma once

#include <map>
#include <vector>

#include "shard/answers.hpp"
#include "shard/live_world.hpp"

namespace hearsay::shard {

/// The orders whose end someone is waiting to hear of, or may ask about by its key.
class OrderBook {
public:
    /// Takes up those that a saved world still had under way.
    OrderBook(const LiveWorld& world, Answers& answers);

    void open(OpenOrder order);

    /// After a tick: concludes each order that has ended.
    void settle();

private:
    const LiveWorld& world_;
    Answers& answers_;

    /// Oldest first. There are several when one has replaced another since the last tick.
    std::map<EntityId, std::vector<OpenOrder>> open_;
};

}  // namespace hearsay::shard
