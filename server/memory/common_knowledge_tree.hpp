#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "core/math/exact_math.hpp"
#include "core/simd/float4.hpp"
#include "core/simd/lane_mask.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// A quadtree of commonly known entities. Each node has a bounding box, and the range of each of its items' numeric
/// attributes, so a search can skip a region in which none can pass. Its shape depends on the order of past changes,
/// so a caller's result must not depend on the order of visits.
class CommonKnowledgeTree {
public:
    struct Item {
        Position position;
        EntityId id = invalid_entity;
        KindId kind{};
        uint32_t index = 0;  ///< Among its kind's entries.
    };

    struct Range {
        double low = infinity, high = -infinity;
    };

    struct alignas(64) Node {
        Float4 low_x{}, low_y{}, high_x{}, high_y{};  ///< The box of each child's items.
        /// For each child, the first node at or below it that has items or a fork.
        std::array<uint32_t, 4> below{};
        uint32_t children = 0;  ///< The first of four, or 0 for a leaf.
        uint32_t shortcut = 0;  ///< What its parent has in `below`.
        std::vector<Item> items;
        Aabb2 box = no_box;
        bool is_stale = false;

        /// Infinite for a child with no items.
        Float4 squared_distances(Vec2 from) const {
            const Float4 dx = max(max(low_x - from.x, from.x - high_x), Float4{});
            const Float4 dy = max(max(low_y - from.y, from.y - high_y), Float4{});
            return dx * dx + dy * dy;
        }
    };

    /// Widens each attribute's range to hold the item's value.
    using AddAttributes = std::function<void(const Item&, std::span<Range>)>;

    void insert(const Item& item);
    void erase(const Item& item);

    /// Brings the changed nodes up to date. Call it before searching.
    void refresh(size_t attributes, const AddAttributes& add_attributes);

    uint32_t root() const { return nodes_[0].shortcut; }
    const Node& node(uint32_t at) const { return nodes_[at]; }
    const Range* ranges(uint32_t at) const { return ranges_.data() + at * attributes_; }

    /// Calls `visit(item)` for each within `reach_m`, which must be finite.
    template <class Visit>
    void for_each_near(Vec2 centre, float reach_m, Visit&& visit) const {
        std::array<uint32_t, 3 * max_depth + 1> pending;  // NOLINT(*-member-init): written before it is read.
        pending[0] = root();
        for (size_t count = 1; count > 0;) {
            const Node& here = nodes_[pending[--count]];
            if (here.children != 0)
                for_each_lane(bits_of(here.squared_distances(centre) <= square(reach_m)),
                              [&](int child) { pending[count++] = here.below[child]; });
            for (const Item& item : here.items)
                if (distance_squared(item.position.flat(), centre) <= square(reach_m)) visit(item);
        }
    }

private:
    static constexpr Aabb2 no_box{{infinity, infinity}, {-infinity, -infinity}};
    static constexpr int max_depth = 20;

    /// A node, and the square that it divides.
    struct Cell {
        uint32_t at = 0;
        int depth = 0;
        Vec2 centre;
    };

    Cell child_of(const Cell& cell, Vec2 position) const;
    Cell mark_path_to(Vec2 position);
    void split(const Cell& cell);
    void refresh_node(uint32_t at, const AddAttributes& add_attributes);

    std::vector<Node> nodes_{1};
    std::vector<uint32_t> unused_;  ///< The first nodes of groups of four.
    std::vector<Range> ranges_;
    size_t attributes_ = 0;
};

}  // namespace hearsay
