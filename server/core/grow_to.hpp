#pragma once

#include <cstddef>
#include <vector>

namespace hearsay {

template <class Item>
[[gnu::noinline, gnu::cold]] void grow_beyond(std::vector<Item>& room, size_t least) {
    room.resize(2 * least);
}

/// For scratch space, which soon stops growing: all that is inlined is one comparison.
template <class Item>
void grow_to(std::vector<Item>& room, size_t least) {
    if (room.size() < least) grow_beyond(room, least);
}

}  // namespace hearsay
