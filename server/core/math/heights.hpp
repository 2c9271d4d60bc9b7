#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "core/math/vec3.hpp"

namespace hearsay {

/// Height packing. On a 3D level a position is still a Vec2: the six lowest bits of x and of y hold its height. So
/// every copy of a position keeps its storey, and a tile world pays for no third coordinate.
///
/// Arithmetic corrupts those bits. An offset tolerates that, but a computed *position* must go through Terrain::beside.
namespace heights {

constexpr float step_m = 0.125F;
/// Heights wrap at twice this, so a height difference must be smaller than this.
constexpr float span_m = 256;
/// Beyond this distance from the origin, the remaining bits of x and y are coarser than 8 mm.
constexpr float max_distance_m = 2048;

constexpr uint32_t bits = 6, mask = (1U << bits) - 1;

constexpr uint32_t code_of(Vec2 position) {
    return (std::bit_cast<uint32_t>(position.x) & mask) | (std::bit_cast<uint32_t>(position.y) & mask) << bits;
}

/// `point` must be finite.
inline Vec2 packed(Vec3 point) {
    const auto code = static_cast<uint32_t>(static_cast<int32_t>(std::rint(point.z / step_m)));
    const auto holding = [](float value, uint32_t part) {
        // Setting low bits of zero would make a subnormal number, which is slow.
        const auto whole = std::bit_cast<uint32_t>(std::abs(value) < 0x1p-40F ? 0x1p-40F : value);
        return std::bit_cast<float>(((whole + mask / 2) & ~mask) | (part & mask));
    };
    return {holding(point.x, code), holding(point.y, code >> bits)};
}

/// One coordinate of a position, with its height bits cleared.
constexpr float bare(float value) {
    const auto rest = std::bit_cast<float>(std::bit_cast<uint32_t>(value) & ~mask);
    return rest == 0x1p-40F ? 0 : rest;
}

/// How far `to` is above `from`.
constexpr float rise(Vec2 from, Vec2 to) {
    constexpr uint32_t unused = 32 - 2 * bits;
    return static_cast<float>(static_cast<int32_t>((code_of(to) - code_of(from)) << unused) >> unused) * step_m;
}

}  // namespace heights

/// Distance between positions: 2D on tiles, and 3D on a mesh level.
struct DistanceMetric {
    bool has_heights = false;

    constexpr float squared(Vec2 a, Vec2 b) const {
        const float flat = distance_squared(a, b);
        if (has_heights) [[unlikely]]
            return flat + square(heights::rise(a, b));
        return flat;
    }
    float operator()(Vec2 a, Vec2 b) const { return std::sqrt(squared(a, b)); }

    /// The position's x and y alone.
    constexpr Vec2 flat(Vec2 position) const {
        return has_heights ? Vec2{heights::bare(position.x), heights::bare(position.y)} : position;
    }
    /// A position at `there` with the height of `position`, ignoring the ground.
    Vec2 level_with(Vec2 position, Vec2 there) const {
        return has_heights ? heights::packed(at_height(there, heights::rise({}, position))) : there;
    }
};

}  // namespace hearsay
