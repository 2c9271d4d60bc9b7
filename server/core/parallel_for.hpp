#pragma once

#include <cstddef>
#include <functional>

namespace hearsay {

/// Calls `work` once for each part, possibly in parallel. It lets lower modules use the caller's job system.
using ParallelFor = std::function<void(size_t parts, const std::function<void(size_t part)>& work)>;

inline void serial_for(size_t parts, const std::function<void(size_t part)>& work) {
    for (size_t part = 0; part < parts; ++part) work(part);
}

}  // namespace hearsay
