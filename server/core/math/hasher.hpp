#pragma once

#include <bit>
#include <cstdint>

#include "core/math/position.hpp"
#include "core/math/random.hpp"

namespace hearsay {

/// Folds values, in order, into a state hash. Not for security.
class Hasher {
public:
    template <class... Values>
    void add(Values... values) {
        (add_one(values), ...);
    }

    uint64_t value() const { return key_.bits(); }

private:
    template <class Whole>
    void add_one(Whole value) {
        key_ = key_.with(value);
    }
    // Processors disagree on the bits of a NaN.
    void add_one(float value) { add_one(std::isnan(value) ? 1U : std::bit_cast<uint32_t>(value)); }
    void add_one(double value) { add_one(std::isnan(value) ? uint64_t{1} : std::bit_cast<uint64_t>(value)); }
    void add_one(Vec2 value) { add(value.x, value.y); }
    void add_one(Vec3 value) { add(value.x, value.y, value.z); }
    void add_one(Position value) {
        add(value.x, value.y);
        if (value.z != 0) add(value.z);
    }

    RandomKey key_{0};
};

}  // namespace hearsay
