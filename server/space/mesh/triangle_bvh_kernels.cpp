// TriangleBvh: queries, which test a segment against eight boxes or eight triangles at once.
#include <algorithm>

#include "core/math/exact_math.hpp"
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

/// What the tests of boxes and triangles need of each segment, found for all of them at once.
struct alignas(TriangleBvh::Segments) BvhBatch {
    using Indices = std::array<uint32_t, TriangleBvh::width>;

    /// With `is_symmetric`, a segment and its reverse are made the same.
    HWY_INLINE BvhBatch(const TriangleBvh::Segments& segments, int count, bool is_symmetric) {  // NOLINT(*-member-init)
        for (int first = 0; first < count; first += width_of<BvhTag>) prepare(segments, first, is_symmetric);
    }

    std::array<TriangleBvh::Row, 3> from, way;
    std::array<TriangleBvh::Row, 3> pace;           ///< -1 / way.
    std::array<TriangleBvh::Row, 3> ahead, behind;  ///< The start, moved so that boxes seem a little larger.
    std::array<Indices, 3> near, far;  ///< The offsets in a node of the planes that it meets first and last.
    Indices u, v, w;                   ///< Axes. The segment is longest on w.
    TriangleBvh::Row w_pace;
    LaneMask finite = 0;  ///< Those whose arithmetic cannot overflow.

private:
    HWY_INLINE void prepare(const TriangleBvh::Segments& segments, int first, bool is_symmetric) {
        constexpr BvhTag d;
        constexpr Eight<uint32_t> du;
        const auto load = [&](const TriangleBvh::Row& row) HWY_ATTR { return hn::Load(d, &row[first]); };
        const auto choose = [&](hn::Mask<BvhTag> mask, uint32_t yes, hn::Vec<Eight<uint32_t>> no)
                                HWY_ATTR { return hn::IfThenElse(hn::RebindMask(du, mask), hn::Set(du, yes), no); };
        const auto is_less = [&](int axis, hn::Mask<BvhTag> if_equal) HWY_ATTR {
            const BvhFloats a = load(segments.to[axis]);
            const BvhFloats b = load(segments.from[axis]);
            return hn::Or(a < b, hn::And(a == b, if_equal));
        };
        const auto none = hn::FirstN(d, 0);
        const auto is_reversed = is_symmetric ? is_less(0, is_less(1, is_less(2, none))) : none;
        BvhFloats magnitude = hn::Zero(d);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
            const BvhFloats start = hn::IfThenElse(is_reversed, load(segments.to[axis]), load(segments.from[axis]));
            const BvhFloats end = hn::IfThenElse(is_reversed, load(segments.from[axis]), load(segments.to[axis]));
            hn::Store(start, d, &from[axis][first]);
            hn::Store(end - start, d, &way[axis][first]);
            magnitude = magnitude + (hn::Abs(start) + hn::Abs(end - start));
        }
        finite |= bits_of(d, magnitude < hn::Set(d, 1e15F)) << first;
        // More than the triangle test's rounding error.
        const BvhFloats slack = hn::Set(d, 0.002F) + magnitude * hn::Set(d, 0x1p-21F);
#pragma GCC unroll 3
        for (uint32_t axis = 0; axis < 3; ++axis) {
            const BvhFloats least = hn::Set(d, 1e-20F);
            const BvhFloats part = hn::IfThenElse(hn::Abs(load(way[axis])) < least, least, load(way[axis]));
            const BvhFloats onward = hn::CopySignToAbs(slack, part);
            hn::Store(hn::Set(d, -1) / part, d, &pace[axis][first]);
            hn::Store(load(from[axis]) + onward, d, &ahead[axis][first]);
            hn::Store(load(from[axis]) - onward, d, &behind[axis][first]);
            const uint32_t low = axis * sizeof(TriangleBvh::Row);
            const uint32_t high = (axis + 3) * sizeof(TriangleBvh::Row);
            hn::Store(choose(part < hn::Zero(d), high, hn::Set(du, low)), du, &near[axis][first]);
            hn::Store(choose(part < hn::Zero(d), low, hn::Set(du, high)), du, &far[axis][first]);
        }
        const auto is_y = hn::Abs(load(way[1])) > hn::Abs(load(way[0]));
        const auto is_z = hn::Abs(load(way[2])) > hn::Max(hn::Abs(load(way[0])), hn::Abs(load(way[1])));
        hn::Store(choose(hn::Or(is_y, is_z), 0, hn::Set(du, 1)), du, &u[first]);
        hn::Store(choose(is_z, 1, hn::Set(du, 2)), du, &v[first]);
        hn::Store(choose(is_z, 2, choose(is_y, 1, hn::Zero(du))), du, &w[first]);
        hn::Store(hn::IfThenElse(is_z, load(pace[2]), hn::IfThenElse(is_y, load(pace[1]), load(pace[0]))), d,
                  &w_pace[first]);
    }
};

