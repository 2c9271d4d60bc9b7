#include "mind/scoring/scoring_kernels.hpp"

#include <numbers>

#include "mind/scoring/curves.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "mind/scoring/scoring_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Clamps to [0, 1], with NaN as 0. Min and Max alone treat NaN differently from one instruction set to the next.
template <class D>
HWY_INLINE hn::Vec<D> to_unit(D d, hn::Vec<D> x) {
    return hn::Min(hn::IfThenElseZero(x > hn::Zero(d), x), hn::Set(d, 1));
}

/// e^x to within a few parts in ten million, from + and * alone. It saturates beyond 2^±100.
template <class D>
HWY_INLINE hn::Vec<D> exponential(D d, hn::Vec<D> x) {
    const hn::RebindToSigned<D> whole_numbers;
    const auto set = [&](float value) HWY_ATTR { return hn::Set(d, value); };
    const auto halvings = hn::Min(hn::Max(x * set(std::numbers::log2e_v<float>), set(-100)), set(100));
    const auto biased = truncated(whole_numbers, halvings + set(127.5F));
    const auto r = (halvings - (hn::ConvertTo(d, biased) - set(127))) * set(std::numbers::ln2_v<float>);
    const auto r2 = r * r;
    const auto low = (set(1) + r) + r2 * (set(1.F / 2) + r * set(1.F / 6));
    const auto high = (set(1.F / 24) + r * set(1.F / 120)) + r2 * set(1.F / 720);
    return (low + r2 * r2 * high) * hn::BitCast(d, hn::ShiftLeft<23>(biased));
}

template <class D>
HWY_INLINE hn::Vec<D> whole_power(D d, hn::Vec<D> base, unsigned power) {
    auto product = hn::Set(d, 1);
    for (; power > 0; power /= 2, base = base * base)
        if (power % 2 == 1) product = product * base;
    return product;
}

template <class D>
HWY_NOINLINE hn::Vec<D> lane_by_lane(D d, const Curve& curve, hn::Vec<D> x) {
    std::array<float, width_of<D>> values{};
    hn::StoreU(x, d, values.data());
    for (float& value : values) value = scalar_curve(curve, value);
    return hn::LoadU(d, values.data());
}

/// Calls `use` with the response curve as a vector function, so that a loop dispatches on its type only once.
template <class D, class Use>
HWY_INLINE auto with_curve(D d, const Curve& curve, Use use) {
    using Vec = hn::Vec<D>;
    const auto slope = hn::Set(d, curve.slope);
    const auto raised = hn::Set(d, curve.shift_y);
    const auto shift = hn::Set(d, curve.shift_x);
    const auto half = hn::Set(d, 0.5F);
    if (curve.type == Curve::Type::linear) return use([&](Vec x) HWY_ATTR { return slope * (x - shift) + raised; });
    if (curve.type == Curve::Type::polynomial && curve.power == 2)
        return use([&](Vec x) HWY_ATTR { return slope * ((x - shift) * (x - shift)) + raised; });
    if (has_whole_power(curve)) {
        const auto power = static_cast<unsigned>(curve.power);
        return use([&](Vec x) HWY_ATTR { return slope * whole_power(d, x - shift, power) + raised; });
    }
    if (curve.type == Curve::Type::logistic) {
        const auto rate = hn::Set(d, -10 * curve.power);
        return use([&](Vec x) HWY_ATTR {
            return slope / (hn::Set(d, 1) + exponential(d, rate * (x - shift - half))) + raised;
        });
    }
    if (curve.type == Curve::Type::normal) {
        const auto rate = hn::Set(d, -30 * curve.power);
        return use([&](Vec x) HWY_ATTR {
            const auto centred = x - shift - half;
            return slope * exponential(d, rate * centred * centred) + raised;
        });
    }
    return use([&](Vec x) HWY_ATTR { return lane_by_lane(d, curve, x); });
}

/// The same, with all that turns an input into a factor of the score.
template <class D, class Use>
HWY_INLINE auto with_factor(D d, const CompiledConsideration& term, Use use) {
    const auto from = hn::Set(d, term.from);
    const auto span = hn::Set(d, term.span);
    const auto lift = hn::Set(d, term.lift);
    const auto lift_and_one = hn::Set(d, term.lift_and_one);
    return with_curve(d, term.consideration->curve, [&](auto curve) HWY_ATTR {
        return use([&](hn::Vec<D> inputs) HWY_ATTR {
            const auto share = to_unit(d, curve(to_unit(d, (inputs - from) / span)));
            return share * (lift_and_one - lift * share);
        });
    });
}

HWY_FLATTEN float curved_factor_of(const CompiledConsideration& term, float input) {
    const hn::CappedTag<float, 1> d;
    if (std::isnan(input)) return 0;
    return with_factor(d, term, [&](auto factor) HWY_ATTR { return hn::GetLane(factor(hn::Set(d, input))); });
}

