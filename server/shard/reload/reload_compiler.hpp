#pragma once

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "shard/reload/file_watch.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// Compiles the world's files on a thread of its own, when asked to or when they change.
class ReloadCompiler {
public:
    struct Compiled {
        std::optional<WorldAsset> asset;
        std::vector<Diagnostic> errors;
        uint64_t last_request = 0;  ///< The files were read after this request, and all before it.
    };

    /// Keeps the reference. `first_read` is what the running world was loaded from.
    ReloadCompiler(const ShardOptions& options, FileContents first_read);

    /// Returns the request's number. Any thread may call it.
    uint64_t request();

    /// Never waits for a compilation.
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
