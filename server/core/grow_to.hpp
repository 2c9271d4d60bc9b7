#pragma once

#include <cstddef>
#include <vector>

namespace hearsay {

template <class Item>
[[gnu::noinline, gnu::cold]] void grow_beyond(std::vector<Item>& buffer, size_t minimum) {
    buffer.resize(2 * minimum);
}

/// Grows a scratch buffer. It soon stops growing, so only the size check is inlined.
template <class Item>
void grow_to(std::vector<Item>& buffer, size_t minimum) {
    if (buffer.size() < minimum) grow_beyond(buffer, minimum);
}

}  // namespace hearsay
