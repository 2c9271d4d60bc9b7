#pragma once

#include <cstddef>
#include <vector>

namespace hearsay {

/// Blocks on huge pages, aligned to cache lines. Minds are visited in no order, so on ordinary pages much of a think
/// would go to translating addresses. A freed block is kept for the next of its size. Any thread may call these.
void* pool_alloc(size_t bytes);
void pool_free(void* block, size_t bytes) noexcept;

template <class T>
struct PoolAllocator {
    using value_type = T;

    PoolAllocator() = default;
    template <class Other>
    explicit PoolAllocator(const PoolAllocator<Other>& /*other*/) {}

    T* allocate(size_t count) { return static_cast<T*>(pool_alloc(count * sizeof(T))); }
    void deallocate(T* block, size_t count) noexcept { pool_free(block, count * sizeof(T)); }
    friend bool operator==(PoolAllocator, PoolAllocator) = default;
};

template <class T>
using PooledVector = std::vector<T, PoolAllocator<T>>;

}  // namespace hearsay
