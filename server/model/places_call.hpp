#pragma once

#include "rules/functions/dispatch.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// What a descriptor's `between` is given.
struct PlacesCall {
    const Terrain& terrain;
    Position from, to;
    Vec2 my_heading;

    double value_of(const Node& query) const {
        return functions::visit_between<first_of_places, Op::end>(
            query.op, *this, [](auto function, const PlacesCall& call) -> double { return function.between(call); });
    }
};

}  // namespace hearsay
