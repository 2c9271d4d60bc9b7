#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "net/map/map_encoding.hpp"
#include "shard/reload/file_watch.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// Hot reload, background thread: compiles the world's files on request or when they change, prepares the swap, and
/// frees the old rules after it.
class ReloadCompiler {
public:
    struct Compiled {
        std::optional<PreparedReload> reload;
        net::EncodedMap map;
        std::vector<Diagnostic> errors;
        uint64_t last_request = 0;  ///< The newest request that this result covers.
    };

    /// Keeps the reference. `first_read` is what the running world was loaded from.
    ReloadCompiler(const ShardOptions& options, FileContents first_read, const Simulation& running);

    /// Returns the request's number. Any thread may call it.
    uint64_t request();

    /// Non-blocking. Null if no result is ready. Otherwise the caller has it, and nothing is compiled, until `release`.
    Compiled* ready();

    /// Gives the result back, whether or not the world took it.
    void release(const Simulation& running);

private:
    void work(const std::stop_token& stop);
    std::optional<Compiled> compile(bool was_requested);

    const ShardOptions& options_;
    FileWatch watch_;
    std::string last_errors_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    uint64_t requests_ = 0;
    std::optional<Compiled> ready_, released_;
    WorldAsset running_;  ///< Written only while `ready_` holds a result, as is the next.
    size_t slots_;
    std::jthread thread_;
};

}  // namespace hearsay::shard
