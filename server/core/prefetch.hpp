#pragma once

#include <cstddef>

namespace hearsay {

/// Asks for memory that will be read soon.
inline void prefetch_bytes(const void* start, size_t size) {
    constexpr size_t cache_line = 64;
#pragma GCC unroll 32
    for (size_t at = 0; at < size; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at);
    asm volatile("");  // Or GCC takes a function that only prefetches for one with no effect, and drops calls to it.
}

}  // namespace hearsay
