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

}  // namespace hearsay
