#pragma once

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// A body's way over a link of the map, in a straight line and at a constant speed.
struct LinkCrossing {
    uint32_t link = 0;  ///< In `MapSource::links`.
    Position from, to;
    Tick began_at = 0;  ///< The first tick on which it moves.
    Tick ends_at = 0;   ///< The first tick on which it stands at `to`.

    HEARSAY_FIELDS(as_plain(link), as_position(from), as_position(to), as_tick(began_at), as_tick(ends_at))
};

}  // namespace hearsay
