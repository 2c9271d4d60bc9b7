#include "core/pool_allocator.hpp"

#include <sys/mman.h>

#include <array>
#include <mutex>
#include <new>
#include <utility>

namespace hearsay {
namespace {

constexpr size_t line_bytes = 64;
constexpr size_t huge_page_bytes = size_t{2} << 20U;
constexpr size_t chunk_bytes = 16 * huge_page_bytes;

/// Larger blocks are seldom filled, and on ordinary pages their unused part takes no memory.
#ifdef __SANITIZE_ADDRESS__
constexpr size_t largest_pooled_bytes = 0;  // The sanitizer must see each block to guard it.
#else
constexpr size_t largest_pooled_bytes = 8192;
#endif

class Pool {
public:
    void* take(size_t lines) {
        const std::scoped_lock lock(mutex_);
        if (void*& first = free_[lines]; first != nullptr) return std::exchange(first, *static_cast<void**>(first));
        const size_t bytes = lines * line_bytes;
        if (left_ < bytes) {
            next_ = static_cast<char*>(::operator new(chunk_bytes, std::align_val_t{huge_page_bytes}));
            left_ = chunk_bytes;
            madvise(next_, chunk_bytes, MADV_HUGEPAGE);  // Only advice: without huge pages it is merely slower.
        }
        left_ -= bytes;
        return std::exchange(next_, next_ + bytes);
    }

    void give_back(void* block, size_t lines) {
        const std::scoped_lock lock(mutex_);
        *static_cast<void**>(block) = std::exchange(free_[lines], block);
    }

private:
    std::mutex mutex_;
    std::array<void*, largest_pooled_bytes / line_bytes + 1> free_{};  ///< By size. Each block points to the next.
    char* next_ = nullptr;
    size_t left_ = 0;
};

constinit Pool pool;

bool is_pooled(size_t bytes) { return bytes > 0 && bytes <= largest_pooled_bytes; }
size_t lines_for(size_t bytes) { return (bytes + line_bytes - 1) / line_bytes; }

}  // namespace

void* pool_alloc(size_t bytes) {
    return is_pooled(bytes) ? pool.take(lines_for(bytes)) : ::operator new(bytes, std::align_val_t{line_bytes});
}

void pool_free(void* block, size_t bytes) noexcept {
    is_pooled(bytes) ? pool.give_back(block, lines_for(bytes)) : ::operator delete(block, std::align_val_t{line_bytes});
}

}  // namespace hearsay
