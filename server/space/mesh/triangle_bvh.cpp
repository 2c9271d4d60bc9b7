#include "space/mesh/triangle_bvh.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace hearsay {
namespace {

Aabb3 joined(const Aabb3& a, const Aabb3& b) {
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z)}};
}

Vec3 thrice_the_centre(const Triangle& triangle) { return triangle.a + triangle.b + triangle.c; }

struct Ray {
    Ray(Vec3 start, Vec3 end) : from(start), way(end - start), pace{pace_of(way.x), pace_of(way.y), pace_of(way.z)} {}

    static float pace_of(float part) { return std::abs(part) < 1e-20F ? 1e20F : 1 / part; }

    bool enters(const Aabb3& box, float before) const {
        const Vec3 a{(box.low.x - from.x) * pace.x, (box.low.y - from.y) * pace.y, (box.low.z - from.z) * pace.z};
        const Vec3 b{(box.high.x - from.x) * pace.x, (box.high.y - from.y) * pace.y, (box.high.z - from.z) * pace.z};
        return std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), std::max(std::min(a.z, b.z), 0.F)) <=
               std::min(std::min(std::max(a.x, b.x), std::max(a.y, b.y)), std::min(std::max(a.z, b.z), before));
    }

    /// Ray-triangle test: the hit fraction, or a negative number. The ray hits when it passes all three edges on the
    /// same side. Adjacent triangles compute a shared edge from the same numbers, so no ray slips between them.
    float meets(const Triangle& triangle) const {
        const Vec3 a = triangle.a - from;
        const Vec3 b = triangle.b - from;
        const Vec3 c = triangle.c - from;
        const float ab = dot_3d(way, cross_3d(a, b));
        const float bc = dot_3d(way, cross_3d(b, c));
        const float ca = dot_3d(way, cross_3d(c, a));
        if (std::min(std::min(ab, bc), ca) < 0 && std::max(std::max(ab, bc), ca) > 0) return -1;
        const Vec3 normal = triangle.normal();
        const float closing = dot_3d(normal, way);
        return closing == 0 ? -1 : dot_3d(normal, a) / closing;
    }

    Vec3 from, way, pace;
};

}  // namespace

Aabb3 Aabb3::of(const Triangle& triangle) {
    return joined(joined({triangle.a, triangle.a}, {triangle.b, triangle.b}), {triangle.c, triangle.c});
}

Aabb3 Aabb3::of(std::span<const Triangle> triangles) {
    Aabb3 all = of(triangles.front());
    for (const Triangle& triangle : triangles) all = joined(all, of(triangle));
    return all;
}

TriangleBvh::TriangleBvh(std::vector<Triangle> triangles) : triangles_(std::move(triangles)), nodes_(1) {
    std::vector<uint32_t> order(triangles_.size());
    std::iota(order.begin(), order.end(), 0U);
    split(0, order, 0);
    std::vector<Triangle> sorted;
    sorted.reserve(order.size());
    for (const uint32_t index : order) sorted.push_back(triangles_[index]);
    triangles_ = std::move(sorted);
}

void TriangleBvh::split(size_t node, std::span<uint32_t> members, uint32_t first) {
    constexpr size_t leaf_size = 4;
    constexpr Vec3 slack{0.002F, 0.002F, 0.002F};  // Covers a ray's rounding error.
    Aabb3 bounds = Aabb3::of(triangles_[members[0]]);
    Aabb3 centres{thrice_the_centre(triangles_[members[0]]), thrice_the_centre(triangles_[members[0]])};
    for (const uint32_t index : members) {
        const Vec3 centre = thrice_the_centre(triangles_[index]);
        bounds = joined(bounds, Aabb3::of(triangles_[index]));
        centres = joined(centres, {centre, centre});
    }
    nodes_[node] = {{bounds.low - slack, bounds.high + slack}, first, static_cast<uint32_t>(members.size())};
    if (members.size() <= leaf_size) return;

    const Vec3 size = centres.high - centres.low;
    float Vec3::* axis = size.x >= size.y ? &Vec3::x : &Vec3::y;
    if (size.z > size.*axis) axis = &Vec3::z;
    const auto half = static_cast<uint32_t>(members.size() / 2);
    std::ranges::nth_element(members, members.begin() + half, {}, [&](uint32_t index) {
        return std::pair{thrice_the_centre(triangles_[index]).*axis, index};
    });
    const auto halves = static_cast<uint32_t>(nodes_.size());
    nodes_[node].first = halves;
    nodes_[node].count = 0;
    nodes_.resize(halves + 2);
    split(halves, members.first(half), first);
    split(halves + 1, members.subspan(half), first + half);
}

std::optional<float> TriangleBvh::raycast(Vec3 from, Vec3 to, bool any_hit) const {
    const Ray ray(from, to);
    std::optional<float> first;
    std::array<uint32_t, 34> waiting{};  // Median splits keep the tree's depth at most 32.
    for (size_t count = 1; count > 0;) {
        const Node& node = nodes_[waiting[--count]];
        if (!ray.enters(node.bounds, 1)) continue;
        if (node.count == 0) {
            waiting[count++] = node.first;
            waiting[count++] = node.first + 1;
        }
        for (uint32_t at = node.first; at < node.first + node.count; ++at) {
            const float share = ray.meets(triangles_[at]);
            if (!(share >= 0 && share <= first.value_or(1))) continue;
            if (any_hit) return share;
            first = share;
        }
    }
    return first;
}

bool TriangleBvh::is_clear(Vec3 a, Vec3 b) const {
    if (std::tie(b.x, b.y, b.z) < std::tie(a.x, a.y, a.z)) std::swap(a, b);
    return !raycast(a, b, true);
}

std::optional<float> TriangleBvh::first_hit(Vec3 from, Vec3 to) const { return raycast(from, to, false); }

}  // namespace hearsay
