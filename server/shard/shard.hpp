#pragma once

#include <functional>
#include <memory>
#include <string>

#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// A world, served. Call it from one thread.
class Shard {
public:
    /// Listens, and then loads the world. Throws InputError, and what store::Recorder does.
    explicit Shard(ShardOptions options);

    /// Tells the clients that the server is stopping.
    ~Shard();

    const std::string& tcp_address() const;
    const std::string& http_address() const;
    const Simulation& simulation() const;

    /// Beats at the world's tick rate for as long as `should_go_on`, which is asked before each beat.
    void run(const std::function<bool()>& should_go_on);

    /// Takes what clients have sent, runs a tick unless paused, and sends the updates. Waits for nothing.
    void update();

    /// Saves all that is left, and sends the answers that waited for that. Without this, the end of a saved shard is as
    /// a crash. No beat may follow. Throws store::StoreError.
    void stop();

    /// Has the files compiled again. A later beat swaps them in.
    void request_reload();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hearsay::shard
