#include "core/pool_allocator.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "core/huge_pages.hpp"

namespace hearsay {
namespace {

constexpr size_t min_chunk_bytes = 2 * BlockPool::max_pooled_bytes, max_chunk_bytes = 16 * huge_page_bytes;

#ifdef __SANITIZE_ADDRESS__
constexpr bool pools_blocks = false;  // The sanitizer must see each block to guard it.
#else
constexpr bool pools_blocks = true;
#endif

bool is_pooled(size_t bytes) { return pools_blocks && bytes > 0 && bytes <= BlockPool::max_pooled_bytes; }
size_t lines_for(size_t bytes) { return (bytes + BlockPool::line_bytes - 1) / BlockPool::line_bytes; }
size_t chunk_alignment(size_t bytes) { return bytes >= huge_page_bytes ? huge_page_bytes : BlockPool::line_bytes; }

}  // namespace

BlockPool::~BlockPool() {
    for (const std::span<std::byte> chunk : chunks_)
        upstream_.deallocate(chunk.data(), chunk.size(), chunk_alignment(chunk.size()));
}

void* BlockPool::allocate(size_t bytes) {
    if (!is_pooled(bytes)) return upstream_.allocate(bytes, line_bytes);
    const size_t lines = lines_for(bytes);
    const std::scoped_lock lock(mutex_);
    if (void*& first = free_[lines]; first != nullptr) return std::exchange(first, *static_cast<void**>(first));
    if (unused_.size() < lines * line_bytes) add_chunk();
    return std::exchange(unused_, unused_.subspan(lines * line_bytes)).data();
}

void BlockPool::deallocate(void* block, size_t bytes) noexcept {
    if (!is_pooled(bytes)) return upstream_.deallocate(block, bytes, line_bytes);
    const std::scoped_lock lock(mutex_);
    *static_cast<void**>(block) = std::exchange(free_[lines_for(bytes)], block);
}

void BlockPool::add_chunk() {
    const size_t bytes = std::clamp(chunk_bytes_, min_chunk_bytes, max_chunk_bytes);
    chunks_.reserve(chunks_.size() + 1);  // First, so that a failure leaks nothing.
    unused_ = chunks_.emplace_back(static_cast<std::byte*>(upstream_.allocate(bytes, chunk_alignment(bytes))), bytes);
    chunk_bytes_ += bytes;
    advise_huge_pages(unused_.data(), bytes);
}

void* pool_alloc(BlockPool* pool, size_t bytes) {
    return pool != nullptr ? pool->allocate(bytes) : ::operator new(bytes, std::align_val_t{BlockPool::line_bytes});
}

void pool_free(BlockPool* pool, void* block, size_t bytes) noexcept {
    pool != nullptr ? pool->deallocate(block, bytes)
                    : ::operator delete(block, std::align_val_t{BlockPool::line_bytes});
}

}  // namespace hearsay