HWY_INLINE LaneMask lanes_with_nan(const float* inputs) {
    const Eight<float> d;
    auto sum = hn::LoadU(d, inputs);  // NaN if any input is. That is too rare to test for in each vector.
#pragma GCC unroll 8
    for (int first = width_of<Eight<float>>; first < lane_count; first += width_of<Eight<float>>)
        sum = sum + hn::LoadU(d, inputs + first);
    if (HWY_LIKELY(hn::AllFalse(d, hn::IsNaN(sum)))) return 0;
    return lanes_where(d, [&](int first) HWY_ATTR { return hn::IsNaN(hn::LoadU(d, inputs + first)); });
}

/// It scores all 64 lanes, wanted or not, which is cheaper than branching to skip some.
HWY_FLATTEN Weighed weigh_columns(std::span<const CompiledConsideration> terms, const Columns& columns, LaneMask lanes,
                                  float base, float floor, FloatColumn& scores) {
    const Eight<float> d;
    constexpr int width = width_of<Eight<float>>;
    constexpr int vectors = lane_count / width;
    hn::Vec<decltype(d)> products[vectors];  // NOLINT(*-c-arrays): a template argument would lose the alignment.
#pragma GCC unroll 8
    for (auto& product : products) product = hn::Set(d, base);
    LaneMask not_numbers = 0;
    for (const CompiledConsideration& term : terms) {
        const float* inputs = columns[raw(term.source) - raw(CompiledConsideration::Source::distance)] + term.offset;
        if (term.source == CompiledConsideration::Source::stat) not_numbers |= lanes_with_nan(inputs);
        const auto from = hn::Set(d, term.from);
        const auto span = hn::Set(d, -term.span);
        const auto lift = hn::Set(d, term.lift);
        const auto lift_and_one = hn::Set(d, term.lift_and_one);
        const auto multiply = [&](auto curve) HWY_ATTR {
#pragma GCC unroll 8
            for (int at = 0; at < vectors; ++at) {
                const auto along = (from - hn::LoadU(d, inputs + at * width)) / span;
                const auto share = curve(hn::Min(hn::Max(along, hn::Zero(d)), hn::Set(d, 1)));
                products[at] = products[at] * (share * (lift_and_one - lift * share));
            }
        };
        if (term.shape == CompiledConsideration::Shape::squared) {
            multiply([](auto x) HWY_ATTR { return x * x; });
        } else {
            multiply([](auto x) HWY_ATTR { return x; });
        }
    }
    const auto minimum = hn::Set(d, min_live_score(floor));
    const LaneMask alive = lanes_where(d, [&](int first) HWY_ATTR {
        hn::Store(products[first / width], d, &scores[first]);
        return products[first / width] >= minimum;
    });
    return {alive & lanes & ~not_numbers, (lanes & not_numbers) != 0};
}

HWY_FLATTEN Weighed weigh(const CompiledConsideration& term, const float* inputs, LaneMask lanes, float floor,
                          FloatColumn& scores) {
    const Eight<float> d;
    constexpr unsigned width = width_of<Eight<float>>;
    const auto minimum = hn::Set(d, min_live_score(floor));
    float* products = scores.data();
    LaneMask alive = 0;
    with_factor(d, term, [&](auto factor) HWY_ATTR {
        constexpr LaneMask block_starts = ~LaneMask{0} / first_lanes(width);
        LaneMask blocks = lanes;
        for (unsigned shift = 1; shift < width; shift *= 2) blocks |= blocks >> shift;
        for_each_lane(blocks & block_starts, [&](int first) HWY_ATTR {
            const auto score = hn::Load(d, products + first) * factor(hn::LoadU(d, inputs + first));
            hn::Store(score, d, products + first);
            alive |= bits_of(d, score >= minimum) << first;
        });
    });
    const LaneMask not_numbers = lanes_with_nan(inputs);
    return {alive & lanes & ~not_numbers, (lanes & not_numbers) != 0};
}

/// The curve of each lane of a layer, from `first`.
HWY_INLINE auto curves_of(const CompiledBehavior::Layer& layer, size_t first, hn::Vec<Eight<float>> along) {
    const Eight<float> d;
    const Eight<int32_t> di;
    const auto row = [&](const CompiledBehavior::Row& values) HWY_ATTR { return hn::Load(d, &values[first]); };
    const auto power = hn::Load(di, &layer.power[first]);
    const auto x = along - row(layer.shift_x);
    const auto has_bit = [&](int32_t bit) HWY_ATTR { return hn::RebindMask(d, hn::TestBit(power, hn::Set(di, bit))); };
    auto product = hn::IfThenElse(has_bit(1), x, hn::Set(d, 1));
    auto base = x;
    for (int32_t bit = 2; bit <= layer.max_power; bit *= 2) {
        base = base * base;
        product = hn::IfThenElse(has_bit(bit), product * base, product);
    }
    auto y = row(layer.slope) * product;
    if (layer.has_logistic) {
        const auto logistic =
            row(layer.slope) / (hn::Set(d, 1) + exponential(d, row(layer.rate) * (x - hn::Set(d, 0.5F))));
        y = hn::IfThenElse(hn::RebindMask(d, power < hn::Zero(di)), logistic, y);
    }
    return y + row(layer.shift_y);
}

