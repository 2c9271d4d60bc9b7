#pragma once

#include "replay/reel.hpp"
#include "shard/broadcaster.hpp"
#include "shard/calls.hpp"
#include "shard/site.hpp"

namespace hearsay::replay {

/// A reel, and the parts of a shard that show it. Going back in time takes a new one.
struct Showing {
    Showing(const History& history, Tick tick, const shard::ShardOptions& options, shard::Site& site,
            shard::Answers& answers, shard::Reloader& reloader)
        : reel(history, tick),
          orders(world, answers),
          vitals(world, site.metrics(), options.simulation.threads),
          minds(world, answers),
          controls(world, reloader, answers, vitals.counts()),
          calls{world, answers, orders, minds, controls, notices, vitals},
          broadcaster(world, options, vitals.counts()) {}

    Reel reel;
    shard::LiveWorld world{reel.simulation()};
    shard::NoticeLog notices{1, nullptr};
    shard::OrderBook orders;
    shard::Vitals vitals;
    shard::MindDesk minds;
    shard::Controls controls;
    shard::Calls calls;
    shard::Broadcaster broadcaster;
    std::shared_ptr<const Rulebook> rules_shown;  ///< Null when the next picture must be a fresh one.
};

}  // namespace hearsay::replay
