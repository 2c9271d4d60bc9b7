#pragma once

#include <array>

namespace hearsay {

/// An affine transform, as the top three rows of its matrix. The default is the identity.
struct Transform {
    using Point = std::array<double, 3>;
    using Quaternion = std::array<double, 4>;  ///< x, y, z and w.

    std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static Transform translation(Point by);
    static Transform scaling(Point by);
    /// The quaternion need not be of unit length.
    static Transform rotation(Quaternion by);

    Point operator()(Point point) const;
    /// Whether it reverses the winding of a face.
    bool mirrors() const;
};

/// Applies `inner` first.
Transform operator*(const Transform& outer, const Transform& inner);

}  // namespace hearsay
