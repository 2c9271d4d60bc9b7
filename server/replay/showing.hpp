#pragma once

#include "replay/reel.hpp"
#include "shard/broadcaster.hpp"
#include "shard/harmless_calls.hpp"
#include "shard/site.hpp"
#include "shard/vitals.hpp"

namespace hearsay::replay {

/// A reel, and the parts of a shard that show it. Going back in time takes a new one.
struct Showing {
    Showing(const History& history, Tick tick, const shard::ShardOptions& options, shard::Site& site,
            shard::Answers& answers)
        : reel(history, tick),

          vitals(world, site.metrics(), options.simulation.threads),
          minds(world, answers),
          controls(world, answers, vitals.counts()),
          calls{answers, minds, controls},
          broadcaster(world, options, vitals.counts()) {}

    Reel reel;
    shard::LiveWorld world{reel.simulation()};
    shard::Vitals vitals;
    shard::MindDesk minds;
    shard::Controls controls;
    shard::HarmlessCalls calls;
    shard::Broadcaster broadcaster;
    std::shared_ptr<const Rulebook> rules_shown;  ///< Null when the next picture must be a fresh one.
};

}  // namespace hearsay::replay
