#include "cluster/events_limit.hpp"

#include <spdlog/spdlog.h>
#include <algorithm>
#include <bit>

// A client cannot query a server's storage, but a server refuses a limit that it could not honour. So the limit is
// halved until it is accepted, and the stream keeps a fraction of that.
namespace hearsay::cluster {
namespace {

constexpr uint64_t usual_limit_bytes = uint64_t{1} << 30U;
constexpr uint64_t min_room_bytes = uint64_t{64} << 10U;
constexpr uint64_t room_per_limit = 4;

/// A trial is a power of two plus 1, so one that a crash has left behind can be told from an operator's choice.
uint64_t trial_of(uint64_t room_bytes) { return room_bytes + 1; }

bool is_settled(int64_t max_bytes) {
    return max_bytes > 0 && !std::has_single_bit(static_cast<uint64_t>(max_bytes - 1));
}

bool is_lack_of_room(int code) {
    return code == JSStorageResourcesExceededErr || code == JSMemoryResourcesExceededErr ||
           code == JSAccountResourcesExceededErr || code == JSInsufficientResourcesErr ||
           code == JSStreamMaxStreamBytesExceededErr;
}

/// Returns the largest size that the broker accepts, halving from `room_bytes`, which must be a power of two.
uint64_t find_room(const Streams& streams, nlohmann::json config, uint64_t room_bytes) {
    for (;; room_bytes /= 2) {
        try {
            config["max_bytes"] = trial_of(room_bytes);
            streams.update(config);
            return room_bytes;
        } catch (const JetStreamRefusal& refusal) {
            if (!is_lack_of_room(refusal.code) || room_bytes <= min_room_bytes) throw;
        }
    }
}

}  // namespace

void open_limited_stream(const Streams& streams, nlohmann::json config) {
    config["max_bytes"] = trial_of(min_room_bytes);
    const nlohmann::json found = streams.open(config);
    config = found.at("config");
    if (is_settled(config.value("max_bytes", int64_t{0}))) return;
    // A stream that is already large keeps its events, if the broker has the room.
    const uint64_t held_bytes = found.at("state").value("bytes", uint64_t{0});
    const uint64_t wanted_bytes = std::max(usual_limit_bytes, std::bit_ceil(held_bytes));
    const uint64_t limit_bytes = find_room(streams, config, wanted_bytes * room_per_limit) / room_per_limit;
    config["max_bytes"] = limit_bytes;
    streams.update(config);
    spdlog::log(held_bytes > limit_bytes ? spdlog::level::warn : spdlog::level::info,
                "limited the stream {}, which held {} bytes, to {} bytes; past that its oldest events give way",
                config.value("name", ""), held_bytes, limit_bytes);
}

}  // namespace hearsay::cluster
