#include "shard/requests/pause_control.hpp"

#include <spdlog/spdlog.h>

#include "hearsay/v1/calls.pb.h"

namespace hearsay::shard {
namespace {

/// The store's record list for the pause state. Record 0 is "1" while the world is paused.
constexpr const char* saved_pause = "pause";

}  // namespace

PauseControl::PauseControl(const LiveWorld& world, ResponseCache& responses, ShardCounts& counts)
    : world_(world), counts_(counts), steps_(responses) {
    counts_.paused = world.recorder() != nullptr && world.recorder()->records(saved_pause)[0] == "1";
    if (counts_.paused) spdlog::warn("the world is still paused, as a host left it");
}

void PauseControl::set_paused(bool paused) {
    if (std::exchange(counts_.paused, paused) != paused && world_.recorder() != nullptr)
        world_.recorder()->put(saved_pause, 0, paused ? "1" : "0");
}

void PauseControl::pause(bool paused) {
    set_paused(paused);
    steps_.answer_up_to(UINT64_MAX, {});
}

void PauseControl::step(const PendingRequest& pending_request, uint32_t ticks) {
    set_paused(true);
    const uint64_t from = steps_.is_empty() ? static_cast<uint64_t>(world_.scene().tick) : steps_.last_awaited();
    steps_.add(pending_request, from + std::max<uint32_t>(ticks, 1));
}

void PauseControl::note_tick() { steps_.answer_up_to(static_cast<uint64_t>(world_.scene().tick), {}); }

}  // namespace hearsay::shard
