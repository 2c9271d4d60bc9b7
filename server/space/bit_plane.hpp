#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/simd/float4.hpp"
#include "core/simd/lane_mask.hpp"
#include "core/simd/prefetch.hpp"

namespace hearsay {

/// A tile's column and row.
struct TileCoord {
    int x = 0, y = 0;

    friend constexpr bool operator==(TileCoord, TileCoord) = default;

    HEARSAY_FIELDS(as_plain(x), as_plain(y))
};

/// A bitmap with one bit per tile, row by row. Set bits pad it: a row above, a row below and a word on either side.
class BitPlane {
public:
    /// The number of valid bits in a window (an unaligned 64-bit load).
    static constexpr int window_bits = 57;

    BitPlane() = default;
    BitPlane(int width, int height);

    int width() const { return width_; }
    int height() const { return height_; }

    void set(int x, int y) { words_[word_of(x, y)] |= lane_bit(x & 63); }
    void set(int x, int y, bool value) { set_lane(words_[word_of(x, y)], x & 63, value); }
    bool at(int x, int y) const { return has_lane(words_[word_of(x, y)], x & 63); }

    /// The 64 bits that hold tile x.
    uint64_t word(int x, int y) const { return words_[word_of(x, y)]; }

    /// Tile x in the lowest bit, and those to its right above it.
    uint64_t window_from(int x, int y) const { return load(x >> 3, y) >> (x & 7); }

    /// Tile x in the highest bit, and those to its left below it.
    uint64_t window_to(int x, int y) const { return load((x >> 3) - 7, y) << (7 - (x & 7)); }

    /// Whether a bit is set from `first` to `last` inclusive.
    bool any(int first, int last, int y) const {
        for (; last - first >= window_bits; first += window_bits)
            if (window_from(first, y) << (64 - window_bits) != 0) return true;
        return window_from(first, y) << (63 - (last - first)) != 0;
    }

    /// `any` for four rows.
    bool any_in_four(Int4 first, Int4 last, Int4 y) const {
        const Int4 spare = 63 - (last - first);
        if (!all_of(spare > 63 - window_bits)) [[unlikely]]
            return any_in_four_long(first, last, y);
        uint64_t found = 0;
        const Int4 bytes = y * static_cast<int>(stride_ * 8) + (first >> 3);
        const Int4 skipped = first & 7;
#pragma GCC unroll 4
        for (int at = 0; at < 4; ++at) found |= load(bytes[at], 0) >> skipped[at] << spare[at];
        return found != 0;
    }

    /// Whether a block inside the plane has no bit set, and has at most three rows and `window_bits` columns.
    /// `corners` are the column and row of its first tile, and of its last.
    bool is_small_and_clear(const Int4& corners) const {
        const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(corners);
        const uint64_t top = low >> 32U;
        const uint64_t bottom = high >> 32U;
        const auto more_columns = static_cast<uint32_t>(high - low);
        if (bottom - top > 2 || more_columns >= window_bits) return false;
        const char* column =
            reinterpret_cast<const char*>(words_.data() + word_of(0, 0)) + static_cast<uint32_t>(low) / 8;
        const auto row = [&](uint64_t y) { return load(column + y * static_cast<uint64_t>(stride_) * 8); };
        uint64_t rows = row(top) | row(bottom);
        if (bottom - top == 2) rows |= row(top + 1);
        return rows >> (low % 8) << (~more_columns % 64) == 0;
    }

    void prefetch(const Int4& corners) const {
        for (const int y : {corners[1], corners[3]})
            prefetch_past(words_.data(), static_cast<size_t>(word_of(corners[0], y)) * sizeof(uint64_t), 1);
    }

    /// Whether a bit is set in a block of tiles, corners included. The block may reach anywhere outside.
    bool any_in(TileCoord low, TileCoord high) const {
        if (low.x < 0 || low.y < 0 || high.x >= width_ || high.y >= height_) return true;
        for (int y = low.y; y <= high.y; ++y)
            if (any(low.x, high.x, y)) return true;
        return false;
    }

    BitPlane transposed() const;

    /// Dilation: sets each tile that is the top left of a `side` by `side` block with a set bit in it.
    BitPlane spread(int side) const;

private:
    static_assert(std::endian::native == std::endian::little, "windows are loaded across words, byte by byte");

    [[gnu::noinline]] bool any_in_four_long(Int4 first, Int4 last, Int4 y) const {
        for (int at = 0; at < 4; ++at)
            if (any(first[at], last[at], y[at])) return true;
        return false;
    }

    std::ptrdiff_t word_of(int x, int y) const { return (y + 1) * stride_ + 1 + (x >> 6); }

    static uint64_t load(const char* bytes) {
        uint64_t bits = 0;
        std::memcpy(&bits, bytes, sizeof bits);
        return bits;
    }
    uint64_t load(int byte, int y) const {
        return load(reinterpret_cast<const char*>(words_.data() + word_of(0, y)) + byte);
    }

    int width_ = 0, height_ = 0;
    std::ptrdiff_t stride_ = 0;
    std::vector<uint64_t> words_;
};

/// A plane and its transpose, so that a run of tiles along either axis is a run of bits.
struct BitPlanes {
    BitPlane rows, columns;

    BitPlanes() = default;
    explicit BitPlanes(BitPlane plane) : rows(std::move(plane)), columns(rows.transposed()) {}

    void set(TileCoord tile, bool value) {
        rows.set(tile.x, tile.y, value);
        columns.set(tile.y, tile.x, value);
    }
};

}  // namespace hearsay
