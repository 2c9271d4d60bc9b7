#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace hearsay {

constexpr size_t huge_page_bytes = size_t{2} << 20U;

/// Asks for huge pages for as much of the range as they can cover. Only advice: without them it is merely slower.
inline void advise_huge_pages(void* start, size_t bytes) {
    if (std::align(huge_page_bytes, huge_page_bytes, start, bytes) != nullptr)
        madvise(start, bytes / huge_page_bytes * huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace hearsay
