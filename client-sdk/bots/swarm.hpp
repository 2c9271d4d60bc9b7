#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hearsay/client/vec3.hpp"

namespace hearsay::bots {

enum class BotMode : uint8_t {
    stall,      ///< Goes on sending, but stops reading for long spells.
    flood,      ///< Sends inputs far faster than it may.
    vanish,     ///< Goes silent without closing, and later logs in again beside its old connection.
    reconnect,  ///< Drops its connection every few seconds.
    crowd,      ///< Walks to where the other crowd bots are.
    good
};
constexpr std::array<std::string_view, 5> bad_mode_names = {"stall", "flood", "vanish", "reconnect", "crowd"};

/// With neither foes nor a rally point, bots walk at random.
struct FightOrders {
    std::vector<std::string> foes;      ///< Kinds and tags.
    std::vector<std::string> actions;   ///< Empty for all that players can do.
    std::optional<client::Vec3> rally;  ///< Where to go with no foe in view.
};

struct SwarmOptions {
    std::string address;
    bool websocket = false;
    uint32_t count = 1;
    std::array<uint32_t, bad_mode_names.size()> misbehaving{};  ///< How many of `count`, by BotMode.
    double duration_s = 10;                                     ///< From when all have logged in, or failed to.
    uint64_t seed = 1;
    FightOrders fight;
    std::vector<std::vector<float>> gatherings;  ///< Places, as x, y and perhaps z. The bots are dealt out among them.
    std::string host_token;                      ///< For the login that takes them there.
    std::string name_prefix = "bot";
    std::function<std::string(const std::string& name)> token_for;

    /// Called many times a second, with the seconds run so far. False ends the run early.
    std::function<bool(double elapsed_s)> should_go_on;
};

/// Load test results. The rates are per client.
struct LoadStats {
    uint64_t connected = 0, dropped = 0;
    uint64_t checks = 0, mismatches = 0;
    uint64_t actions = 0;  ///< That the server accepted.
    double updates_per_second = 0, bytes_per_client_second = 0, visible_mean = 0;
    double input_latency_p50_ms = 0, input_latency_p99_ms = 0;
    std::map<std::string, uint64_t> disconnects;  ///< By their message.
};

struct SwarmReport {
    double seconds = 0;
    LoadStats well_behaved, misbehaving;
};

/// The load generator: runs every bot on the calling thread.
SwarmReport run_swarm(const SwarmOptions& options);

}  // namespace hearsay::bots
