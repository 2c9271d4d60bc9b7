// TriangleBvh: queries, which test a segment against eight boxes or eight triangles at once.
#include <algorithm>
#include <tuple>

#include "core/math/exact_math.hpp"
#include "core/simd/float4.hpp"
#include "space/mesh/triangle_bvh.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/mesh/triangle_bvh_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/simd/highway_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hearsay::HWY_NAMESPACE {
namespace {

using BvhTag = Eight<float>;
using BvhFloats = hn::Vec<BvhTag>;

/// The fractions of a segment between which it is inside each box. It misses where `enter` is the greater.
struct BvhInterval {
    BvhFloats enter, leave;
};

class BvhSegment {
public:
    HWY_INLINE BvhSegment(Float4 from, Float4 to) : from_(from), way_(to - from) {
        const Float4 size = abs(way_);
        // Boxes grow by more than the triangle test's rounding error.
        const Float4 slack = 0.002F + horizontal_max(abs(from) + size) * 0x1p-21F;
        pace_ = -1 / (size < 1e-20F ? splat(1e-20F) : way_);
        const Int4 is_falling = pace_ > 0;
        const Float4 onward = is_falling ? -slack : slack;
        ahead_ = from + onward;
        behind_ = from - onward;
        for (int axis = 0; axis < 3; ++axis) {
            near_[axis] = axis + (is_falling[axis] & 3);
            far_[axis] = 2 * axis + 3 - near_[axis];
        }
        w_ = size[0] >= size[1] ? 0 : 1;
        if (size[2] > size[w_]) w_ = 2;
        u_ = w_ == 2 ? 0 : w_ + 1;
        v_ = 3 - u_ - w_;
        shear_ = way_ * pace_[w_];
        is_valid_ = size[w_] >= 1e-20F && hearsay::all_of(abs(from) + size < 1e15F);
    }

    /// Whether it has a length, and its arithmetic cannot overflow.
    bool is_valid() const { return is_valid_; }

    HWY_INLINE BvhInterval inside(const TriangleBvh::Node& node, int first, float limit) const {
        const auto on = [&](int axis) HWY_ATTR {
            return between(axis, hn::Load(d, &node.planes[near_[axis]][first]),
                           hn::Load(d, &node.planes[far_[axis]][first]));
        };
        return common(on(0), on(1), on(2), limit);
    }

    /// The fraction at which it hits each triangle, as `shares`. Returns the lanes that are hit.
    HWY_INLINE LaneMask hits(const TriangleBvh::Packet& packet, int first, BvhFloats& shares) const {
        const auto corner = [&](int axis, int at) HWY_ATTR { return hn::Load(d, &packet.corners[axis][at][first]); };
        const auto offset = [&](int axis, int at) HWY_ATTR { return hn::Set(d, from_[axis]) - corner(axis, at); };
        // The watertight test of Woop, Benthin and Wald. Corners are projected along the segment, each to the same
        // point in every triangle that has it, and rounding cannot give an edge's cross product the wrong sign.
        const auto seen = [&](int axis, int at)
                              HWY_ATTR { return offset(axis, at) + hn::Set(d, shear_[axis]) * offset(w_, at); };
        const auto side = [&](int a, int b) HWY_ATTR { return seen(u_, a) * seen(v_, b) - seen(v_, a) * seen(u_, b); };
        const BvhFloats ab = side(0, 1);
        const BvhFloats bc = side(1, 2);
        const BvhFloats ca = side(2, 0);
        const BvhFloats zero = hn::Zero(d);
        LaneMask lanes = bits_of(d, hn::Or(hn::Min(hn::Min(ab, bc), ca) >= zero, hn::Max(hn::Max(ab, bc), ca) <= zero));
        if (lanes == 0) return 0;

        const auto edge = [&](int axis, int at) HWY_ATTR { return corner(axis, at) - corner(axis, 0); };
        const BvhFloats x = edge(1, 1) * edge(2, 2) - edge(2, 1) * edge(1, 2);
        const BvhFloats y = edge(2, 1) * edge(0, 2) - edge(0, 1) * edge(2, 2);
        const BvhFloats z = edge(0, 1) * edge(1, 2) - edge(1, 1) * edge(0, 2);
        const BvhFloats closing = x * hn::Set(d, way_[0]) + y * hn::Set(d, way_[1]) + z * hn::Set(d, way_[2]);
        shares = hn::Neg(x * offset(0, 0) + y * offset(1, 0) + z * offset(2, 0)) / closing;
        lanes &= bits_of(d, hn::And(shares >= zero, shares <= hn::Set(d, 1)));
        if (lanes == 0) return 0;

        // A grazing hit is imprecise. Keeping it within the triangle's own box means that no node's box can hide it.
        const auto on = [&](int axis) HWY_ATTR {
            const BvhFloats low = hn::Min(hn::Min(corner(axis, 0), corner(axis, 1)), corner(axis, 2));
            const BvhFloats high = hn::Max(hn::Max(corner(axis, 0), corner(axis, 1)), corner(axis, 2));
            return near_[axis] == axis ? between(axis, low, high) : between(axis, high, low);
        };
        const BvhInterval own = common(on(0), on(1), on(2), 1);
        shares = hn::Min(hn::Max(shares, own.enter), own.leave);
        return lanes & bits_of(d, own.enter <= own.leave);
    }

