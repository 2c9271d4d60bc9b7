#pragma once

#include <array>
#include <cstring>

#include "core/simd/float4.hpp"
#include "space/occlusion/occlusion_grid.hpp"

namespace hearsay {

/// Swept box test: the tiles that a square touches along a straight segment. It tests four rows at a time, across
/// whichever axis gives fewer rows. It selects without branches, which would often be mispredicted.
class Sweep {
public:
    /// In tiles. The square must lie inside the map at both `ends`.
    Sweep(Float4 ends, float half_side) : half_(half_side) {
        const Float4 way = abs(shuffle<2, 3, 2, 3>(ends) - shuffle<0, 1, 0, 1>(ends));
        const Int4 is_steep = shuffle<0, 0, 0, 0>(way) < shuffle<1, 1, 1, 1>(way);
        is_steep_ = is_steep[0] != 0;
        ends = is_steep < 0 ? shuffle<1, 0, 3, 2>(ends) : ends;
        ends = shuffle<3, 3, 3, 3>(ends) < shuffle<1, 1, 1, 1>(ends) ? shuffle<2, 3, 0, 1>(ends) : ends;
        from_x_ = shuffle<0, 0, 0, 0>(ends);
        from_y_ = shuffle<1, 1, 1, 1>(ends);
        const Float4 to_x = shuffle<2, 2, 2, 2>(ends);
        const Float4 to_y = shuffle<3, 3, 3, 3>(ends);
        slope_ = (to_x - from_x_) / max(to_y - from_y_, splat(1e-12F));
        left_ = min(from_x_, to_x);
        right_ = max(from_x_, to_x);
        last_row_ = to_floats(truncate(to_y + half_));
    }

    bool is_clear(const BitPlanes& solid) const {
        const BitPlane& plane = *std::array{&solid.rows, &solid.columns}[is_steep_ ? 1 : 0];
        for (Float4 rows = to_floats(first_rows()); rows[0] <= last_row_[0]; rows += 4) {
            const Float4 tops = min(rows, last_row_);  // Retesting the last row is cheaper than counting.
            const auto [first, last] = spans_in(tops);
            if (plane.any_in_four(first, last, truncate(tops))) return false;
        }
        return true;
    }

    bool fits_a_strip() const {
        return right_[0] + half_ < static_cast<float>(strip_start()[0] + OcclusionGrid::strip_tiles);
    }

    /// Requires `fits_a_strip`. It is faster, since line-of-sight tests have just brought the strips into the cache.
    bool is_clear(const OcclusionGrid::Strips& strips) const {
        const Int4 start = strip_start();
        const uint32_t* words = strips.from_column(start[0], is_steep_);
        for (Int4 rows = first_rows(); to_floats(rows)[0] <= last_row_[0]; rows += 4) {
            const auto [first, last] = spans_in(to_floats(rows));
            const Int4 is_walled = any_between(words + rows[0], first - start, last - start);
            if (bits_of((to_floats(rows) <= last_row_) & is_walled) != 0) return false;
        }
        return true;
    }

private:
    /// A run of tiles in each of four rows.
    struct Spans {
        Int4 first, last;
    };

    /// Which of four words have a bit set from `first` to `last`.
    static Int4 any_between(const uint32_t* words, Int4 first, Int4 last) {
        UInt4 bits;
        std::memcpy(&bits, words, sizeof bits);
        return (bits >> std::bit_cast<UInt4>(first) << std::bit_cast<UInt4>(31 - (last - first))) != 0;
    }

    Int4 first_rows() const { return truncate(from_y_ - half_) + Int4{0, 1, 2, 3}; }
    Int4 strip_start() const { return truncate(left_ - half_) & ~7; }
    Float4 x_after(Float4 drop) const { return min(max(from_x_ + drop * slope_, left_), right_); }

    Spans spans_in(Float4 rows) const {
        const Float4 enter = x_after(rows - from_y_ - half_);
        const Float4 leave = x_after(rows + 1 - from_y_ + half_);
        return {truncate(min(enter, leave) - half_), truncate(max(enter, leave) + half_)};
    }

    // Each is broadcast to all four lanes. x and y are swapped for a steep segment, and y always increases.
    Float4 from_x_{}, from_y_{}, slope_{}, left_{}, right_{}, last_row_{};
    float half_;
    bool is_steep_ = false;
};

}  // namespace hearsay
