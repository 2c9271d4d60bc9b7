#pragma once

#include "core/fields/fields.hpp"
#include "core/ids.hpp"

namespace hearsay {

/// Level of detail. A far entity sleeps through the ticks on which it would only walk straight on, wait or drift.
/// Meanwhile its stored position and stats lag, and readers extrapolate them.
struct FarState {
    // The Scene::moves_done at which its stored values were true. `never` for a near entity, whose values always are.
    Tick moved_to = never, drifted_to = never;
    Tick wake_at = 0;     ///< The next tick that updates it.
    Tick near_until = 0;  ///< Before this tick it is near wherever it is.
    float climb = 0;      ///< On a mesh, its vertical speed while it sleeps.

    HEARSAY_FIELDS(as_tick(moved_to), as_tick(drifted_to), as_tick(wake_at), as_tick(near_until), climb)
};

}  // namespace hearsay
