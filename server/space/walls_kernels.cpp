// Many lines of sight at once. The vector code rounds, so it decides only what rounding cannot change: a line that
// passes close to a tile's corner, or is too long for a strip, goes to the exact test in walls.cpp.
#include <array>

#include "space/walls.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/walls_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr int at_once = static_cast<int>(hn::MaxLanes(floats));
using Floats = hn::Vec<decltype(floats)>;

/// Each line runs rightwards in its strip from `start` to `end`. It enters the k-th row from `first_word` at
/// `start + (k - enter_row) * slope`, and leaves it likewise.
struct Lines {
    template <class Value>
    using Column = std::array<Value, lane_count>;
    alignas(32) Column<float> start, end, slope, enter_row, leave_row, rows;
    alignas(32) Column<int32_t> first_word;
};

HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats whole(Floats value) { return hn::ConvertTo(floats, hn::ConvertTo(ints, value)); }

HWY_INLINE Lanes lanes_of(hn::Mask<decltype(floats)> mask) {
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return bytes[0];
}

HWY_INLINE Floats snapped(Floats tiles) {
    constexpr float steps = Walls::steps_per_tile;
    const Floats tile = whole(tiles);
    const Floats step = whole((tiles - tile) * all(steps) + all(0.5F));
    return tile + hn::Min(hn::Max(step, all(1)), all(steps - 1)) * all(1 / steps);
}

/// Fills in the lines from `first` on, and tells which are too long for a strip.
HWY_INLINE Lanes aim(const Walls::Strips& strips, Floats eye_x, Floats eye_y, Floats x, Floats y, Lines& lines,
                     int first) {
    const auto steep = hn::Abs(y - eye_y) > hn::Abs(x - eye_x);
    const Floats eye_u = hn::IfThenElse(steep, eye_y, eye_x);
    const Floats eye_v = hn::IfThenElse(steep, eye_x, eye_y);
    const Floats u = hn::IfThenElse(steep, y, x);
    const Floats v = hn::IfThenElse(steep, x, y);
    const Floats left = hn::Min(u, eye_u);
    const Floats right = hn::Max(u, eye_u);
    const Floats left_v = hn::IfThenElse(u < eye_u, v, eye_v);
    const auto rising = hn::IfThenElse(u < eye_u, eye_v, v) < left_v;

    const auto strip = hn::ShiftRight<3>(hn::ConvertTo(ints, left));
    const auto top = hn::ConvertTo(ints, hn::Min(v, eye_v));
    const auto in_transpose = hn::Set(ints, strips.transpose_start) + strip * hn::Set(ints, strips.width);
    const auto word = hn::IfThenElse(hn::RebindMask(ints, steep), in_transpose, strip * hn::Set(ints, strips.height));
    hn::Store(word + top, ints, &lines.first_word[first]);

    const Floats origin = hn::ConvertTo(floats, hn::ShiftLeft<3>(strip));
    const Floats depth = left_v - hn::ConvertTo(floats, top);
    const Floats slope = hn::Max(right - left, all(1e-6F)) / hn::Max(hn::Abs(v - eye_v), all(1e-6F));
    hn::Store(left - origin, floats, &lines.start[first]);
    hn::Store(right - origin, floats, &lines.end[first]);
    hn::Store(hn::IfThenElse(rising, hn::Neg(slope), slope), floats, &lines.slope[first]);
    hn::Store(depth - hn::IfThenElseZero(rising, all(1)), floats, &lines.enter_row[first]);
    hn::Store(depth - hn::IfThenZeroElse(rising, all(1)), floats, &lines.leave_row[first]);
    hn::Store(hn::Max(v, eye_v) - hn::ConvertTo(floats, top), floats, &lines.rows[first]);
    return lanes_of(right - origin > all(32)) << first;
}

