#pragma once

#include <map>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {

constexpr double push_s = 0.25;

/// A knockback in progress.
struct Push {
    Position at;  ///< Where it has brought the body to. The body's own walking is undone meanwhile.
    Vec2 left;    ///< The way that is still to go.
    Ticks ticks_left = 0;

    HEARSAY_FIELDS(as_position(at), as_plain(left), as_duration(ticks_left))
};

/// What a projectile or a trap keeps beside its body.
struct Flight {
    float climb = 0;                ///< The sine of its pitch.
    std::vector<EntityId> touched;  ///< Those that it does not touch again.

    HEARSAY_FIELDS(climb, touched)
};

/// Motion that is not walking. An entry is removed when its entity despawns.
struct Ballistics {
    std::map<EntityId, Push> pushes;
    std::map<EntityId, Flight> flights;

    HEARSAY_FIELDS(pushes, flights)
};

}  // namespace hearsay
