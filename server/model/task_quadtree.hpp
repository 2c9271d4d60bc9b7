#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/ids.hpp"
#include "core/math/position.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// A smart object or an item with a task that could be reserved now.
struct TaskOffer {
    EntityId subject = invalid_entity;
    Position position;
};

/// A quadtree of task offers with subtree counts, so that a random offer and the nearest both take logarithmic time.
/// Results depend only on its contents and not on insertion order, so it need not be saved.
class TaskQuadtree {
public:
    /// A square of the map, with the number of offers in it.
    struct Branch {
        const TaskQuadtree* tree = nullptr;
        uint32_t node = 0, count = 0;
    };

    /// A search for the nearest offer, which may go on through several trees.
    struct Search {
        Position from;
        float bound_squared = 0;          ///< Shrinks as offers are found.
        const TaskOffer* best = nullptr;  ///< The lower id, among equals.
        int refusals_left = 0;            ///< It stops when `accept` has refused this many.
        uint32_t work = 0;                ///< Squares and offers looked at.
        DistanceMetric metric;
    };
    using Accept = std::function<bool(const TaskOffer&)>;

    explicit TaskQuadtree(Vec2 map_size_m, Vec2 map_corner = {});

    /// Adding what is there, or erasing what is not, does nothing.
    void insert(const TaskOffer& offer);
    void erase(const TaskOffer& offer);

    uint32_t size() const { return nodes_.front().count; }

    /// Appends a few branches that between them hold every offer within reach, and some beyond it.
    void cover(Vec2 centre, float reach_m, std::vector<Branch>& branches) const;

    /// `rank` is below the branch's count.
    const TaskOffer& at(const Branch& branch, uint32_t rank) const;

    void find_nearest(Search& search, const Accept& accept) const;

private:
    static constexpr uint32_t no_leaf = 0xffffffff;
    static constexpr float leaf_side_m = 4;

    struct Node {
        uint32_t count = 0;
        uint32_t leaf = no_leaf;
        std::array<uint32_t, 4> children{};  ///< 0 where there is none.
    };

    struct Square {
        Vec2 low;
        float side_m = 0;

        size_t quarter_of(Vec2 position) const;
        Square quarter(size_t index) const;
        float distance_squared_to(Vec2 position) const;
    };

    /// Descends to the position's leaf, creating nodes as needed, and adds `change` to each count.
    std::vector<TaskOffer>& descend(Vec2 position, int change);
    void cover(uint32_t node, Square square, Vec2 centre, float reach_m, std::vector<Branch>& branches) const;
    void find_nearest(uint32_t node, Square square, Search& search, const Accept& accept) const;

    Square whole_;
    std::vector<Node> nodes_ = {Node{}};
    std::vector<std::vector<TaskOffer>> leaves_;  ///< Each by rising id.
};

}  // namespace hearsay
