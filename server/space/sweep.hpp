#pragma once

#include <array>
#include <cstring>

#include "core/four.hpp"
#include "space/walls.hpp"

namespace hearsay {

/// The tiles that a square touches on a straight way. It goes four rows at a time, across whichever axis gives fewer
/// rows. All is chosen without branches, which would often be guessed wrong.
class Sweep {
public:
    /// In tiles. The square must lie inside the map at both `ends`.
    Sweep(Four ends, float half_side) : half_(half_side) {
        const Four way = magnitudes(picked<2, 3, 2, 3>(ends) - picked<0, 1, 0, 1>(ends));
        const FourInts is_steep = picked<0, 0, 0, 0>(way) < picked<1, 1, 1, 1>(way);
        is_steep_ = is_steep[0] != 0;
        ends = is_steep < 0 ? picked<1, 0, 3, 2>(ends) : ends;
        ends = picked<3, 3, 3, 3>(ends) < picked<1, 1, 1, 1>(ends) ? picked<2, 3, 0, 1>(ends) : ends;
        from_x_ = picked<0, 0, 0, 0>(ends);
        from_y_ = picked<1, 1, 1, 1>(ends);
        const Four to_x = picked<2, 2, 2, 2>(ends);
        const Four to_y = picked<3, 3, 3, 3>(ends);
        slope_ = (to_x - from_x_) / greater(to_y - from_y_, four_times(1e-12F));
        left_ = lesser(from_x_, to_x);
        right_ = greater(from_x_, to_x);
        last_row_ = as_floats(whole(to_y + half_));
    }

    bool is_clear(const BitPlanes& solid) const {
        const BitPlane& plane = *std::array{&solid.rows, &solid.columns}[is_steep_ ? 1 : 0];
        for (Four rows = as_floats(first_rows()); rows[0] <= last_row_[0]; rows += 4) {
            const Four tops = lesser(rows, last_row_);  // The last is tested again, which costs less than counting.
            const auto [first, last] = spans_in(tops);
            if (plane.any_in_four(first, last, whole(tops))) return false;
        }
        return true;
    }

    bool fits_a_strip() const { return right_[0] + half_ < static_cast<float>(strip_start()[0] + Walls::strip_tiles); }

    /// For one that `fits_a_strip`. It is quicker, since sight has just brought the strips into the cache.
    bool is_clear(const Walls::Strips& strips) const {
        const FourInts start = strip_start();
        const uint32_t* words = strips.from_column(start[0], is_steep_);
        for (FourInts rows = first_rows(); as_floats(rows)[0] <= last_row_[0]; rows += 4) {
            const auto [first, last] = spans_in(as_floats(rows));
            const FourInts is_walled = any_between(words + rows[0], first - start, last - start);
            if (bits_of((as_floats(rows) <= last_row_) & is_walled) != 0) return false;
        }
        return true;
    }

private:
    /// A run of tiles in each of four rows.
    struct Spans {
        FourInts first, last;
    };

    /// Which of four words have a bit set from `first` to `last`.
    static FourInts any_between(const uint32_t* words, FourInts first, FourInts last) {
        FourWords bits;
        std::memcpy(&bits, words, sizeof bits);
        return (bits >> std::bit_cast<FourWords>(first) << std::bit_cast<FourWords>(31 - (last - first))) != 0;
    }

    FourInts first_rows() const { return whole(from_y_ - half_) + FourInts{0, 1, 2, 3}; }
    FourInts strip_start() const { return whole(left_ - half_) & ~7; }
    Four x_after(Four drop) const { return lesser(greater(from_x_ + drop * slope_, left_), right_); }

    Spans spans_in(Four rows) const {
        const Four enter = x_after(rows - from_y_ - half_);
        const Four leave = x_after(rows + 1 - from_y_ + half_);
        return {whole(lesser(enter, leave) - half_), whole(greater(enter, leave) + half_)};
    }

    // Each is the same in all four. x and y are swapped for a steep way, which then runs downwards.
    Four from_x_{}, from_y_{}, slope_{}, left_{}, right_{}, last_row_{};
    float half_;
    bool is_steep_ = false;
};

}  // namespace hearsay
