// TriangleBvh: building, from the top down by the surface area heuristic (SAH).
#include "space/mesh/triangle_bvh.hpp"

#include <algorithm>

#include "core/math/exact_math.hpp"
#include "core/simd/float4.hpp"

namespace hearsay {
namespace {

struct BvhBox {
    Float4 low = splat(infinity), high = splat(-infinity);

    static BvhBox of(const Triangle& triangle) {
        BvhBox box;
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            const Float4 point{corner.x, corner.y, corner.z, 0};
            box.add({point, point});
        }
        return box;
    }
    void add(const BvhBox& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    float half_area() const {
        const Float4 size = high - low;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
    /// What a split may sort by: the centre on each axis, and the size, which parts a wide floor from what is on it.
    Float4 keys() const { return __builtin_shufflevector(low + high, horizontal_max(high - low), 0, 1, 2, 4); }
    Aabb3 aabb() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
};

struct BvhItem {
    Aabb3 bounds;
    uint32_t triangle = 0;

    BvhBox box() const {
        const auto [low, high] = bounds;
        return {Float4{low.x, low.y, low.z, 0}, Float4{high.x, high.y, high.z, 0}};
    }
};

struct BvhGroup {
    BvhGroup() = default;
    explicit BvhGroup(std::span<BvhItem> members) : items(members) {
        for (const BvhItem& item : items) {
            box.add(item.box());
            const Float4 its_keys = item.box().keys();
            keys.add({its_keys, its_keys});
        }
    }
    bool is_leaf() const { return items.size() <= TriangleBvh::width; }

    std::span<BvhItem> items;
    BvhBox box, keys;
};

struct BvhBin {
    BvhBox box;
    size_t count = 0;

    void add(const BvhBin& other) {
        box.add(other.box);
        count += other.count;
    }
    float cost() const {
        const size_t packets = (count + TriangleBvh::width - 1) / TriangleBvh::width;
        return count == 0 ? infinity : box.half_area() * static_cast<float>(packets);
    }
};

/// Partitions the items at the cheapest boundary between bins. Returns the size of the first part, or 0 if none helps.
size_t partition_by_area(const BvhGroup& group) {
    constexpr int bin_count = 12;
    const Float4 scale = bin_count / max(group.keys.high - group.keys.low, splat(1e-6F));
    const auto bins_of = [&](const BvhBox& box) {
        return truncate(clamp((box.keys() - group.keys.low) * scale, 0, bin_count - 1));
    };
    std::array<std::array<BvhBin, bin_count>, 4> bins;
    for (const BvhItem& item : group.items) {
        const BvhBox box = item.box();
        const Int4 at = bins_of(box);
        for (int key = 0; key < 4; ++key) bins[key][at[key]].add({box, 1});
    }
    float least = infinity;
    int best_key = 0;
    int best_bin = 0;
    for (int key = 0; key < 4; ++key) {
        std::array<BvhBin, bin_count> from = bins[key];
        for (int bin = bin_count - 2; bin > 0; --bin) from[bin].add(from[bin + 1]);
        BvhBin before;
        for (int bin = 1; bin < bin_count; ++bin) {
            before.add(bins[key][bin - 1]);
            if (const float cost = before.cost() + from[bin].cost(); cost < least) {
                least = cost;
                best_key = key;
                best_bin = bin;
            }
        }
    }
    const auto is_before = [&](const BvhItem& item) { return bins_of(item.box())[best_key] < best_bin; };
    return group.items.size() - std::ranges::partition(group.items, is_before).size();
}

class BvhBuilder {
public:
    explicit BvhBuilder(std::vector<TriangleBvh::Node>& nodes) : nodes_(nodes) {}

    uint32_t add_node(const BvhGroup& whole, uint32_t depth) {
        std::array<BvhGroup, TriangleBvh::width> groups{whole};
        size_t count = 1;
        for (; count < groups.size(); ++count) {
            BvhGroup& widest = *std::ranges::max_element(std::span(groups).first(count), {}, [](const BvhGroup& it) {
                return std::pair(!it.is_leaf(), it.box.half_area());
            });
            if (widest.is_leaf()) break;
            // Halving the rest keeps any input within the greatest depth.
            size_t first = depth + 32 < TriangleBvh::max_depth ? partition_by_area(widest) : 0;
            if (first == 0) first = widest.items.size() / 2;
            groups[count] = BvhGroup(widest.items.subspan(first));
            widest = BvhGroup(widest.items.first(first));
        }
        const auto node = static_cast<uint32_t>(nodes_.size());
        nodes_.emplace_back();
        for (size_t lane = 0; lane < groups.size(); ++lane) {
            const BvhGroup& group = groups[lane];
            for (int axis = 0; axis < 3; ++axis) {
                nodes_[node].planes[axis][lane] = group.box.low[axis];
                nodes_[node].planes[axis + 3][lane] = group.box.high[axis];
            }
            if (lane >= count) continue;
            const uint32_t child = group.is_leaf() ? add_leaf(group) : add_node(group, depth + 1);
            nodes_[node].children[lane] = child;
        }
        return node;
    }

    std::vector<TriangleBvh::Packet> packets(std::span<const Triangle> triangles) const {
        std::vector<TriangleBvh::Packet> all(leaves_.size());
        for (size_t leaf = 0; leaf < all.size(); ++leaf) {
            for (size_t lane = 0; lane < TriangleBvh::width; ++lane) {
                const auto [a, b, c] = triangles[leaves_[leaf][std::min(lane, leaves_[leaf].size() - 1)].triangle];
                for (size_t at = 0; const Vec3 corner : {a, b, c}) {
                    all[leaf].corners[0][at][lane] = corner.x;
                    all[leaf].corners[1][at][lane] = corner.y;
                    all[leaf].corners[2][at++][lane] = corner.z;
                }
            }
        }
        return all;
    }

private:
    uint32_t add_leaf(const BvhGroup& group) {
        leaves_.emplace_back(group.items);
        return static_cast<uint32_t>(leaves_.size() - 1) | TriangleBvh::leaf_bit;
    }

    std::vector<TriangleBvh::Node>& nodes_;
    std::vector<std::span<const BvhItem>> leaves_;
};

}  // namespace

Aabb3 Aabb3::of(const Triangle& triangle) { return BvhBox::of(triangle).aabb(); }

Aabb3 Aabb3::of(std::span<const Triangle> triangles) {
    BvhBox all;
    for (const Triangle& triangle : triangles) all.add(BvhBox::of(triangle));
    return all.aabb();
}

TriangleBvh::TriangleBvh(std::vector<Triangle> triangles) : triangles_(std::move(triangles)) {
    std::vector<BvhItem> items(triangles_.size());
    for (uint32_t at = 0; at < items.size(); ++at) items[at] = {Aabb3::of(triangles_[at]), at};
    BvhBuilder builder(nodes_);
    builder.add_node(BvhGroup(items), 0);
    nodes_.shrink_to_fit();
    packets_ = builder.packets(triangles_);
}

bool TriangleBvh::all_in(uint32_t child, const Aabb3& box, const std::function<bool(const Triangle&)>& test) const {
    const auto overlaps = [&](const Aabb3& it) {
        return it.low.x <= box.high.x && it.low.y <= box.high.y && it.low.z <= box.high.z && it.high.x >= box.low.x &&
               it.high.y >= box.low.y && it.high.z >= box.low.z;
    };
    for (size_t lane = 0; lane < width; ++lane) {
        if (child >= leaf_bit) {
            const auto& rows = packets_[child - leaf_bit].corners;
            const auto corner = [&](int at) { return Vec3{rows[0][at][lane], rows[1][at][lane], rows[2][at][lane]}; };
            const Triangle triangle{corner(0), corner(1), corner(2)};
            if (overlaps(Aabb3::of(triangle)) && !test(triangle)) return false;
        } else {
            const auto& rows = nodes_[child].planes;
            const auto corner = [&](int at) { return Vec3{rows[at][lane], rows[at + 1][lane], rows[at + 2][lane]}; };
            if (overlaps({corner(0), corner(3)}) && !all_in(nodes_[child].children[lane], box, test)) return false;
        }
    }
    return true;
}

}  // namespace hearsay
