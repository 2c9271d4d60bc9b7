#pragma once

#include "space/level.hpp"

namespace hearsay::tiled {

/// A map of the Tiled editor, as XML or JSON. Throws InputError.
Level read_map(const MapSource& source, Files& files, MapReading reading);

}  // namespace hearsay::tiled
