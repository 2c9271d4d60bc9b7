#pragma once

#include "shard/live_world.hpp"
#include "shard/readings.hpp"
#include "shard/waitlist.hpp"

namespace hearsay::shard {

/// A host's hold on the clock: pausing and stepping.
class Controls {
public:
    Controls(const LiveWorld& world, Answers& answers, ShardCounts& counts);

    /// Either way, ends any stepping.
    void pause(bool paused);
    void step(const Ticket& ticket, uint32_t ticks);
    bool should_tick() const { return (!counts_.paused || !steps_.is_empty()) && !counts_.waiting_for_disk; }
    void note_tick();

private:
    void set_paused(bool paused);

    const LiveWorld& world_;
    ShardCounts& counts_;
    Waitlist steps_;
};

}  // namespace hearsay::shard
