#pragma once

#include <functional>
#include <memory>

#include "replay/history.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::replay {

/// Replay server: streams a history to the viewer and other clients, which may inspect, pause, step and seek.
class ReplayServer {
public:
    /// Starts paused at `first`. Without `last`, it follows what a live server appends. Keeps the reference.
    /// Throws InputError and store::StoreError.
    ReplayServer(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last);
    ~ReplayServer();

    const std::string& tcp_address() const;
    const std::string& http_address() const;

    /// Runs the update loop while `should_go_on` returns true.
    void run(const std::function<bool()>& should_go_on);

private:
    class Impl;
    int tick_rate_ = 0;
    std::unique_ptr<Impl> impl_;
};

}  // namespace hearsay::replay
