#pragma once

#include <algorithm>

#include "core/pool_allocator.hpp"

namespace hearsay {

/// An array in two blocks. The first starts small. Most minds never need the second, and adding it copies nothing.
template <class Item>
class SplitArray {
public:
    static constexpr size_t front_size = 32;

    explicit SplitArray(BlockPool* pool = nullptr) : front_(pool), back_(pool) {}

    /// Returns the new item's index. `capacity` is the max size that it will ever have.
    size_t add(size_t capacity) {
        const bool in_front = front_.size() < front_size;
        constexpr size_t first_size = 8;
        in_front ? front_.reserve(std::min(capacity, front_.size() < first_size ? first_size : front_size))
                 : back_.reserve(capacity - front_size);
        (in_front ? front_ : back_).emplace_back();
        return front_.size() + back_.size() - 1;
    }

    void clear() {
        front_.clear();
        back_.clear();
    }

    const Item& operator[](size_t at) const { return at < front_size ? front_[at] : back_[at - front_size]; }
    Item& operator[](size_t at) { return at < front_size ? front_[at] : back_[at - front_size]; }

    const PooledVector<Item>& front() const { return front_; }

private:
    PooledVector<Item> front_, back_;
};

}  // namespace hearsay
