#pragma once

#include "rules/rulebook.hpp"

namespace hearsay {

/// The bytes that one agent of this kind counts toward the mind memory limit: its size with every slot filled.
inline uint64_t mind_bytes_of(const Kind& kind, const Rulebook& rules) {
    if (!kind.is_agent) return 0;
    return static_cast<uint64_t>(kind.association_slots) * 64 +
           static_cast<uint64_t>(kind.sighting_slots) * (40 + 4 * rules.visible_stats.size());
}

}  // namespace hearsay
