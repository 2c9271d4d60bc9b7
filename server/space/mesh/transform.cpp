#include "space/mesh/transform.hpp"

#include <cstddef>

namespace hearsay {

Transform Transform::translation(Point by) { return {{{{1, 0, 0, by[0]}, {0, 1, 0, by[1]}, {0, 0, 1, by[2]}}}}; }

Transform Transform::scaling(Point by) { return {{{{by[0], 0, 0, 0}, {0, by[1], 0, 0}, {0, 0, by[2], 0}}}}; }

Transform Transform::rotation(Quaternion by) {
    const auto [x, y, z, w] = by;
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    return {{{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), 0},
              {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), 0},
              {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), 0}}}};
}

Transform::Point Transform::operator()(Point point) const {
    Point result{};
    for (size_t row = 0; row < 3; ++row)
        result[row] = rows[row][0] * point[0] + rows[row][1] * point[1] + rows[row][2] * point[2] + rows[row][3];
    return result;
}

bool Transform::mirrors() const {
    const auto& [a, b, c] = rows;
    const double determinant =
        a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
    return determinant < 0;
}

Transform operator*(const Transform& outer, const Transform& inner) {
    Transform product;
    for (size_t row = 0; row < 3; ++row) {
        for (size_t column = 0; column < 4; ++column) {
            double sum = column == 3 ? outer.rows[row][3] : 0;
            for (size_t at = 0; at < 3; ++at) sum += outer.rows[row][at] * inner.rows[at][column];
            product.rows[row][column] = sum;
        }
    }
    return product;
}

}  // namespace hearsay
