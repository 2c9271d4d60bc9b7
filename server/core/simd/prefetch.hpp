#pragma once

#include <cstddef>
#include <cstdint>

namespace hearsay {

/// Prefetches a range into the cache.
inline void prefetch_bytes(const void* start, size_t size) {
    constexpr size_t cache_line = 64;
#pragma GCC unroll 32
    for (size_t at = 0; at < size; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at);
    asm volatile("");  // Without this, GCC treats a function that only prefetches as pure, and drops calls to it.
}

/// Prefetches the range at `offset`, which may be past the end of the array.
inline void prefetch_past(const void* start, size_t offset, size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved out of its array.
    prefetch_bytes(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(start) + offset), size);
}

/// Prefetches 64 items ahead in a linear scan. The hardware prefetcher stops at each page boundary.
template <class Item>
[[gnu::always_inline]] inline void prefetch_later(const Item* item) {
    prefetch_past(item, 64 * sizeof(Item), sizeof(Item));
}

/// A callback that issues the caller's prefetches part way through a long computation.
class PrefetchHook {
public:
    virtual void fetch() const = 0;

protected:
    ~PrefetchHook() = default;
};

}  // namespace hearsay