/// The cross products of a triangle's edges, with its corners seen along a line.
struct BvhSides {
    BvhFloats ab, bc, ca;

    /// The lanes in which the line is inside. Rounding may make a product zero, but cannot give it the wrong sign.
    HWY_INLINE LaneMask agree() const {
        constexpr BvhTag d;
        return bits_of(
            d, hn::Or(hn::Min(hn::Min(ab, bc), ca) >= hn::Zero(d), hn::Max(hn::Max(ab, bc), ca) <= hn::Zero(d)));
    }
};

/// One segment of a batch.
class BvhSegment {
public:
    HWY_INLINE BvhSegment(const BvhBatch& batch, size_t lane) : batch_(batch), lane_(lane) {}

    HWY_INLINE BvhInterval inside(const TriangleBvh::Node& node, int first) const {
        const auto plane = [&](const BvhBatch::Indices& offsets) HWY_ATTR {
            // NOLINTNEXTLINE(*-reinterpret-cast)
            return hn::Load(
                d, reinterpret_cast<const float*>(reinterpret_cast<const char*>(&node) + offsets[lane_]) + first);
        };
        const auto on = [&](int axis)
                            HWY_ATTR { return between(axis, plane(batch_.near[axis]), plane(batch_.far[axis])); };
        return common(on(0), on(1), on(2));
    }

    /// The fraction at which it hits each triangle, as `shares`. Returns the lanes that are hit.
    HWY_INLINE LaneMask hits(const TriangleBvh::Packet& packet, int first, BvhFloats& shares) const {
        const auto corner = [&](size_t axis, int at) HWY_ATTR { return hn::Load(d, &packet.corners[axis][at][first]); };
        const auto offset = [&](size_t axis, int at) HWY_ATTR { return own(batch_.from[axis]) - corner(axis, at); };
        const size_t u = batch_.u[lane_];
        const size_t v = batch_.v[lane_];
        const size_t w = batch_.w[lane_];
        // The watertight test of Woop, Benthin and Wald. Corners are projected along the segment, each to the same
        // point in every triangle that has it.
        const auto seen = [&](size_t axis, int at) HWY_ATTR {
            return offset(axis, at) + own(batch_.way[axis]) * own(batch_.w_pace) * offset(w, at);
        };
        const auto side = [&](int a, int b) HWY_ATTR { return seen(u, a) * seen(v, b) - seen(v, a) * seen(u, b); };
        LaneMask lanes = BvhSides{side(0, 1), side(1, 2), side(2, 0)}.agree();
        if (lanes == 0) return 0;

        const auto edge = [&](int axis, int at) HWY_ATTR { return corner(axis, at) - corner(axis, 0); };
        const BvhFloats x = edge(1, 1) * edge(2, 2) - edge(2, 1) * edge(1, 2);
        const BvhFloats y = edge(2, 1) * edge(0, 2) - edge(0, 1) * edge(2, 2);
        const BvhFloats z = edge(0, 1) * edge(1, 2) - edge(1, 1) * edge(0, 2);
        const BvhFloats closing = x * own(batch_.way[0]) + y * own(batch_.way[1]) + z * own(batch_.way[2]);
        shares = hn::Neg(x * offset(0, 0) + y * offset(1, 0) + z * offset(2, 0)) / closing;
        lanes &= bits_of(d, hn::And(shares >= hn::Zero(d), shares <= hn::Set(d, 1)));
        if (lanes == 0) return 0;

        // A grazing hit is imprecise. Keeping it within the triangle's own box means that no node's box can hide it.
        const auto on = [&](int axis) HWY_ATTR {
            const BvhFloats low = hn::Min(hn::Min(corner(axis, 0), corner(axis, 1)), corner(axis, 2));
            const BvhFloats high = hn::Max(hn::Max(corner(axis, 0), corner(axis, 1)), corner(axis, 2));
            return batch_.pace[axis][lane_] < 0 ? between(axis, low, high) : between(axis, high, low);
        };
        const BvhInterval box = common(on(0), on(1), on(2));
        shares = hn::Min(hn::Max(shares, box.enter), box.leave);
        return lanes & bits_of(d, box.enter <= box.leave);
    }

private:
    static constexpr BvhTag d{};

