#pragma once

#include <memory>
#include <vector>

#include "mind/mind.hpp"

namespace hearsay {

/// Copy-on-write of minds for a snapshot: each as it was at the start. Threads may use different slots at once.
struct MindCopies {
    std::shared_ptr<BlockPool> pool;  ///< Holds the copies, which may outlive the world.
    std::vector<uint8_t> wanted;      ///< It had a mind then, which has yet to be copied.
    std::vector<std::unique_ptr<const Mind>> copies;

    void keep(Slot slot, const Mind* mind) {
        if (slot >= wanted.size() || wanted[slot] == 0) return;
        wanted[slot] = 0;
        copies[slot] = copy_mind(*mind);
    }
};

}  // namespace hearsay
