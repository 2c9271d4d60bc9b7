#pragma once

#include <cstddef>
#include <cstdint>

namespace hearsay {

/// Asks for memory that will be read soon.
inline void prefetch_bytes(const void* start, size_t size) {
    constexpr size_t cache_line = 64;
#pragma GCC unroll 32
    for (size_t at = 0; at < size; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at);
    asm volatile("");  // Or GCC takes a function that only prefetches for one with no effect, and drops calls to it.
}

/// The same for what lies `offset` further on, which may be past the end of the array.
inline void prefetch_past(const void* start, size_t offset, size_t size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved out of its array.
    prefetch_bytes(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(start) + offset), size);
}

/// For a sweep through an array: asks for the item that comes 64 later. The processor would, but it stops at the end of
/// each page.
template <class Item>
[[gnu::always_inline]] inline void prefetch_later(const Item* item) {
    prefetch_past(item, 64 * sizeof(Item), sizeof(Item));
}

/// Prefetches that a caller wants made part way through a long piece of work.
class PrefetchHook {
public:
    virtual void fetch() const = 0;

protected:
    ~PrefetchHook() = default;
};

}  // namespace hearsay