    HWY_INLINE BvhFloats own(const TriangleBvh::Row& row) const { return hn::Set(d, row[lane_]); }
    HWY_INLINE BvhInterval between(int axis, BvhFloats near, BvhFloats far) const {
        const BvhFloats pace = own(batch_.pace[axis]);
        return {(own(batch_.ahead[axis]) - near) * pace, (own(batch_.behind[axis]) - far) * pace};
    }
    static HWY_INLINE BvhInterval common(const BvhInterval& x, const BvhInterval& y, const BvhInterval& z) {
        return {hn::Max(hn::Max(x.enter, y.enter), hn::Max(z.enter, hn::Zero(d))),
                hn::Min(hn::Min(x.leave, y.leave), hn::Min(z.leave, hn::Set(d, 1)))};
    }

    const BvhBatch& batch_;
    size_t lane_;
};

constexpr size_t bvh_stack_size = size_t{TriangleBvh::max_depth} * TriangleBvh::width;
constexpr int bvh_width = TriangleBvh::width;

/// Kept apart, so that what it needs takes no registers from the loop over nodes.
HWY_NOINLINE HWY_FLATTEN bool bvh_hits_packet(BvhSegment segment, const TriangleBvh::Packet& packet) {
    BvhFloats shares = hn::Zero(BvhTag());
    for (int first = 0; first < bvh_width; first += width_of<BvhTag>)
        if (segment.hits(packet, first, shares) != 0) return true;
    return false;
}

/// Visits the packets under the children that `entered(node, first)` picks, in no order, until one ends the search.
template <class Entered, class Ends>
HWY_INLINE bool bvh_search(const TriangleBvh::Node* nodes, Entered entered, Ends ends) {
    std::array<uint32_t, bvh_stack_size> waiting;  // NOLINT(*-member-init)
    uint32_t* top = waiting.data();
    for (uint32_t at = 0;; at = *--top) {
        while (at < TriangleBvh::leaf_bit) {
            const TriangleBvh::Node& node = nodes[at];
            LaneMask lanes = 0;
            for (int first = 0; first < bvh_width; first += width_of<BvhTag>) lanes |= entered(node, first) << first;
            if (lanes == 0) {
                if (top == waiting.data()) return false;
                at = *--top;
                continue;
            }
            at = node.children[std::countr_zero(lanes)];
            while ((lanes &= lanes - 1) != 0) *top++ = node.children[std::countr_zero(lanes)];
        }
        if (ends(at - TriangleBvh::leaf_bit)) return true;
        if (top == waiting.data()) return false;
    }
}

}  // namespace

HWY_FLATTEN uint32_t bvh_clear_mask(const TriangleBvh::Node* nodes, const TriangleBvh::Packet* packets,
                                    const TriangleBvh::Segments& segments, uint32_t count) {
    const BvhBatch batch(segments, static_cast<int>(count), true);
    uint32_t clear = static_cast<uint32_t>(batch.finite) & ((1U << count) - 1);
    for (uint32_t lanes = clear; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        const BvhSegment segment(batch, lane);
        const auto entered = [&](const TriangleBvh::Node& node, int first) HWY_ATTR {
            const BvhInterval inside = segment.inside(node, first);
            return bits_of(BvhTag(), inside.enter <= inside.leave);
        };
        const auto is_hit = [&](uint32_t packet) HWY_ATTR { return bvh_hits_packet(segment, packets[packet]); };
        if (bvh_search(nodes, entered, is_hit)) clear ^= 1U << lane;
    }
    return clear;
}

