#pragma once

#include <cstdint>
#include <span>

#include "hearsay/client/vec3.hpp"

namespace hearsay::client {

/// An upright box that something such as a shut door blocks on a 3D level.
struct Box {
    Vec3 base;  ///< The middle of its underside.
    Vec3 size;  ///< Along its facing, across it, and up.
    float facing_x = 1, facing_y = 0;
};

/// What entities shut for now, as View::obstacles gives it.
struct Obstacles {
    std::span<const uint32_t> tiles;
    std::span<const Box> boxes;
};

}  // namespace hearsay::client
