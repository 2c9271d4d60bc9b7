#pragma once

#include <cstdint>

namespace hearsay {

/// How to interpret a map file. A saved world is first restored on the terrain that it was saved with.
enum class MapReading : uint8_t {
    full,
    /// As release 0.1.0 read a map: no wall is inferred, and storeys past the limit are left out instead of refused.
    plain
};

}  // namespace hearsay