    static constexpr BvhTag d{};

private:
    HWY_INLINE BvhInterval between(int axis, BvhFloats near, BvhFloats far) const {
        const BvhFloats pace = hn::Set(d, pace_[axis]);
        return {(hn::Set(d, ahead_[axis]) - near) * pace, (hn::Set(d, behind_[axis]) - far) * pace};
    }
    static HWY_INLINE BvhInterval common(const BvhInterval& x, const BvhInterval& y, const BvhInterval& z,
                                         float limit) {
        return {hn::Max(hn::Max(x.enter, y.enter), hn::Max(z.enter, hn::Zero(d))),
                hn::Min(hn::Min(x.leave, y.leave), hn::Min(z.leave, hn::Set(d, limit)))};
    }

    Float4 from_, way_;
    Float4 pace_{};  ///< -1 / way.
    Float4 ahead_{}, behind_{}, shear_{};
    std::array<int, 3> near_{}, far_{};  ///< Indices of a node's planes.
    int u_ = 0, v_ = 0, w_ = 0;          ///< Axes. The segment is longest on w.
    bool is_valid_ = false;
};

constexpr size_t bvh_stack_size = size_t{TriangleBvh::max_depth} * TriangleBvh::width;
constexpr int bvh_width = TriangleBvh::width;

}  // namespace

HWY_FLATTEN bool bvh_any_hit(const TriangleBvh::Node* nodes, const TriangleBvh::Packet* packets, Float4 from,
                             Float4 to) {
    constexpr BvhTag d;
    const BvhSegment segment(from, to);
    if (!segment.is_valid()) return false;
    std::array<uint32_t, bvh_stack_size> waiting;  // NOLINT(*-member-init)
    size_t count = 0;
    for (uint32_t at = 0;; at = waiting[--count]) {
        for (int first = 0; first < bvh_width; first += width_of<BvhTag>) {
            if (at < TriangleBvh::leaf_bit) [[likely]] {
                const BvhInterval inside = segment.inside(nodes[at], first, 1);
                for (LaneMask lanes = bits_of(d, inside.enter <= inside.leave); lanes != 0; lanes &= lanes - 1)
                    waiting[count++] = nodes[at].children[first + std::countr_zero(lanes)];
            } else if (BvhFloats shares = hn::Zero(d);
                       segment.hits(packets[at - TriangleBvh::leaf_bit], first, shares) != 0) {
                return true;
            }
        }
        if (count == 0) return false;
    }
}

/// Over 1 if there is none.
HWY_FLATTEN float bvh_closest_hit(const TriangleBvh::Node* nodes, const TriangleBvh::Packet* packets, Float4 from,
                                  Float4 to) {
    struct Waiting {
        uint32_t child;
        float enter;
    };
    constexpr BvhTag d;
    const BvhSegment segment(from, to);
    float closest = infinity;
    if (!segment.is_valid()) return closest;
    std::array<Waiting, bvh_stack_size> waiting;      // NOLINT(*-member-init)
    alignas(TriangleBvh::Node) TriangleBvh::Row row;  // NOLINT(*-member-init)
    size_t count = 0;
    for (uint32_t at = 0;; at = waiting[--count].child) {
        const size_t older = count;
        for (int first = 0; first < bvh_width; first += width_of<BvhTag>) {
            if (at >= TriangleBvh::leaf_bit) {
                BvhFloats shares = hn::Zero(d);
                LaneMask lanes = segment.hits(packets[at - TriangleBvh::leaf_bit], first, shares);
                hn::Store(shares, d, row.data());
                for (; lanes != 0; lanes &= lanes - 1) closest = std::min(closest, row[std::countr_zero(lanes)]);
                continue;
            }
            const BvhInterval inside = segment.inside(nodes[at], first, 1);
            hn::Store(inside.enter, d, row.data());
            for (LaneMask lanes = bits_of(d, inside.enter <= inside.leave); lanes != 0; lanes &= lanes - 1) {
                // An insertion sort puts the nearest child on top.
                const int lane = std::countr_zero(lanes);
                size_t place = count++;
                for (; place > older && waiting[place - 1].enter < row[lane]; --place)
                    waiting[place] = waiting[place - 1];
                waiting[place] = {nodes[at].children[first + lane], row[lane]};
            }
        }
        while (count > 0 && waiting[count - 1].enter > closest) --count;
        if (count == 0) return closest + 0.F;  // Never -0.
    }
}

}  // namespace hearsay::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearsay {

HWY_EXPORT(bvh_any_hit);
HWY_EXPORT(bvh_closest_hit);

bool TriangleBvh::is_clear(Vec3 a, Vec3 b) const {
    Float4 from{a.x, a.y, a.z, 0};
    Float4 to{b.x, b.y, b.z, 0};
    if (std::tie(b.x, b.y, b.z) < std::tie(a.x, a.y, a.z)) std::swap(from, to);
    return !HEARSAY_DISPATCH(bvh_any_hit)(nodes_.data(), packets_.data(), from, to);
}

std::optional<float> TriangleBvh::first_hit(Vec3 from, Vec3 to) const {
    const float share = HEARSAY_DISPATCH(bvh_closest_hit)(
        nodes_.data(), packets_.data(), Float4{from.x, from.y, from.z, 0}, Float4{to.x, to.y, to.z, 0});
    return share <= 1 ? std::optional(share) : std::nullopt;
}

}  // namespace hearsay
#endif
