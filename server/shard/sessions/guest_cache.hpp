#pragma once

#include <map>
#include <string>

#include "shard/live_world.hpp"

namespace hearsay::shard {

/// For a player who logs in without a name.
std::string new_guest_name();

/// LRU cache of logged-out guests. Each login without a name creates a player, so the oldest must be evicted.
class GuestCache {
public:
    /// A `max_kept` of 0 disables eviction: no player counts as a guest.
    GuestCache(LiveWorld& world, uint64_t max_kept);

    /// Call after a player's Leave command.
    void note_leaving(const std::string& player);

private:
    LiveWorld& world_;
    uint64_t max_kept_;
    std::map<uint64_t, std::string> logouts_;  ///< Guests by logout sequence number.
    std::map<std::string, uint64_t> latest_;   ///< Each guest's latest key in `logouts_`.
};

}  // namespace hearsay::shard
