// SIMD line of sight for a batch of rays. The vector code rounds, so it decides only what rounding cannot change. A
// line that passes close to a tile's corner, or is too long for a strip, goes to the exact test in occlusion_grid.cpp.
#include <array>
#include <cstring>
#include <span>

#include "space/occlusion/occlusion_grid.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/occlusion/occlusion_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, 8> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
constexpr hn::RebindToUnsigned<decltype(floats)> words;
constexpr int at_once = static_cast<int>(hn::MaxLanes(floats));
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

constexpr int strip_tiles = OcclusionGrid::strip_tiles;
constexpr int step_bits = std::countr_zero(unsigned{OcclusionGrid::steps_per_tile});
constexpr int fraction_bits = 20;    // Of a column within a strip.
constexpr int worst_rounding = 128;  // In the same fixed point, with room to spare.

/// Each line runs rightwards in its strip from `start` to `end`. It leaves the k-th row from `first_word` at `leave + k
/// * slope`, which is biased upwards by `worst_rounding`.
struct Lines {
    alignas(32) std::array<int32_t, lane_count> start, end, leave, slope, more_rows, first_word;
    /// A bit for each of the first `at_once` rows that the line crosses.
    alignas(32) std::array<uint8_t, lane_count> crossed;
    /// Test results: a bit for each tested row, including rows past the line's end.
    alignas(32) std::array<uint8_t, lane_count> open_rows, close_rows;
    LaneMask too_long, deeper;  ///< Too long for a strip; more rows than one test covers.
};

HWY_INLINE Ints all(int value) { return hn::Set(ints, value); }
HWY_INLINE Floats all(float value) { return hn::Set(floats, value); }
HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(floats, value); }
HWY_INLINE Ints as_fixed(Floats tiles) { return truncated(ints, tiles * all(float{1 << fraction_bits})); }

HWY_INLINE LaneMask lanes_of(hn::Mask<decltype(ints)> mask) { return bits_of(ints, mask); }

/// From tiles to steps, as occlusion_grid.cpp does it.
HWY_INLINE Ints snapped(Floats tiles) {
    const Ints half_steps = truncated(ints, tiles * all(2.F * OcclusionGrid::steps_per_tile));
    const Ints edge = hn::And(half_steps, all(-2 * OcclusionGrid::steps_per_tile));
    // Clamping to the tile before rounding saves an instruction.
    const Ints inside = hn::Min(hn::Max(half_steps - edge, all(1)), all(2 * OcclusionGrid::steps_per_tile - 2));
    return hn::ShiftRight<1>(edge + inside + all(1));
}

/// Fills in the lines from `first` on.
HWY_INLINE void aim(const OcclusionGrid::Strips& strips, Ints eye_x, Ints eye_y, Ints x, Ints y, Lines& lines,
                    int first) {
    const auto steep = hn::Abs(y - eye_y) > hn::Abs(x - eye_x);
    const Ints eye_u = hn::IfThenElse(steep, eye_y, eye_x);
    const Ints eye_v = hn::IfThenElse(steep, eye_x, eye_y);
    const Ints u = hn::IfThenElse(steep, y, x);
    const Ints v = hn::IfThenElse(steep, x, y);
    const Ints left_v = hn::IfThenElse(u < eye_u, v, eye_v);
    const auto rising = hn::Min(v, eye_v) < left_v;

    const Ints strip = hn::ShiftRight<step_bits + 3>(hn::Min(u, eye_u));
    const Ints top = hn::ShiftRight<step_bits>(hn::Min(v, eye_v));
    const Ints more_rows = hn::ShiftRight<step_bits>(hn::Max(v, eye_v)) - top;
    const Ints strip_start = hn::IfThenElseZero(steep, all(strips.transpose_start)) +
                             strip * hn::IfThenElse(steep, all(strips.width), all(strips.height));
    hn::Store(strip_start + top, ints, &lines.first_word[first]);
    hn::Store(more_rows, ints, &lines.more_rows[first]);
    const hn::Rebind<uint8_t, decltype(ints)> few_bytes;
    const Ints crossed = (all(2) << hn::Min(more_rows, all(at_once - 1))) - all(1);
    hn::StoreU(hn::DemoteTo(few_bytes, crossed), few_bytes, &lines.crossed[first]);
    lines.deeper |= lanes_of(more_rows > all(at_once - 1)) << first;

    const Ints start = hn::Min(u, eye_u) - hn::ShiftLeft<step_bits + 3>(strip);
    const Ints run = hn::Abs(u - eye_u);
    hn::Store(hn::ShiftLeft<fraction_bits - step_bits>(start), ints, &lines.start[first]);
    hn::Store(hn::ShiftLeft<fraction_bits - step_bits>(start + run), ints, &lines.end[first]);

    // A line flatter than one row in a strip's width changes row at most once, so capping its slope changes nothing.
    const Floats slope = hn::Max(to_floats(run), all(1e-3F)) / hn::Max(to_floats(hn::Abs(v - eye_v)), all(1e-3F));
    const Floats capped = hn::Min(slope, all(float{strip_tiles}));
    const Ints depth = hn::And(left_v, all(OcclusionGrid::steps_per_tile - 1));
    const Floats to_next_row = to_floats(hn::IfThenElse(rising, depth, all(OcclusionGrid::steps_per_tile) - depth));
    const Floats first_leave = (to_floats(start) + to_next_row * slope) * all(1.F / OcclusionGrid::steps_per_tile);
    const Floats top_leave =
        hn::Min(first_leave, all(strip_tiles - 0.001F)) + to_floats(hn::IfThenElseZero(rising, more_rows)) * capped;
    const Ints fixed_slope = as_fixed(capped);
    hn::Store(as_fixed(hn::Min(top_leave, all(4.F * strip_tiles))) + all(worst_rounding), ints, &lines.leave[first]);
    hn::Store(hn::IfThenElse(rising, hn::Neg(fixed_slope), fixed_slope), ints, &lines.slope[first]);
    lines.too_long |= lanes_of(start + run > all(strip_tiles * OcclusionGrid::steps_per_tile)) << first;
}

