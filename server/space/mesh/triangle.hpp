#pragma once

#include "core/math/vec3.hpp"

namespace hearsay {

/// In the world's axes and metres. `normal` points out of its front.
struct Triangle {
    Vec3 a, b, c;

    Vec3 normal() const { return cross_3d(b - a, c - a); }
    friend bool operator==(const Triangle&, const Triangle&) = default;
};

}  // namespace hearsay
