#include "core/math/exact_math.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numbers>

namespace hearsay::exact {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

float power_of_two(double x) {
    if (std::isnan(x)) return not_a_number;
    if (x > 128) return infinity;
    if (x < -150) return 0;
    const double whole = std::floor(x + 0.5);
    const double r = (x - whole) * std::numbers::ln2;
    const double r2 = r * r;
    const double low = (1 + r) + r2 * (1. / 2 + r * (1. / 6));
    const double high = (1. / 24 + r * (1. / 120)) + r2 * (1. / 720 + r * (1. / 5040));
    const auto scale = std::bit_cast<double>(static_cast<uint64_t>(static_cast<int64_t>(whole) + 1023) << 52U);
    return static_cast<float>((low + r2 * r2 * high) * scale);
}

double natural_log(float x) {
    if (std::isnan(x) || x < 0) return not_a_number;
    if (x == 0) return -infinity;
    if (std::isinf(x)) return infinity;
    int exponent = 0;
    double mantissa = std::frexp(static_cast<double>(x), &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    const double w = z * z;
    return exponent * std::numbers::ln2 + 2 * z * (1 + w * (1. / 3 + w * (1. / 5 + w * (1. / 7 + w * (1. / 9)))));
}

float sine(double degrees) {
    if (!std::isfinite(degrees)) return not_a_number;
    degrees -= 360 * std::floor(degrees / 360 + 0.5);
    if (degrees > 90) degrees = 180 - degrees;
    if (degrees < -90) degrees = -180 - degrees;
    const double x = degrees * radians_per_degree;
    const double w = x * x;
    const double tail = 1. / 362880 - w * (1. / 39916800 - w * (1. / 6227020800));
    return static_cast<float>(x * (1 - w * (1. / 6 - w * (1. / 120 - w * (1. / 5040 - w * tail)))));
}

/// For a finite `base` above 0, and a `power` from 0 up to 1.
double fractional_power(double base, double power) {
    // Square roots are rounded alike everywhere, and each gives one bit of the power.
    double product = 1;
    while (power > 0 && base != 1) {
        base = std::sqrt(base);
        if (power *= 2; power < 1) continue;
        product *= base;
        --power;
    }
    return product;
}

/// For x in [0, 1], in degrees.
double arctangent(double x) {
    const bool shifted = x > std::numbers::sqrt2 - 1;
    if (shifted) x = (x - 1) / (x + 1);
    double series = 0;
    for (int odd = 17; odd > 0; odd -= 2) series = 1. / odd - x * x * series;
    return x * series / radians_per_degree + (shifted ? 45 : 0);
}

}  // namespace

float exp2(float x) { return power_of_two(x); }
float exp(float x) { return power_of_two(x * std::numbers::log2e); }
float log(float x) { return static_cast<float>(natural_log(x)); }

float pow(float base, float power) {
    if (power == 0) return 1;
    if (base >= 0) return power_of_two(power * natural_log(base) * std::numbers::log2e);
    if (power != std::floor(power)) return not_a_number;
    const float size = power_of_two(power * natural_log(-base) * std::numbers::log2e);
    return power / 2 == std::floor(power / 2) ? size : -size;
}

double pow64(double base, double power) {
    if (std::isnan(base) || std::isnan(power)) return not_a_number;
    if (power < 0) return 1 / pow64(base, -power);
    // From here on every base but 1 has overflowed or underflowed.
    power = std::min(power, 0x1p63);
    const double whole = std::floor(power);
    if (whole != power && base < 0) return not_a_number;
    if (whole != power && (base == 0 || std::isinf(base))) return base;
    double product = fractional_power(base, power - whole);
    for (auto bits = static_cast<uint64_t>(whole); bits != 0; bits >>= 1U, base *= base)
        if ((bits & 1U) != 0) product *= base;
    return product;
}

float sin_degrees(float angle) { return sine(angle); }
float cos_degrees(float angle) { return sine(static_cast<double>(angle) + 90); }
Vec2 direction(float degrees) { return {cos_degrees(degrees), sin_degrees(degrees)}; }

float heading_degrees(Vec2 offset) {
    const double across = std::abs(offset.x);
    const double down = std::abs(offset.y);
    if (across == 0 && down == 0) return 0;
    double angle = down <= across ? arctangent(down / across) : 90 - arctangent(across / down);
    if (offset.x < 0) angle = 180 - angle;
    if (offset.y < 0) angle = 360 - angle;
    const auto rounded = static_cast<float>(angle);
    return rounded >= 360 ? 0 : rounded;
}

}  // namespace hearsay::exact
