#include "shard/reload/reload_compiler.hpp"

#include <unistd.h>
#include <utility>

namespace hearsay::shard {

ReloadCompiler::ReloadCompiler(const ShardOptions& options, FileContents first_read, const Simulation& running)
    : options_(options), running_(running.asset()), slots_(running.scene().bodies.size()) {
    if (options.watch) watch_.remember(std::move(first_read), false);
    thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

uint64_t ReloadCompiler::request() {
    const std::scoped_lock lock(mutex_);
    wake_.notify_one();
    return ++requests_;
}

ReloadCompiler::Compiled* ReloadCompiler::ready() {
    const std::scoped_lock lock(mutex_);
    return ready_ ? &*ready_ : nullptr;
}

void ReloadCompiler::release(const Simulation& running) {
    const std::scoped_lock lock(mutex_);
    running_ = running.asset();
    slots_ = running.scene().bodies.size();
    released_ = std::exchange(ready_, std::nullopt);
    wake_.notify_one();
}

void ReloadCompiler::work(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds poll_interval(150);
    [[maybe_unused]] const int niceness = nice(10);  // On Linux this affects only the calling thread.
    uint64_t served = 0;
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        const bool was_requested =
            wake_.wait_for(lock, stop, poll_interval, [&] { return requests_ > served && !ready_; });
        if (ready_) continue;
        if (was_requested) served = requests_;
        std::optional<Compiled> released = std::exchange(released_, std::nullopt);
        lock.unlock();
        released.reset();
        if (!was_requested && !(options_.watch && watch_.poll(options_.open_files()))) continue;
        std::optional<Compiled> compiled = compile(was_requested);
        if (compiled) compiled->last_request = served;
        lock.lock();
        ready_ = std::move(compiled);
    }
}

std::optional<ReloadCompiler::Compiled> ReloadCompiler::compile(bool was_requested) {
    Files files = options_.open_files();
    files.bake_hooks.parallel_for = serial_for;  // The other threads are for the tick.
    Compiled compiled;
    bool has_loaded = false;
    try {
        WorldAsset asset = load_asset(options_.world_path, files);
        has_loaded = true;
        compiled.map = net::encode_map(asset.level->terrain, asset.rules->map);
        compiled.reload.emplace(running_, std::move(asset), slots_);
    } catch (const InputError& error) {
        compiled.errors = error.diagnostics();
    } catch (const std::exception& error) {
        compiled.errors = {{{options_.world_path}, error.what()}};
    }
    if (options_.watch) watch_.remember(files.read(), !has_loaded);

    std::string errors;
    for (const Diagnostic& error : compiled.errors) errors += describe(error);
    const bool is_repeated_error = std::exchange(last_errors_, errors) == errors && !errors.empty() && !was_requested;
    return is_repeated_error ? std::nullopt : std::optional(std::move(compiled));
}

}  // namespace hearsay::shard
