#include "mind/scoring/scoring_kernels.hpp"

#include <algorithm>
#include <numbers>

#include "core/simd/float4.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mind/scoring/scoring_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"
#include "mind/scoring/curves_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Calls `visit(first)` for each vector that holds one of `lanes`.
template <class Visit>
HWY_INLINE void for_each_vector(LaneMask lanes, Visit visit) {
    constexpr unsigned width = width_of<Eight<float>>;
    constexpr LaneMask starts = ~LaneMask{0} / first_lanes(width);
    for (unsigned shift = 1; shift < width; shift *= 2) lanes |= lanes >> shift;
    for (lanes &= starts; lanes != 0; lanes &= lanes - 1) visit(static_cast<size_t>(std::countr_zero(lanes)));
}

/// Gathers `test(first)`, a mask for the lanes from `first`, over `lanes`.
template <class Test>
HWY_INLINE LaneMask among(LaneMask lanes, Test test) {
    LaneMask passed = 0;
    for_each_vector(lanes, [&](size_t first) HWY_ATTR { passed |= bits_of(Eight<float>(), test(first)) << first; });
    return passed & lanes;
}

HWY_INLINE LaneMask nan_lanes(const float* values, LaneMask lanes) {
    return among(lanes, [&](size_t first) HWY_ATTR { return hn::IsNaN(hn::LoadU(Eight<float>(), values + first)); });
}

/// Calls `visit(first)` for each vector in the lower half, and in the upper if that holds one of `lanes`.
template <class Visit>
HWY_INLINE void for_each_vector_by_halves(LaneMask lanes, Visit visit) {
    constexpr size_t half = lane_count / 2, width = width_of<Eight<float>>;
#pragma GCC unroll 4
    for (size_t first = 0; first < half; first += width) visit(first);
    if (lanes >> half == 0) return;
#pragma GCC unroll 4
    for (size_t first = half; first < lane_count; first += width) visit(first);
}

void fill(FloatColumn& column, float value) {
    const Eight<float> d;
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<Eight<float>>)
        hn::Store(hn::Set(d, value), d, &column[first]);
}

HWY_FLATTEN float factor_of(const Term& term, float input) {
    const hn::CappedTag<float, 4> d;
    if (std::isnan(input)) return 0;
    return with_factor(OneTerm<hn::CappedTag<float, 4>>{term},
                       [&](auto factor) HWY_ATTR { return hn::GetLane(factor(hn::Set(d, input))); });
}

HWY_FLATTEN Weighed weigh(const Term& term, const float* inputs, LaneMask lanes, float floor, FloatColumn& scores) {
    const Eight<float> d;
    float* products = scores.data();
    auto sum = hn::Zero(d);  // NaN if any input is. That is too rare to test for in each vector.
    const LaneMask alive = with_factor(OneTerm<Eight<float>>{term}, [&](auto factor) HWY_ATTR {
        return among(lanes, [&](size_t first) HWY_ATTR {
            const auto input = hn::LoadU(d, inputs + first);
            const auto score = hn::Load(d, products + first) * factor(input);
            hn::Store(score, d, products + first);
            sum = sum + input;
            return score >= hn::Set(d, floor);
        });
    });
    if (HWY_LIKELY(hn::AllFalse(d, hn::IsNaN(sum)))) return {alive, false};
    const LaneMask nans = nan_lanes(inputs, lanes);
    return {alive & ~nans, nans != 0};
}

