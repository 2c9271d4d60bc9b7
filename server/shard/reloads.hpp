#pragma once

#include <memory>

#include "shard/live_world.hpp"
#include "shard/readings.hpp"
#include "shard/reloader.hpp"
#include "shard/waitlist.hpp"

namespace hearsay::shard {

/// Swaps in what the Reloader has compiled, and tells the log and whoever asked how that went.
class Reloads {
public:
    /// Keeps the references. `first_read` is what the running world was loaded from.
    Reloads(LiveWorld& world, Answers& answers, ShardCounts& counts, const ShardOptions& options,
            FileContents first_read)
        : world_(world), counts_(counts), callers_(answers), reloader_(options, std::move(first_read)) {}

    void request() { reloader_.request(); }
    void request(const Ticket& ticket) { callers_.add(ticket, reloader_.request()); }

    /// Between ticks. True when new rules have come in.
    bool finish();

    /// Null until there has been one.
    const v1::ReloadReport* last_report() const { return last_report_.get(); }

private:
    v1::ReloadReport swap_in(Reloader::Compiled compiled);

    LiveWorld& world_;
    ShardCounts& counts_;
    Waitlist callers_;
    std::shared_ptr<const v1::ReloadReport> last_report_;
    Reloader reloader_;
};

}  // namespace hearsay::shard
