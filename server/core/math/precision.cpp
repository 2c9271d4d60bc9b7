#include "core/math/precision.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace hearsay {

double widened(float value) {
    if (!std::isfinite(value)) return value;
    std::array<char, 32> text{};
    char* const end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    const auto digits = std::find(text.begin(), end, 'e') - text.begin() - 1;  // Minus the decimal point.
    // A whole number such as 2^30 stays as it is, unless it is the float of a round one such as 1e12.
    if (value == std::floor(value) && digits > std::numeric_limits<float>::digits10) return value;
    double number = 0;
    std::from_chars(text.begin(), end, number);
    return static_cast<float>(number) == std::abs(value) ? std::copysign(number, value) : value;
}

}  // namespace hearsay
