#pragma once

#include "rules/functions/dispatch.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// What a descriptor's `between` is given.
struct PlacesCall : functions::Call {
    const Terrain& terrain;
    Position from, to;
    Vec2 my_heading;

    double value() const {
        return functions::visit_between<first_of_places, Op::end>(
            node.op, *this, [](auto function, const PlacesCall& call) -> double { return function.between(call); });
    }
};

}  // namespace hearsay
