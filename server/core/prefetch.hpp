#pragma once

#include <cstddef>

namespace hearsay {

/// Asks for memory that will be read soon. Unless this is inlined, GCC drops the call as having no effect.
[[gnu::always_inline]] inline void prefetch_bytes(const void* start, size_t size) {
    constexpr size_t cache_line = 64;
    for (size_t at = 0; at < size; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at);
}

}  // namespace hearsay
