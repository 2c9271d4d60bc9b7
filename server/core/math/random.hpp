#pragma once

#include <cstdint>

namespace hearsay {

/// Counter-based random numbers (RNG): a value is a hash of its key, so threads and work order cannot change it.
class RandomKey {
public:
    constexpr explicit RandomKey(uint64_t seed) : bits_(scramble(seed)) {}

    template <class... Parts>
    constexpr RandomKey with(Parts... parts) const {
        RandomKey key = *this;
        ((key.bits_ = scramble(key.bits_ ^ static_cast<uint64_t>(parts))), ...);
        return key;
    }

    constexpr uint64_t bits() const { return bits_; }

    /// In [0, 1).
    constexpr float unit() const { return static_cast<float>(static_cast<int32_t>(bits_ >> 40U)) * 0x1p-24F; }

    /// In [0, count).
    constexpr uint32_t below(uint32_t count) const { return static_cast<uint32_t>((bits_ >> 32U) * count >> 32U); }

private:
    static constexpr uint64_t scramble(uint64_t x) {
        x = (x + 0x9e3779b97f4a7c15) * 0xd6e8feb86659fd93;
        x = (x ^ x >> 32U) * 0xd6e8feb86659fd93;
        return x ^ x >> 32U;
    }

    uint64_t bits_;
};

}  // namespace hearsay
