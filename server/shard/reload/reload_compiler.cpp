#include "shard/reload/reload_compiler.hpp"

#include <utility>

namespace hearsay::shard {

ReloadCompiler::ReloadCompiler(const ShardOptions& options, FileContents first_read) : options_(options) {
    if (options.watch) watch_.remember(std::move(first_read), false);
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

uint64_t ReloadCompiler::request() {
    const std::scoped_lock lock(mutex_);
    wake_.notify_one();
    return ++requests_;
}

std::optional<ReloadCompiler::Compiled> ReloadCompiler::take() {
    const std::scoped_lock lock(mutex_);
    if (ready_) wake_.notify_one();
    return std::exchange(ready_, std::nullopt);
}

void ReloadCompiler::work(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds poll_interval(150);
    uint64_t served = 0;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        const bool was_requested =
            wake_.wait_for(lock, stop, poll_interval, [&] { return requests_ > served && !ready_; });
        if (ready_) continue;
        if (was_requested) served = requests_;
        lock.unlock();
        if (!was_requested && !(options_.watch && watch_.poll(options_.open_files()))) continue;
        std::optional<Compiled> compiled = compile(was_requested);
        if (compiled) compiled->last_request = served;
        lock.lock();
        ready_ = std::move(compiled);
    }
}

std::optional<ReloadCompiler::Compiled> ReloadCompiler::compile(bool was_requested) {
    Files files = options_.open_files();
    Compiled compiled;
    try {
        compiled.asset = load_asset(options_.world_path, files);
    } catch (const InputError& error) {
        compiled.errors = error.diagnostics();
    } catch (const std::exception& error) {
        compiled.errors = {{{options_.world_path}, error.what()}};
    }
    if (options_.watch) watch_.remember(files.read(), !compiled.asset);

    std::string errors;
    for (const Diagnostic& error : compiled.errors) errors += describe(error);
    const bool is_repeated_error = std::exchange(last_errors_, errors) == errors && !errors.empty() && !was_requested;
    return is_repeated_error ? std::nullopt : std::optional(std::move(compiled));
}

}  // namespace hearsay::shard
