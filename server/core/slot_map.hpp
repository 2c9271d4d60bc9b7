#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "core/ids.hpp"

namespace hearsay {

/// A hash map from entity id to slot, with open addressing. A bucket is one cache line of consecutive ids, so a lookup
/// reads one line, and entities that spawned together share it.
class SlotMap {
public:
    /// `no_slot` if it has none.
    Slot find(EntityId id) const { return buckets_[index_of(key_of(id))].slots[lane_of(id)]; }

    /// Adds or replaces.
    void set(EntityId id, Slot slot);
    void erase(EntityId id);

    // For a second id of a slot, which `size` does not count.
    void add_alias(EntityId id, Slot slot) {
        const size_t counted = size_;
        set(id, slot);
        size_ = counted;
    }
    void erase_alias(EntityId id) {
        const size_t counted = size_;
        erase(id);
        size_ = counted;
    }

    size_t size() const { return size_; }
    size_t bytes() const { return buckets_.size() * sizeof(Bucket); }

private:
    static constexpr size_t ids_a_bucket = 14;
    static constexpr uint64_t unused = ~uint64_t{0};

    struct alignas(64) Bucket {
        Bucket() { slots.fill(no_slot); }

        uint64_t key = unused;
        std::array<Slot, ids_a_bucket> slots{};
    };

    static uint64_t key_of(EntityId id) { return raw(id) / ids_a_bucket; }
    static size_t lane_of(EntityId id) { return raw(id) % ids_a_bucket; }
    size_t home_of(uint64_t key) const { return key * 0x9e3779b97f4a7c15 >> shift_; }
    size_t wrapped(size_t index) const { return index & (buckets_.size() - 1); }

    /// The key's bucket, or the unused one that it would take.
    size_t index_of(uint64_t key) const {
        size_t index = home_of(key);
        while (buckets_[index].key != key && buckets_[index].key != unused) index = wrapped(index + 1);
        return index;
    }

    void grow();

    std::vector<Bucket> buckets_ = std::vector<Bucket>(2);
    unsigned shift_ = 63;
    size_t used_buckets_ = 0, size_ = 0;
};

}  // namespace hearsay
