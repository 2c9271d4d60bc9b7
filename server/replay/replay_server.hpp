#pragma once

#include <functional>
#include <memory>

#include "replay/history.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::replay {

/// Serves a history to the viewer and other clients, who may look, pause, step and seek, and change nothing.
class ReplayServer {
public:
    /// Starts paused at `first`. Without `last` it keeps up with what a live server adds. Keeps the reference.
    /// Throws InputError and store::StoreError.
    ReplayServer(const History& history, shard::ShardOptions options, Tick first, std::optional<Tick> last);
    ~ReplayServer();

    const std::string& tcp_address() const;
    const std::string& http_address() const;

    /// Beats for as long as `should_go_on`.
    void run(const std::function<bool()>& should_go_on);

private:
    class Impl;
    int tick_rate_ = 0;
    std::unique_ptr<Impl> impl_;
};

}  // namespace hearsay::replay
