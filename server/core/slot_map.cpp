#include "core/slot_map.hpp"

#include <algorithm>
#include <utility>

namespace hearsay {

void SlotMap::grow() {
    const std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()));
    --shift_;
    for (const Bucket& bucket : old)
        if (bucket.key != unused) buckets_[index_of(bucket.key)] = bucket;
}

void SlotMap::set(EntityId id, Slot slot) {
    const uint64_t key = key_of(id);
    if (buckets_[index_of(key)].key == unused && 2 * ++used_buckets_ > buckets_.size()) grow();
    Bucket& bucket = buckets_[index_of(key)];
    bucket.key = key;
    if (std::exchange(bucket.slots[lane_of(id)], slot) == no_slot) ++size_;
}

void SlotMap::erase(EntityId id) {
    size_t hole = index_of(key_of(id));
    if (std::exchange(buckets_[hole].slots[lane_of(id)], no_slot) == no_slot) return;
    --size_;
    if (std::ranges::any_of(buckets_[hole].slots, [](Slot slot) { return slot != no_slot; })) return;
    // Moves back each later bucket whose probe sequence passes through the hole.
    for (size_t next = wrapped(hole + 1); buckets_[next].key != unused; next = wrapped(next + 1)) {
        if (wrapped(next - home_of(buckets_[next].key)) < wrapped(next - hole)) continue;
        buckets_[hole] = buckets_[next];
        hole = next;
    }
    buckets_[hole] = Bucket();
    --used_buckets_;
}

}  // namespace hearsay