/// `bits` shifted left by a fixed-point column. The result is unspecified for a column outside the strip.
HWY_INLINE auto shifted_to(uint32_t bits, Ints column) {
    auto count = hn::ShiftRight<fraction_bits>(hn::BitCast(words, column));
    if constexpr (HWY_TARGET != HWY_AVX2) count = hn::And(count, hn::Set(words, strip_tiles - 1));
    return hn::Set(words, bits) << count;
}

/// For `at_once` rows of one line.
struct Rows {
    Ints walls;        ///< 0 where the row is open.
    Ints past_corner;  ///< 0 where the line leaves it close to a corner.
};

/// `rows` holds the row numbers, and `strip_words` is already offset by the first of them.
HWY_INLINE Rows test_rows(const uint32_t* strip_words, Ints rows, const Lines& lines, size_t line) {
    const Ints slope = all(lines.slope[line]);
    const Ints crossing = all(lines.leave[line]) + rows * slope;
    const Ints enter = hn::Max(crossing - hn::Abs(slope), all(lines.start[line]));
    const Ints leave = hn::Min(crossing, all(lines.end[line]));
    const auto span = shifted_to(2, leave) - shifted_to(1, enter);
    return {hn::BitCast(ints, hn::And(span, hn::LoadU(words, strip_words + lines.first_word[line]))),
            hn::And(leave, all((1 << fraction_bits) - 2 * worst_rounding))};
}

/// Tests the first rows of the four lines from `first`.
HWY_INLINE void test_four(const uint32_t* strip_words, Ints rows, Lines& lines, size_t first) {
    const Rows a = test_rows(strip_words, rows, lines, first);
    const Rows b = test_rows(strip_words, rows, lines, first + 1);
    const Rows c = test_rows(strip_words, rows, lines, first + 2);
    const Rows d = test_rows(strip_words, rows, lines, first + 3);
    const uint32_t open = zeros_of_four(ints, a.walls, b.walls, c.walls, d.walls);
    const uint32_t close = zeros_of_four(ints, a.past_corner, b.past_corner, c.past_corner, d.past_corner);
    std::memcpy(&lines.open_rows[first], &open, sizeof open);
    std::memcpy(&lines.close_rows[first], &close, sizeof close);
}

struct Verdicts {
    LaneMask open = 0, sure = 0;
};

/// Combines the results for the first rows of each line.
HWY_INLINE Verdicts verdicts_on(const Lines& lines, int count) {
    const hn::CappedTag<uint8_t, 32> bytes;
    Verdicts verdicts;
    for (int first = 0; first < count; first += width_of<decltype(bytes)>) {
        const auto crossed = hn::Load(bytes, &lines.crossed[first]);
        const auto walled = hn::AndNot(hn::Load(bytes, &lines.open_rows[first]), crossed);
        const auto close = hn::And(hn::Load(bytes, &lines.close_rows[first]), crossed);
        verdicts.open |= bits_of(bytes, walled == hn::Zero(bytes)) << first;
        verdicts.sure |= bits_of(bytes, close == hn::Zero(bytes)) << first;
    }
    return verdicts;
}

