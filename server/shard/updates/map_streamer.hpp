#pragma once

#include "net/map/piece_cache.hpp"
#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Map streaming: sends each client the pieces around its view, nearest first, and has it forget those far away.
class MapStreamer {
public:
    /// Both may be passed by one piece.
    static constexpr size_t bytes_per_client_tick = size_t{32} << 10U;
    static constexpr size_t work_per_tick = 16'000;  ///< As net::EncodedPiece counts it.
    static constexpr size_t cache_bytes = size_t{64} << 20U;

    MapStreamer(const LiveWorld& world, float view_range_m) : world_(world), view_range_m_(view_range_m) {}

    /// Call once a tick, before the updates.
    void stream(const net::EncodedMap& map, std::span<Session* const> sessions);

private:
    struct Receiver {
        Session* session;
        const Terrain* terrain;
        size_t bytes = 0;
    };

    std::optional<Receiver> move_window(const net::EncodedMap& map, Session& session) const;
    /// Returns whether the client may take another on this tick.
    bool send_next(Receiver& receiver, size_t& work);

    const LiveWorld& world_;
    float view_range_m_;
    net::PieceCache cache_{cache_bytes};
    size_t turn_ = 0;
};

}  // namespace hearsay::shard
