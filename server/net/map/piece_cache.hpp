#pragma once

#include <list>
#include <map>

#include "net/map/map_encoding.hpp"

namespace hearsay::net {

/// Which pieces a client is sent: those of one map, for bodies of one size.
struct PieceLayer {
    uint64_t digest = 0;
    float radius_m = 0, height_m = 0;  ///< 0 on tiles.

    friend auto operator<=>(PieceLayer, PieceLayer) = default;
};

/// Encoded pieces, for all clients to share. When it is full, the least recently used go.
class PieceCache {
public:
    using Key = std::pair<PieceLayer, PieceCoord>;

    explicit PieceCache(size_t max_bytes) : max_bytes_(max_bytes) {}

    /// Null if it is not here.
    SharedBytes find(const Key& key);
    /// The key must not be here.
    void add(const Key& key, SharedBytes frame);
    size_t bytes() const { return bytes_; }

private:
    using Entries = std::list<std::pair<Key, SharedBytes>>;

    size_t max_bytes_, bytes_ = 0;
    Entries by_use_;  ///< The most recent first.
    std::map<Key, Entries::iterator> by_key_;
};

}  // namespace hearsay::net