/// Tests the remaining rows of a line whose first rows are clear, and updates its verdicts.
HWY_INLINE void go_deeper(const uint32_t* strip_words, Ints rows, const Lines& lines, int line, Verdicts& verdicts) {
    unsigned walled = 0;
    unsigned close = 0;
    for (int skipped = at_once; skipped <= lines.more_rows[line]; skipped += at_once) {
        const Rows tested = test_rows(strip_words + skipped, rows + all(skipped), lines, static_cast<size_t>(line));
        const unsigned crossed = (2U << std::min(lines.more_rows[line] - skipped, at_once - 1)) - 1;
        walled |= crossed & ~static_cast<unsigned>(lanes_of(tested.walls == all(0)));
        close |= crossed & static_cast<unsigned>(lanes_of(tested.past_corner == all(0)));
    }
    verdicts.open ^= static_cast<LaneMask>(walled != 0) << line;
    verdicts.sure ^= static_cast<LaneMask>(close != 0) << line;
}

}  // namespace

/// The lines that are surely clear. Those that only the exact test can decide go to `unsure`.
HWY_FLATTEN LaneMask surely_visible(const OcclusionGrid::Strips& strips, const RayBatch& given, LaneMask& unsure) {
    const auto [eye_xs, eye_ys, xs, ys, count, eye_zs, zs] = given;
    const uint32_t* strip_words = strips.words.data();
    const Floats scale = all(strips.tiles_per_m);
    const Floats width = all(static_cast<float>(strips.width));
    const Floats height = all(static_cast<float>(strips.height));
    Lines lines;  // Left unset, for speed: aim() writes the lanes that count, and the rest are masked.
    LaneMask clear = 0;
    lines.too_long = lines.deeper = 0;
    const int in_fours = (count + 3) / 4 * 4;
    for (int first = 0; first < in_fours; first += at_once) {
        const auto in_tiles = [&](const float* column) HWY_ATTR { return hn::LoadU(floats, column + first) * scale; };
        const Floats eye_x = in_tiles(eye_xs);
        const Floats eye_y = in_tiles(eye_ys);
        const Floats x = in_tiles(xs);
        const Floats y = in_tiles(ys);
        const auto are_below = hn::And(hn::And(eye_x < width, x < width), hn::And(eye_y < height, y < height));
        // A NaN fails `are_below`, so it does not matter how Min treats it.
        const auto inside = hn::And(are_below, hn::Min(hn::Min(eye_x, x), hn::Min(eye_y, y)) >= all(0.F));
        clear |= lanes_of(hn::RebindMask(ints, inside)) << first;
        if (strips.words.empty()) continue;
        const auto in_steps = [&](Floats along) HWY_ATTR { return snapped(hn::IfThenElseZero(inside, along)); };
        aim(strips, in_steps(eye_x), in_steps(eye_y), in_steps(x), in_steps(y), lines, first);
#pragma GCC unroll 8
        for (const int32_t word : std::span<const int32_t, at_once>(&lines.first_word[first], at_once)) {
            __builtin_prefetch(strip_words + word);
            __builtin_prefetch(strip_words + word + at_once - 1);
        }
    }
    clear &= first_lanes(count);
    if (strips.words.empty()) return clear;
    // Highway's Iota fills an array one lane at a time, and stalls on reading it back.
    alignas(32) static constexpr std::array<int32_t, 8> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};
    const Ints rows = hn::Load(ints, lane_numbers.data());
    for (size_t first = 0; first < static_cast<size_t>(count); first += 4) test_four(strip_words, rows, lines, first);
    Verdicts verdicts = verdicts_on(lines, count);
    verdicts.sure &= ~lines.too_long;
    for_each_lane(clear & verdicts.open & verdicts.sure & lines.deeper,
                  [&](int line) HWY_ATTR { go_deeper(strip_words, rows, lines, line, verdicts); });
    unsure = clear & ~verdicts.sure;
    return clear & verdicts.open & verdicts.sure;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(surely_visible);

LaneMask OcclusionGrid::visible_mask(const RayBatch& lines) const {
    LaneMask unsure = 0;
    LaneMask clear = HEARSAY_DISPATCH(surely_visible)(strips_, lines, unsure);
    for_each_lane(unsure, [&](int line) { set_lane(clear, line, line_of_sight(lines.eye(line), lines.end(line))); });
    return clear;
}

}  // namespace hearsay
#endif
