#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/simd/lane_mask.hpp"

namespace hearsay {

/// A bitset of slots, in blocks of 64. A pass over it skips an empty block in one step.
/// Threads may change different blocks at once, after `grow`.
class SlotSet {
public:
    static constexpr size_t block_of(Slot slot) { return slot / lane_count; }
    static constexpr Slot first_of(size_t block) { return static_cast<Slot>(block * lane_count); }

    /// Whether a block has too few members to stream through memory.
    static constexpr bool is_sparse(LaneMask lanes) { return std::popcount(lanes) <= lane_count / 4; }

    /// Calls `visit(slot)` for each of a block's lanes, in ascending order.
    template <class Visit>
    static void for_each_of(size_t block, LaneMask lanes, Visit&& visit) {
        for_each_lane(lanes, [&](int lane) { visit(first_of(block) + static_cast<Slot>(lane)); });
    }

    void grow(size_t slots) { blocks_.resize(std::max(blocks_.size(), (slots + lane_count - 1) / lane_count)); }
    void clear() { std::ranges::fill(blocks_, 0); }

    void set(Slot slot, bool is_member) { set_lane(blocks_[block_of(slot)], lane_of(slot), is_member); }
    bool contains(Slot slot) const { return has_lane(blocks_[block_of(slot)], lane_of(slot)); }

    size_t block_count() const { return blocks_.size(); }
    LaneMask operator[](size_t block) const { return blocks_[block]; }
    LaneMask& operator[](size_t block) { return blocks_[block]; }

    size_t size() const {
        size_t count = 0;
        for (const LaneMask lanes : blocks_) count += static_cast<size_t>(std::popcount(lanes));
        return count;
    }

    /// Calls `visit(slot)` for each member in blocks [first, last), in ascending order.
    template <class Visit>
    void for_each(size_t first, size_t last, Visit&& visit) const {
        for (size_t block = first; block < last; ++block) for_each_of(block, blocks_[block], visit);
    }

    template <class Visit>
    void for_each(Visit&& visit) const {
        for_each(0, blocks_.size(), visit);
    }

private:
    static constexpr int lane_of(Slot slot) { return static_cast<int>(slot % lane_count); }

    std::vector<LaneMask> blocks_;
};

/// Calls `visit(slot)` for each slot, and `prefetch(slot)` a few turns earlier.
template <class Prefetch, class Visit>
void for_each_prefetched(std::span<const Slot> slots, Prefetch prefetch, Visit visit) {
    constexpr size_t ahead = 4;
    for (size_t at = 0; at < slots.size() + ahead; ++at) {
        if (at < slots.size()) prefetch(slots[at]);
        if (at >= ahead) visit(slots[at - ahead]);
    }
}

}  // namespace hearsay