template <int count>
HWY_INLINE Weighed weigh_first(std::span<const Term> terms, const CheapInputs& inputs, LaneMask lanes, float base,
                               float floor, FloatColumn& scores) {
    const Eight<float> d;
    constexpr int width = width_of<Eight<float>>;
    hn::Vec<decltype(d)> products[lane_count / width];  // NOLINT(*-c-arrays): a template would lose the alignment.
#pragma GCC unroll 8
    for (int at = 0; at < lane_count / width; ++at) products[at] = hn::Set(d, at < count / width ? base : 0);
    LaneMask nans = 0;
    for (const Term& term : terms) {
        const float* column = term.root.op == Op::distance ? inputs.distances : inputs.ages;
        if (term.root.op == Op::stat) {
            column = inputs.sightings.stat_column(inputs.page, term.visible_index);
            auto sum = hn::LoadU(d, column);
#pragma GCC unroll 8
            for (int at = 1; at < count / width; ++at) sum += hn::LoadU(d, column + at * width);
            if (HWY_UNLIKELY(!hn::AllFalse(d, hn::IsNaN(sum)))) nans |= nan_lanes(column, lanes);
        }
        with_bare_factor(OneTerm<Eight<float>>{term}, [&](auto factor) HWY_ATTR {
#pragma GCC unroll 8
            for (int at = 0; at < count / width; ++at) products[at] *= factor(hn::LoadU(d, column + at * width));
        });
    }
    lanes &= ~nans & lanes_where(d, [&](int first) HWY_ATTR { return products[first / width] >= hn::Set(d, floor); });
    if (lanes == 0) return {0, nans != 0};
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width) hn::Store(products[first / width], d, &scores[first]);
    return {lanes, nans != 0};
}

HWY_FLATTEN Weighed weigh_cheap(std::span<const Term> terms, const CheapInputs& inputs, LaneMask lanes, float base,
                                float floor, FloatColumn& scores) {
    constexpr int half = lane_count / 2;
    return lanes >> half == 0 ? weigh_first<half>(terms, inputs, lanes, base, floor, scores)
                              : weigh_first<lane_count>(terms, inputs, lanes, base, floor, scores);
}

HWY_FLATTEN bool weigh_batch(const TermBatch& batch, const float* inputs, TermBatch::Row& products) {
    const Eight<float> d;
    auto sum = hn::Zero(d);  // NaN if any input is.
    for (size_t first = 0; first < TermBatch::width; first += width_of<Eight<float>>) {
        auto product = hn::Load(d, &batch.weights[first]);
        const float* next = inputs + first;
        for (const TermBatch::Pass& pass : batch.passes) {
            const TermPerLane<Eight<float>> numbers{pass, first};
            const auto input = hn::LoadU(d, std::exchange(next, next + TermBatch::width));
            const auto factors = with_factor(numbers, [&](auto factor) HWY_ATTR { return factor(input); });
            product = hn::IfThenElse(numbers(pass.used) > hn::Zero(d), product * factors, product);
            sum = sum + input;
        }
        hn::Store(product, d, &products[first]);
    }
    return hn::AllFalse(d, hn::IsNaN(sum));
}

LaneMask best_lanes(const FloatColumn& scores, LaneMask lanes) {
    const Eight<float> d;
    const float* values = scores.values.data();
    auto best = hn::Zero(d);
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<Eight<float>>)
        best = hn::Max(best, hn::IfThenElseZero(mask_of(d, lanes, first), hn::Load(d, values + first)));
    best = hn::MaxOfLanes(d, best);
    return lanes & lanes_where(d, [&](int first) HWY_ATTR { return hn::Load(d, values + first) == best; });
}

void distances_from(const SightingPage& page, Position position, FloatColumn& distances) {
    const Eight<float> d;
    for_each_vector_by_halves(page.used, [&](size_t first) HWY_ATTR {
        const auto dx = hn::Load(d, &page.x[first]) - hn::Set(d, position.x);
        const auto dy = hn::Load(d, &page.y[first]) - hn::Set(d, position.y);
        hn::Store(hn::Sqrt(dx * dx + dy * dy), d, distances.data() + first);
    });
}

