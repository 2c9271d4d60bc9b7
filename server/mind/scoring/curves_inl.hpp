// The response curves, for vectors of any width. It is compiled once for each instruction set, so its guard toggles.
#if defined(HEARSAY_MIND_CURVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HEARSAY_MIND_CURVES_INL
#undef HEARSAY_MIND_CURVES_INL
#else
#define HEARSAY_MIND_CURVES_INL
#endif

#include <algorithm>
#include <numbers>

#include "core/simd/float4.hpp"
#include "core/simd/highway_inl.hpp"
#include "mind/scoring/term_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Clamps to [0, `high`], with NaN as 0. Min and Max alone treat NaN differently from one instruction set to the next.
template <class D>
HWY_INLINE hn::Vec<D> clamped(D d, hn::Vec<D> x, float high = 1) {
    return hn::Min(hn::IfThenElseZero(x > hn::Zero(d), x), hn::Set(d, high));
}

template <int width>
struct FloatVector {
    // NOLINTNEXTLINE(modernize-use-using): GCC ignores this attribute on a dependent alias.
    typedef float Type __attribute__((vector_size(width * sizeof(float))));
};

/// e^x, saturating beyond 2^±100.
template <class D>
HWY_INLINE hn::Vec<D> exponential(D d, hn::Vec<D> x) {
    typename FloatVector<width_of<D>>::Type values{};
    const auto halvings = x * hn::Set(d, std::numbers::log2e_v<float>);
    hn::StoreU(hn::Min(hn::Max(halvings, hn::Set(d, -100)), hn::Set(d, 100)), d, reinterpret_cast<float*>(&values));
    fast_exp2_in_place(values);
    return hn::LoadU(d, reinterpret_cast<const float*>(&values));
}

template <class D>
HWY_INLINE hn::Vec<D> whole_power(D d, hn::Vec<D> base, unsigned power) {
    auto product = hn::Set(d, 1);
    for (; power > 0; power /= 2, base = base * base)
        if (power % 2 == 1) product = product * base;
    return product;
}

inline float through_points(const std::vector<Vec2>& points, float x) {
    const auto right = std::ranges::upper_bound(points, x, {}, &Vec2::x);
    if (right == points.begin()) return right->y;
    const Vec2 left = *(right - 1);
    if (right == points.end()) return left.y;
    return left.y + (right->y - left.y) * (x - left.x) / (right->x - left.x);
}

/// The curves with no vector form.
inline float scalar_curve(const Curve& curve, float x) {
    const float shifted = x - curve.shift_x;
    switch (curve.type) {
        case Curve::Type::points:
            return through_points(curve.points, x);
        case Curve::Type::sine:
            return 0.5F * curve.slope * exact::sin_degrees(360 * shifted) + 0.5F + curve.shift_y;
        case Curve::Type::logit: {
            const float inside = std::clamp(shifted, 0.F, 1.F);
            const float odds = inside == 1 ? infinity : inside / (1 - inside);
            return (curve.slope == 0 ? 0 : curve.slope * exact::log(odds) / 5) + 0.5F + curve.shift_y;
        }
        default:
            return curve.slope * exact::pow(shifted, curve.power) + curve.shift_y;
    }
}

template <class D>
HWY_NOINLINE hn::Vec<D> lane_by_lane(D d, const Curve& curve, hn::Vec<D> x) {
    std::array<float, width_of<D>> values{};
    hn::StoreU(x, d, values.data());
    float last_input = not_a_number;
    float last_output = 0;
    for (float& value : values) {
        if (std::exchange(last_input, value) != value) last_output = scalar_curve(curve, value);
        value = last_output;
    }
    return hn::LoadU(d, values.data());
}

/// The numbers of one Term, in every lane.
template <class D>
struct OneTerm {
    using Tag = D;
    const Term& term;

    HWY_INLINE hn::Vec<D> operator()(float number) const { return hn::Set(D(), number); }
};

/// The numbers of a different term in each lane.
template <class D>
struct TermPerLane {
    using Tag = D;
    const TermBatch::Pass& term;
    size_t first;

    HWY_INLINE hn::Vec<D> operator()(const TermBatch::Row& numbers) const { return hn::Load(D(), &numbers[first]); }
};

/// Calls `use` with a function from inputs to factors: the range, then `share_of`, then the compensation. NaN gives
/// any factor.
template <class Numbers, class Use, class ShareOf, class D = typename Numbers::Tag>
HWY_INLINE auto with_curve(Numbers numbers, Use use, ShareOf share_of) {
    const D d;
    const auto from = numbers(numbers.term.from), scale = numbers(numbers.term.scale);
    const auto lift = numbers(numbers.term.lift), lift_and_one = numbers(numbers.term.lift_and_one);
    return use([&](hn::Vec<D> inputs) HWY_ATTR {
        const auto share = share_of(hn::Min(hn::Max((inputs - from) * scale, hn::Zero(d)), hn::Set(d, 1)));
        return share * (lift_and_one - lift * share);
    });
}

/// `with_factor`, for the first two shapes.
template <class Numbers, class Use, class Vec = hn::Vec<typename Numbers::Tag>>
HWY_INLINE auto with_bare_factor(Numbers numbers, Use use) {
    if (numbers.term.shape == Term::Shape::straight) return with_curve(numbers, use, [](Vec x) HWY_ATTR { return x; });
    return with_curve(numbers, use, [](Vec x) HWY_ATTR { return x * x; });
}

/// Calls `use` with the term's function from inputs to factors, so that a loop branches on its shape only once.
template <class Numbers, class Use, class D = typename Numbers::Tag>
HWY_INLINE auto with_factor(Numbers numbers, Use use) {
    using Vec = hn::Vec<D>;
    using Shape = Term::Shape;
    const D d;
    const auto& term = numbers.term;
    if (term.shape <= Shape::squared) return with_bare_factor(numbers, use);
    if constexpr (std::is_same_v<Numbers, OneTerm<D>>) {
        if (term.shape == Shape::weight) return use([&](Vec inputs) HWY_ATTR { return clamped(d, inputs, 1e9F); });
        if (term.shape == Shape::other)
            return with_curve(numbers, use, [&](Vec x) HWY_ATTR {
                return clamped(d, lane_by_lane(d, term.consideration->curve, x));
            });
    }

    const auto set = [&](float value) HWY_ATTR { return hn::Set(d, value); };
    const Vec slope = numbers(term.slope), shift_x = numbers(term.shift_x), shift_y = numbers(term.shift_y);
    const auto with_shifts = [&](auto height) HWY_ATTR {
        return with_curve(numbers, use, [&](Vec x) HWY_ATTR { return clamped(d, height(x - shift_x) + shift_y); });
    };
    if (term.shape == Shape::whole_power)
        return with_shifts([&](Vec x)
                               HWY_ATTR { return slope * whole_power(d, x, static_cast<unsigned>(term.power)); });
    if (term.shape == Shape::logistic)
        return with_shifts(
            [&](Vec x) HWY_ATTR { return slope / (set(1) + exponential(d, set(-10 * term.power) * (x - set(0.5F)))); });
    if (term.shape == Shape::normal)
        return with_shifts([&](Vec x) HWY_ATTR {
            return slope * exponential(d, set(-30 * term.power) * (x - set(0.5F)) * (x - set(0.5F)));
        });
    return with_shifts([&](Vec x) HWY_ATTR { return slope * x; });
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
