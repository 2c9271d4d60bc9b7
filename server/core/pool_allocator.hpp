#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

namespace hearsay {

/// The memory of one world's minds, in blocks aligned to cache lines. A freed block is kept for the next of its size,
/// and everything goes back upstream when the pool is destroyed. Any thread may call it.
///
/// Each chunk doubles the pool, so a small world takes little. From 2 MiB on, chunks lie on huge pages: minds are
/// visited in no order, so on ordinary pages much of a think would go to translating addresses.
class BlockPool {
public:
    explicit BlockPool(std::pmr::memory_resource& upstream) : upstream_(upstream) {}
    ~BlockPool();
    BlockPool(const BlockPool&) = delete;
    BlockPool& operator=(const BlockPool&) = delete;

    void* allocate(size_t bytes);
    void deallocate(void* block, size_t bytes) noexcept;

    static constexpr size_t line_bytes = 64;
    /// Larger blocks are seldom filled, and on ordinary pages their unused part takes no memory.
    static constexpr size_t max_pooled_bytes = 8192;

private:
    void add_chunk();

    std::pmr::memory_resource& upstream_;
    std::mutex mutex_;
    std::array<void*, max_pooled_bytes / line_bytes + 1> free_{};  ///< By size. Each block points to the next.
    std::vector<std::span<std::byte>> chunks_;
    std::span<std::byte> unused_;  ///< The end of the last chunk.
    size_t chunk_bytes_ = 0;       ///< Of all chunks together.
};

// With a null pool, these use the heap.
void* pool_alloc(BlockPool* pool, size_t bytes);
void pool_free(BlockPool* pool, void* block, size_t bytes) noexcept;

/// A container keeps its pool when it is assigned to, and a copy of it shares that pool.
template <class T>
struct PoolAllocator {
    using value_type = T;

    PoolAllocator() = default;
    PoolAllocator(BlockPool* source) : pool(source) {}
    template <class Other>
    explicit PoolAllocator(const PoolAllocator<Other>& other) : pool(other.pool) {}

    T* allocate(size_t count) { return static_cast<T*>(pool_alloc(pool, count * sizeof(T))); }
    void deallocate(T* block, size_t count) noexcept { pool_free(pool, block, count * sizeof(T)); }
    friend bool operator==(PoolAllocator, PoolAllocator) = default;

    BlockPool* pool = nullptr;
};

template <class T>
using PooledVector = std::vector<T, PoolAllocator<T>>;

}  // namespace hearsay