/// Minus infinity if there is none.
HWY_FLATTEN float bvh_highest_surface(const TriangleBvh::Node* nodes, const TriangleBvh::Packet* packets, float at_x,
                                      float at_y, float lowest, float highest) {
    constexpr BvhTag d;
    const BvhFloats x = hn::Set(d, at_x);
    const BvhFloats y = hn::Set(d, at_y);
    const BvhFloats low = hn::Set(d, lowest);
    const BvhFloats high = hn::Set(d, highest);
    float found = -infinity;
    const auto entered = [&](const TriangleBvh::Node& node, int first) HWY_ATTR {
        const auto spans = [&](int axis, BvhFloats from, BvhFloats to) HWY_ATTR {
            return hn::And(to >= hn::Load(d, &node.planes[axis][first]),
                           hn::Load(d, &node.planes[axis + 3][first]) >= from);
        };
        return bits_of(d, hn::And(hn::And(spans(0, x, x), spans(1, y, y)), spans(2, low, high)));
    };
    const auto visit = [&](uint32_t packet) HWY_ATTR {
        for (int first = 0; first < bvh_width; first += width_of<BvhTag>) {
            const auto corner = [&](int axis, int at)
                                    HWY_ATTR { return hn::Load(d, &packets[packet].corners[axis][at][first]); };
            const auto side = [&](int a, int b) HWY_ATTR {
                return (x - corner(0, a)) * (y - corner(1, b)) - (y - corner(1, a)) * (x - corner(0, b));
            };
            const BvhSides sides{side(0, 1), side(1, 2), side(2, 0)};
            LaneMask lanes = sides.agree();
            if (lanes == 0) continue;
            const BvhFloats rise = sides.ca * (corner(2, 1) - corner(2, 0)) + sides.ab * (corner(2, 2) - corner(2, 0));
            const BvhFloats z = corner(2, 0) + rise / (sides.ab + sides.bc + sides.ca);
            alignas(TriangleBvh::Node) TriangleBvh::Row row;  // NOLINT(*-member-init)
            hn::Store(z, d, row.data());
            for (lanes &= bits_of(d, hn::And(z >= low, high >= z)); lanes != 0; lanes &= lanes - 1)
                found = std::max(found, row[std::countr_zero(lanes)]);
        }
        return false;
    };
    bvh_search(nodes, entered, visit);
    return found;
}

/// Over 1 if there is none.
HWY_FLATTEN float bvh_closest_hit(const TriangleBvh::Node* nodes, const TriangleBvh::Packet* packets,
                                  const TriangleBvh::Segments& segments) {
    struct Waiting {
        uint32_t child;
        float enter;
    };
    constexpr BvhTag d;
    const BvhBatch batch(segments, 1, false);
    const BvhSegment segment(batch, 0);
    float closest = infinity;
    if ((batch.finite & 1U) == 0) return closest;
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
            const BvhInterval inside = segment.inside(nodes[at], first);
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

HWY_EXPORT(bvh_clear_mask);
HWY_EXPORT(bvh_closest_hit);
HWY_EXPORT(bvh_highest_surface);

std::optional<float> TriangleBvh::highest_surface(Vec2 flat, float low, float high) const {
    const float z = HEARSAY_DISPATCH(bvh_highest_surface)(nodes_.data(), packets_.data(), flat.x, flat.y, low, high);
    return z > -infinity ? std::optional(z) : std::nullopt;
}

uint32_t TriangleBvh::clear_mask(const Segments& segments, uint32_t count) const {
    return HEARSAY_DISPATCH(bvh_clear_mask)(nodes_.data(), packets_.data(), segments, count);
}

bool TriangleBvh::is_clear(Vec3 a, Vec3 b) const {
    Segments segments;
    segments.set(0, a, b);
    return clear_mask(segments, 1) != 0;
}

std::optional<float> TriangleBvh::first_hit(Vec3 from, Vec3 to) const {
    Segments segments;
    segments.set(0, from, to);
    const float share = HEARSAY_DISPATCH(bvh_closest_hit)(nodes_.data(), packets_.data(), segments);
    return share <= 1 ? std::optional(share) : std::nullopt;
}

}  // namespace hearsay
#endif
