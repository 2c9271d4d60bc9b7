#pragma once

#include <map>
#include <string>

#include "shard/live_world.hpp"

namespace hearsay::shard {

/// For a player who logs in without a name.
std::string new_guest_name();

/// The guests who have left lately. Each login without a name makes a new player, so the earlier ones are forgotten.
class GuestCache {
public:
    /// With 0, nobody counts as a guest.
    GuestCache(LiveWorld& world, uint64_t max_kept);

    /// After a player's Leave.
    void note_leaving(const std::string& player);

private:
    LiveWorld& world_;
    uint64_t max_kept_;
    std::map<uint64_t, std::string> leavings_;  ///< Numbered in order.
    std::map<std::string, uint64_t> latest_;    ///< Each guest's number among those.
};

}  // namespace hearsay::shard