void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages) {
    const Eight<float> d;
    const Eight<uint32_t> stamps;
    for_each_vector_by_halves(page.used, [&](size_t first) HWY_ATTR {
        const auto ticks = hn::Set(stamps, stamp_of(now)) - hn::Load(stamps, &page.seen_at[first]);
        const auto whole = hn::ConvertTo(d, hn::BitCast(Eight<int32_t>(), ticks));
        hn::Store(whole / hn::Set(d, static_cast<float>(tick_rate)), d, ages.data() + first);
    });
}

template <class Right>
HWY_INLINE LaneMask in_order(uint8_t orderings, const float* left, Right right, LaneMask lanes) {
    const Eight<float> d;
    const auto wanted = [&](uint8_t ordering) HWY_ATTR {
        return hn::MaskFromVec(hn::BitCast(d, hn::Set(Eight<int32_t>(), (orderings & ordering) != 0 ? -1 : 0)));
    };
    const auto less = wanted(Test::less), equal = wanted(Test::equal), greater = wanted(Test::greater);
    LaneMask passed = 0;
    for_each_vector_by_halves(lanes, [&](size_t first) HWY_ATTR {
        const auto a = hn::LoadU(d, left + first), b = right(first);
        passed |= bits_of(d, hn::Or(hn::Or(hn::And(less, a < b), hn::And(equal, a == b)), hn::And(greater, a > b)))
                  << first;
    });
    return passed & lanes;
}

LaneMask compare(uint8_t orderings, const float* left, const float* right, LaneMask lanes) {
    return in_order(
        orderings, left, [&](size_t first) HWY_ATTR { return hn::LoadU(Eight<float>(), right + first); }, lanes);
}

LaneMask compare_with(uint8_t orderings, const float* left, float right, LaneMask lanes) {
    return in_order(orderings, left, [&](size_t /*first*/) HWY_ATTR { return hn::Set(Eight<float>(), right); }, lanes);
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(fill);
HWY_EXPORT(factor_of);
HWY_EXPORT(weigh);
HWY_EXPORT(weigh_batch);
HWY_EXPORT(weigh_cheap);
HWY_EXPORT(best_lanes);
HWY_EXPORT(distances_from);
HWY_EXPORT(ages_in_seconds);
HWY_EXPORT(compare);
HWY_EXPORT(compare_with);

void fill(FloatColumn& column, float value) { HEARSAY_DISPATCH(fill)(column, value); }

float factor_of(const Term& term, float input) { return HEARSAY_DISPATCH(factor_of)(term, input); }

Weighed weigh(const Term& term, const float* inputs, LaneMask lanes, float floor, FloatColumn& scores) {
    return HEARSAY_DISPATCH(weigh)(term, inputs, lanes, floor, scores);
}

Weighed weigh_cheap(std::span<const Term> terms, const CheapInputs& inputs, LaneMask lanes, float base, float floor,
                    FloatColumn& scores) {
    return HEARSAY_DISPATCH(weigh_cheap)(terms, inputs, lanes, base, floor, scores);
}

bool weigh_batch(const TermBatch& batch, const float* inputs, TermBatch::Row& products) {
    return HEARSAY_DISPATCH(weigh_batch)(batch, inputs, products);
}

LaneMask best_lanes(const FloatColumn& scores, LaneMask lanes) { return HEARSAY_DISPATCH(best_lanes)(scores, lanes); }

void distances_from(const SightingPage& page, Position position, FloatColumn& distances) {
    HEARSAY_DISPATCH(distances_from)(page, position, distances);
}

void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages) {
    HEARSAY_DISPATCH(ages_in_seconds)(page, now, tick_rate, ages);
}

LaneMask compare(uint8_t orderings, const float* left, const float* right, LaneMask lanes) {
    return HEARSAY_DISPATCH(compare)(orderings, left, right, lanes);
}

LaneMask compare_with(uint8_t orderings, const float* left, float right, LaneMask lanes) {
    return HEARSAY_DISPATCH(compare_with)(orderings, left, right, lanes);
}

}  // namespace hearsay
#endif
