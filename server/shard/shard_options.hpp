#pragma once

#include <functional>
#include <span>
#include <string>

#include "cluster/zone_options.hpp"
#include "core/embedded.hpp"
#include "net/transport/gateway.hpp"
#include "sim/simulation.hpp"
#include "store/store_options.hpp"

namespace hearsay::shard {

struct ShardOptions {
    std::string world_path;
    /// Creates a reader for the world's current files. A reload calls it from another thread.
    std::function<Files()> open_files = [] { return Files(); };
    bool watch = false;  ///< Reload when the files change on disk.
    SimulationOptions simulation;
    store::StoreOptions store;
    cluster::ZoneOptions zone;

    net::GatewayOptions gateway;
    float view_range_m = 30;
    double linger_s = 3;  ///< How long an avatar waits for its player to reconnect.

    /// Served by path, with index.html at `/`.
    std::span<const EmbeddedFile> viewer;
};

}  // namespace hearsay::shard
