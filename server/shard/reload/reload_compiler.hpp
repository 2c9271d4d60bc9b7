#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "shard/reload/file_watch.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// Hot reload, background thread: compiles the world's files on request or when they change.
class ReloadCompiler {
public:
    struct Compiled {
        std::optional<WorldAsset> asset;
        std::vector<Diagnostic> errors;
        uint64_t last_request = 0;  ///< The newest request that this result covers.
    };

    /// Keeps the reference. `first_read` is what the running world was loaded from.
    ReloadCompiler(const ShardOptions& options, FileContents first_read);

    /// Returns the request's number. Any thread may call it.
    uint64_t request();

    /// Non-blocking. Returns nullopt if no result is ready.
    std::optional<Compiled> take();

private:
    void work(const std::stop_token& stop);
    std::optional<Compiled> compile(bool was_requested);

    const ShardOptions& options_;
    FileWatch watch_;
    std::string last_errors_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    uint64_t requests_ = 0;
    std::optional<Compiled> ready_;
    std::jthread thread_;
};

}  // namespace hearsay::shard
