#pragma once

#include <utility>

#include "world/world.hpp"

namespace hearsay {

/// The sort key for the order in which entities act on this tick. It is a hash of the tick and the id, so that old ids
/// do not always win a race.
class ResolveOrder {
public:
    explicit ResolveOrder(const World& world) : key_(world.random.with(world.now())) {}

    std::pair<uint64_t, EntityId> operator()(EntityId id) const { return {key_.with(id).bits(), id}; }

private:
    RandomKey key_;
};

}  // namespace hearsay
