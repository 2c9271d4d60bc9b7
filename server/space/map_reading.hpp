#pragma once

#include <cstdint>

namespace hearsay {

/// A saved world must be restored on the ground that it was saved on, before it is fitted to any other.
enum class MapReading : uint8_t {
    full,
    /// As release 0.1.0 read a map: no wall is inferred, and storeys past the limit are left out instead of refused.
    plain
};

}  // namespace hearsay