HWY_FLATTEN bool weigh_layers(const CompiledBehavior& compiled, const float* inputs, CompiledBehavior::Row& products) {
    const Eight<float> d;
    auto sum = hn::Zero(d);  // NaN if any input is.
    for (size_t first = 0; first < CompiledBehavior::width; first += width_of<Eight<float>>) {
        const auto row = [&](const CompiledBehavior::Row& values) HWY_ATTR { return hn::Load(d, &values[first]); };
        auto product = row(compiled.weights);
        const float* next = inputs + first;
        for (const CompiledBehavior::Layer& layer : compiled.layers) {
            const auto input = hn::LoadU(d, std::exchange(next, next + CompiledBehavior::width));
            sum = sum + input;
            const auto share =
                to_unit(d, curves_of(layer, first, to_unit(d, (input - row(layer.from)) / row(layer.span))));
            product = product * (share * (row(layer.lift_and_one) - row(layer.lift) * share));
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

void distances_from(const SightingPage& page, Vec2 position, FloatColumn& distances) {
    const Eight<float> d;
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<Eight<float>>) {
        const auto dx = hn::Load(d, &page.x[first]) - hn::Set(d, position.x);
        const auto dy = hn::Load(d, &page.y[first]) - hn::Set(d, position.y);
        hn::Store(hn::Sqrt(dx * dx + dy * dy), d, &distances[first]);
    }
}

void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages) {
    const Eight<float> d;
    const Eight<uint32_t> stamps;
#pragma GCC unroll 8
    for (int first = 0; first < lane_count; first += width_of<Eight<float>>) {
        const auto ticks = hn::Set(stamps, stamp_of(now)) - hn::Load(stamps, &page.seen_at[first]);
        const auto whole = hn::ConvertTo(d, hn::BitCast(Eight<int32_t>(), ticks));
        hn::Store(whole / hn::Set(d, static_cast<float>(tick_rate)), d, &ages[first]);
    }
}

LaneMask compare(Op op, const float* left, const float* right) {
    const Eight<float> d;
    const auto below = [&](const float* a, const float* b) HWY_ATTR {
        return lanes_where(d, [&](int first) HWY_ATTR { return hn::LoadU(d, a + first) < hn::LoadU(d, b + first); });
    };
    LaneMask lanes = 0;
    if (op == Op::less || op == Op::less_equal || op == Op::not_equal) lanes |= below(left, right);
    if (op == Op::greater || op == Op::greater_equal || op == Op::not_equal) lanes |= below(right, left);
    if (op == Op::equal || op == Op::less_equal || op == Op::greater_equal)
        lanes |= lanes_where(
            d, [&](int first) HWY_ATTR { return hn::LoadU(d, left + first) == hn::LoadU(d, right + first); });
    return lanes;
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(curved_factor_of);
HWY_EXPORT(weigh_columns);
HWY_EXPORT(weigh);
HWY_EXPORT(weigh_layers);
HWY_EXPORT(best_lanes);
HWY_EXPORT(distances_from);
HWY_EXPORT(ages_in_seconds);
HWY_EXPORT(compare);

float curved_factor_of(const CompiledConsideration& term, float input) {
    return HEARSAY_DISPATCH(curved_factor_of)(term, input);
}

Weighed weigh_columns(std::span<const CompiledConsideration> terms, const Columns& columns, LaneMask lanes, float base,
                      float floor, FloatColumn& scores) {
    return HEARSAY_DISPATCH(weigh_columns)(terms, columns, lanes, base, floor, scores);
}

Weighed weigh(const CompiledConsideration& term, const float* inputs, LaneMask lanes, float floor,
              FloatColumn& scores) {
    return HEARSAY_DISPATCH(weigh)(term, inputs, lanes, floor, scores);
}

bool weigh_layers(const CompiledBehavior& compiled, const float* inputs, CompiledBehavior::Row& products) {
    return HEARSAY_DISPATCH(weigh_layers)(compiled, inputs, products);
}

LaneMask best_lanes(const FloatColumn& scores, LaneMask lanes) { return HEARSAY_DISPATCH(best_lanes)(scores, lanes); }

void distances_from(const SightingPage& page, Vec2 position, FloatColumn& distances) {
    HEARSAY_DISPATCH(distances_from)(page, position, distances);
}

void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages) {
    HEARSAY_DISPATCH(ages_in_seconds)(page, now, tick_rate, ages);
}

LaneMask compare(Op op, const float* left, const float* right) { return HEARSAY_DISPATCH(compare)(op, left, right); }

}  // namespace hearsay
#endif
