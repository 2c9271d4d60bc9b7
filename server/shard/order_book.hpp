#pragma once

#include <map>
#include <string>
#include <vector>

#include "shard/live_world.hpp"
#include "shard/session.hpp"

namespace hearsay::shard {

/// The orders whose end someone is waiting to hear of.
class OrderBook {
public:
    void open(const command::Order& order, Caller caller);

    /// After a tick: sends one Outcome for each order that has ended.
    void settle(const LiveWorld& world, Sessions& sessions);

private:
    struct Open {
        Caller caller;
        std::string action;
    };

    /// Oldest first. There are several when one has replaced another since the last tick.
    std::map<EntityId, std::vector<Open>> open_;
};

}  // namespace hearsay::shard
