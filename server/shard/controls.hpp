#pragma once

#include <memory>
#include <vector>

#include "shard/answers.hpp"
#include "shard/live_world.hpp"
#include "shard/readings.hpp"
#include "shard/reloader.hpp"

namespace hearsay::shard {

/// A host's hold on the shard itself: pausing, stepping and reloading.
class Controls {
public:
    Controls(LiveWorld& world, Reloader& reloader, Answers& answers, ShardCounts& counts);

    /// Either way, ends any stepping.
    void pause(bool paused);
    void step(const Ticket& ticket, uint32_t ticks);
    bool should_tick() const { return (!counts_.paused || !steps_.empty()) && !counts_.waiting_for_disk; }
    void note_tick();

    void reload(const Ticket& ticket);

    /// Swaps in new rules if some have been compiled, and reports on it. True when they are in.
    bool finish_reload();

    /// Null until there has been one.
    const v1::ReloadReport* last_reload() const { return last_reload_.get(); }

private:
    struct Waiting {
        Ticket ticket;
        uint64_t until = 0;  ///< A tick, or the number of a request to reload.
    };

    void set_paused(bool paused);
    void answer_up_to(uint64_t reached, std::vector<Waiting>& waiting, const v1::Response& response);
    v1::ReloadReport swap_in(Reloader::Compiled compiled);

    LiveWorld& world_;
    Reloader& reloader_;
    Answers& answers_;
    ShardCounts& counts_;
    std::vector<Waiting> steps_, reloads_;
    std::shared_ptr<const v1::ReloadReport> last_reload_;
};

}  // namespace hearsay::shard
