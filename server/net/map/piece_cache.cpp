#include "net/map/piece_cache.hpp"

namespace hearsay::net {
namespace {

/// With what its entry takes, so that empty pieces count too.
size_t cached_bytes(const SharedBytes& frame) { return frame->size() + 256; }

}  // namespace

SharedBytes PieceCache::find(const Key& key) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    by_use_.splice(by_use_.begin(), by_use_, found->second);
    return found->second->second;
}

void PieceCache::add(const Key& key, SharedBytes frame) {
    bytes_ += cached_bytes(frame);
    by_use_.emplace_front(key, std::move(frame));
    by_key_.emplace(key, by_use_.begin());
    for (; bytes_ > max_bytes_; by_use_.pop_back()) {
        bytes_ -= cached_bytes(by_use_.back().second);
        by_key_.erase(by_use_.back().first);
    }
}

}  // namespace hearsay::net