/// Tests `at_once` rows of each of the lines `chosen`, with no branch. Returns the lines that hit a wall there.
HWY_INLINE Lanes test_rows(const uint32_t* strip_words, const Lines& lines, Lanes chosen, int skipped, Lanes& unsure) {
    constexpr float worst_rounding = 3e-5F;
    const Floats rows = hn::Iota(floats, 0) + all(static_cast<float>(skipped));
    Lanes hidden = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const int line = std::countr_zero(chosen);
        const Floats start = all(lines.start[line]);
        const auto column_at = [&](float row) HWY_ATTR {
            return hn::Min(hn::Max(start + (rows - all(row)) * all(lines.slope[line]), start), all(lines.end[line]));
        };
        const Floats leave = column_at(lines.leave_row[line]);
        const auto first = hn::BitCast(words, hn::ConvertTo(ints, column_at(lines.enter_row[line])));
        const auto last = hn::BitCast(words, hn::ConvertTo(ints, leave));
        const auto span = (hn::Set(words, 2) << last) - (hn::Set(words, 1) << first);
        const auto walls = hn::And(span, hn::LoadU(words, strip_words + lines.first_word[line] + skipped));
        const auto missed = hn::RebindMask(floats, walls == hn::Zero(words));
        const bool hit = !hn::AllFalse(floats, hn::AndNot(missed, rows < all(lines.rows[line])));
        hidden |= static_cast<Lanes>(hit) << line;
        if (HWY_UNLIKELY(!hn::AllFalse(floats, hn::AbsDiff(leave, hn::Round(leave)) < all(worst_rounding))))
            unsure |= lane_bit(line);
    }
    return hidden;
}

}  // namespace

/// The lines that are surely clear. Those that only the exact test can decide go to `unsure`.
Lanes surely_unhidden(const Walls::Strips& strips, Vec2 eye, const float* xs, const float* ys, int count,
                      Lanes& unsure) {
    const Floats scale = all(strips.tiles_per_m);
    const Floats eye_x = snapped(all(eye.x) * scale);
    const Floats eye_y = snapped(all(eye.y) * scale);
    Lines lines;  // NOLINT(*-member-init): aim() writes all that is read.
    Lanes clear = 0;
    Lanes doubted = 0;
    for (int first = 0; first < count; first += at_once) {
        const Floats x = hn::LoadU(floats, xs + first) * scale;
        const Floats y = hn::LoadU(floats, ys + first) * scale;
        const auto inside = hn::And(hn::And(x >= all(0), x < all(static_cast<float>(strips.width))),
                                    hn::And(y >= all(0), y < all(static_cast<float>(strips.height))));
        clear |= lanes_of(inside) << first;
        if (strips.words.empty()) continue;
        doubted |= aim(strips, eye_x, eye_y, snapped(hn::IfThenElseZero(inside, x)),
                       snapped(hn::IfThenElseZero(inside, y)), lines, first);
    }
    clear &= first_lanes(count);
    if (strips.words.empty()) return clear;
    doubted &= clear;
    Lanes pending = clear & ~doubted;
    for (int skipped = 0; pending != 0; skipped += at_once) {
        clear &= ~test_rows(strips.words.data(), lines, pending, skipped, doubted);
        Lanes deeper = 0;
        for (int first = 0; first < count; first += at_once)
            deeper |= lanes_of(hn::Load(floats, &lines.rows[first]) > all(static_cast<float>(skipped + at_once)))
                      << first;
        pending &= clear & deeper;
    }
    unsure = doubted;
    return clear & ~doubted;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(surely_unhidden);

Lanes Walls::unhidden(Vec2 eye, const float* xs, const float* ys, int count) const {
    if (!is_inside(eye)) return 0;
    Lanes unsure = 0;
    Lanes clear = HWY_DYNAMIC_DISPATCH(surely_unhidden)(strips_, eye, xs, ys, count, unsure);
    for_each_lane(unsure, [&](int line) { set_lane(clear, line, line_of_sight(eye, {xs[line], ys[line]})); });
    return clear;
}

}  // namespace hearsay
#endif
