#include "space/pathfinding/region_tree.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace hearsay {
namespace {

class UnionFind {
public:
    explicit UnionFind(uint32_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    uint32_t root(uint32_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(uint32_t a, uint32_t b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<uint32_t> parents_;
};

void remove_duplicates(std::vector<TileCoord>& squares) {
    std::ranges::sort(squares, {}, [](TileCoord square) { return std::pair{square.y, square.x}; });
    squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
}

}  // namespace

RegionTree::RegionTree(const BitPlanes& blocked) : clusters_(blocked) {
    uint32_t work = 0;
    for (int width = clusters_.width(), height = clusters_.height(); width > 1 || height > 1;) {
        width = (width + fan - 1) / fan;
        height = (height + fan - 1) / fan;
        levels_.push_back({width, height, std::vector<Node>(static_cast<size_t>(width) * height)});
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x) rebuild(levels_.size(), {x, y}, work);
    }
}

const Boundary& RegionTree::boundary_at(size_t level, TileCoord square) const {
    if (level == 0)
        return square.x < clusters_.width() && square.y < clusters_.height() ? clusters_.at(square).boundary : outside_;
    const auto& [width, height, nodes] = levels_[level - 1];
    return square.x < width && square.y < height ? nodes[square.y * width + square.x].boundary : outside_;
}

/// Replaces an area with the parent's area that holds it. False for an enclosed area, which is a whole region.
bool RegionTree::climb(Area& area) const {
    if (area.level == levels_.size()) return false;
    const Level& level = levels_[area.level];
    const TileCoord parent{area.square.x / fan, area.square.y / fan};
    const Node& node = level.nodes[parent.y * level.width + parent.x];
    const int child = area.square.y % fan * fan + area.square.x % fan;
    const uint32_t index = node.child_starts[child] + area.number;
    if (index >= node.child_starts[child + 1]) return false;
    area = {area.level + 1, parent, node.joined[index]};
    return true;
}

uint64_t RegionTree::region_at(TileCoord tile) const {
    Area area = area_at(tile);
    while (climb(area)) {
    }
    const auto square = static_cast<uint64_t>(area.square.y) << 12U | static_cast<uint64_t>(area.square.x);
    return uint64_t{area.level} << 56U | square << 32U | area.number;
}

bool RegionTree::are_connected(TileCoord a, TileCoord b) const {
    for (Area first = area_at(a), second = area_at(b); first != second;)
        if (!climb(first) || !climb(second)) return false;
    return true;
}

bool RegionTree::rebuild(size_t level, TileCoord square, uint32_t& work) {
    Node& node = levels_[level - 1].nodes[square.y * levels_[level - 1].width + square.x];
    std::array<const Boundary*, size_t{fan} * fan> children{};
    for (int child = 0; child < fan * fan; ++child) {
        children[child] = &boundary_at(level - 1, {square.x * fan + child % fan, square.y * fan + child / fan});
        node.child_starts[child + 1] = node.child_starts[child] + children[child]->area_count;
        work += children[child]->areas.size() + 1;
    }
    const uint32_t total = node.child_starts.back();
    UnionFind sets(total);
    const auto join_across = [&](int child, int side, int neighbour) {
        const std::span<const uint32_t> here = children[child]->along(side);
        const std::span<const uint32_t> there = children[neighbour]->along(side ^ 1);
        for (size_t at = 0; at < here.size(); ++at)
            sets.join(node.child_starts[child] + here[at], node.child_starts[neighbour] + there[at]);
    };
    for (int child = 0; child < fan * fan; ++child) {
        if (child % fan + 1 < fan) join_across(child, east_side, child + 1);
        if (child / fan + 1 < fan) join_across(child, south_side, child + fan);
    }

    constexpr uint32_t unnumbered = std::numeric_limits<uint32_t>::max();
    node.joined.assign(total, unnumbered);
    uint32_t count = 0;
    const auto number_of = [&](uint32_t item) {
        uint32_t& number = node.joined[sets.root(item)];
        if (number == unnumbered) number = count++;
        return number;
    };
    Boundary boundary;
    for (int side = 0; side < 4; ++side) {
        const int edge = side % 2 * (fan - 1);
        for (int along = 0; along < fan; ++along) {
            const int child = side < west_side ? edge * fan + along : along * fan + edge;
            for (const uint32_t area : children[child]->along(side))
                boundary.areas.push_back(number_of(node.child_starts[child] + area));
        }
        boundary.side_starts[side + 1] = boundary.areas.size();
    }
    boundary.area_count = count;
    for (uint32_t item = 0; item < total; ++item) node.joined[item] = number_of(item);
    if (node.boundary == boundary) return false;
    node.boundary = std::move(boundary);
    return true;
}

uint32_t RegionTree::update(std::span<const TileCoord> tiles) {
    constexpr uint32_t cluster_work = 200;
    // A tile at a cluster's edge is also part of the neighbour's entrances.
    std::vector<TileCoord> dirty;
    for (const TileCoord tile : tiles)
        for (const TileCoord step : side_steps)
            if (const TileCoord cluster = ClusterGrid::cluster_of({tile.x + step.x, tile.y + step.y});
                cluster.x < clusters_.width() && cluster.y < clusters_.height())
                dirty.push_back(cluster);
    uint32_t work = 0;
    for (size_t level = 0; level <= levels_.size(); ++level) {
        remove_duplicates(dirty);
        std::vector<TileCoord> parents;
        for (const TileCoord square : dirty) {
            if (level == 0) work += cluster_work;
            if (level == 0 ? clusters_.rebuild(square) : rebuild(level, square, work))
                parents.push_back({square.x / fan, square.y / fan});
        }
        dirty = std::move(parents);
    }
    return work;
}

}  // namespace hearsay
