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
#include "mind/scoring/compiled_option.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {

/// Clamps to [0, `high`], with NaN as 0. Min and Max alone treat NaN differently from one instruction set to the next.
template <class D>
HWY_INLINE hn::Vec<D> clamped(D d, hn::Vec<D> x, float high = 1) {
    return hn::Min(hn::IfThenElseZero(x > hn::Zero(d), x), hn::Set(d, high));
}

/// e^x, saturating beyond 2^±100.
template <class D>
HWY_INLINE hn::Vec<D> exponential(D d, hn::Vec<D> x) {
#if HWY_MAX_BYTES > 16
    if constexpr (width_of<D> > 4) {
        const hn::Half<D> half;
        return hn::Combine(d, exponential(half, hn::UpperHalf(half, x)), exponential(half, hn::LowerHalf(half, x)));
    } else
#endif
    {
        Float4 four{};
        hn::StoreU(x, d, reinterpret_cast<float*>(&four));
        four = fast_exp2(clamp(four * std::numbers::log2e_v<float>, -100, 100));
        return hn::LoadU(d, reinterpret_cast<const float*>(&four));
    }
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

/// Calls `use` with a function from inputs to factors: the range, then `share_of`, then the compensation. NaN gives
/// any factor.
template <class D, class Use, class ShareOf>
HWY_INLINE auto with_curve(D d, const Term& term, Use use, ShareOf share_of) {
    const auto from = hn::Set(d, term.from), scale = hn::Set(d, term.scale);
    const auto lift = hn::Set(d, term.lift), lift_and_one = hn::Set(d, term.lift_and_one);
    return use([&](hn::Vec<D> inputs) HWY_ATTR {
        const auto share = share_of(hn::Min(hn::Max((inputs - from) * scale, hn::Zero(d)), hn::Set(d, 1)));
        return share * (lift_and_one - lift * share);
    });
}

/// `with_factor`, for the first two shapes.
template <class D, class Use>
HWY_INLINE auto with_bare_factor(D d, const Term& term, Use use) {
    if (term.shape == Term::Shape::straight) return with_curve(d, term, use, [](hn::Vec<D> x) HWY_ATTR { return x; });
    return with_curve(d, term, use, [](hn::Vec<D> x) HWY_ATTR { return x * x; });
}

/// Calls `use` with the term's function from inputs to factors, so that a loop branches on its shape only once.
template <class D, class Use>
HWY_INLINE auto with_factor(D d, const Term& term, Use use) {
    using Vec = hn::Vec<D>;
    using Shape = Term::Shape;
    if (term.shape <= Shape::squared) return with_bare_factor(d, term, use);
    if (term.shape == Shape::weight) return use([&](Vec inputs) HWY_ATTR { return clamped(d, inputs, 1e9F); });

    const auto set = [&](float value) HWY_ATTR { return hn::Set(d, value); };
    const Vec slope = set(term.slope), shift_x = set(term.shift_x), shift_y = set(term.shift_y);
    const auto with_shifts = [&](auto height) HWY_ATTR {
        return with_curve(d, term, use, [&](Vec x) HWY_ATTR { return clamped(d, height(x - shift_x) + shift_y); });
    };
    switch (term.shape) {
        case Shape::linear:
            return with_shifts([&](Vec x) HWY_ATTR { return slope * x; });
        case Shape::whole_power:
            return with_shifts([&](Vec x)
                                   HWY_ATTR { return slope * whole_power(d, x, static_cast<unsigned>(term.power)); });
        case Shape::logistic:
            return with_shifts([&](Vec x) HWY_ATTR {
                return slope / (set(1) + exponential(d, set(-10 * term.power) * (x - set(0.5F))));
            });
        case Shape::normal:
            return with_shifts([&](Vec x) HWY_ATTR {
                return slope * exponential(d, set(-30 * term.power) * (x - set(0.5F)) * (x - set(0.5F)));
            });
        default:
            return with_curve(d, term, use, [&](Vec x) HWY_ATTR {
                return clamped(d, lane_by_lane(d, term.consideration->curve, x));
            });
    }
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
