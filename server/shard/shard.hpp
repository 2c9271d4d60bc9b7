#pragma once

#include <functional>
#include <memory>
#include <string>

#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// The game server for one world: the main loop that joins the simulation, sessions and store. Not thread-safe.
class Shard {
public:
    /// Starts listening, then loads the world. Throws InputError, and whatever store::Recorder throws.
    explicit Shard(ShardOptions options);

    /// Tells the clients that the server is stopping.
    ~Shard();

    const std::string& tcp_address() const;
    const std::string& http_address() const;
    const Simulation& simulation() const;

    /// The fixed-timestep loop: calls `update` at the world's tick rate while `should_go_on` returns true.
    void run(const std::function<bool()>& should_go_on);

    /// Applies client inputs, runs a tick unless paused, and sends the updates. Never blocks.
    void update();

    /// Graceful shutdown: saves everything and sends the responses that waited for that. Skipping it is equivalent to a
    /// crash. Do not call `update` afterwards. Throws store::StoreError.
    void stop();

    /// Starts a hot reload. A later `update` applies the result.
    void request_reload();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hearsay::shard
