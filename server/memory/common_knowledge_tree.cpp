#include "memory/common_knowledge_tree.hpp"

#include <algorithm>
#include <utility>

namespace hearsay {
namespace {

Aabb2 joined(const Aabb2& a, const Aabb2& b) {
    return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

}  // namespace

CommonKnowledgeTree::Cell CommonKnowledgeTree::child_of(const Cell& cell, Vec2 position) const {
    constexpr unsigned first_step_m = 1U << 15U;
    const float step_m = static_cast<float>(first_step_m) / static_cast<float>(1U << static_cast<unsigned>(cell.depth));
    const bool right = position.x >= cell.centre.x, down = position.y >= cell.centre.y;
    return {nodes_[cell.at].children + (right ? 1 : 0) + (down ? 2 : 0), cell.depth + 1,
            cell.centre + Vec2{right ? step_m : -step_m, down ? step_m : -step_m}};
}

/// Returns the leaf.
CommonKnowledgeTree::Cell CommonKnowledgeTree::mark_path_to(Vec2 position) {
    for (Cell cell;; cell = child_of(cell, position)) {
        nodes_[cell.at].is_stale = true;
        if (nodes_[cell.at].children == 0) return cell;
    }
}

void CommonKnowledgeTree::insert(const Item& item) {
    constexpr size_t leaf_capacity = 8;
    Cell cell = mark_path_to(item.position.flat());
    for (; nodes_[cell.at].items.size() >= leaf_capacity && cell.depth < max_depth;
         cell = child_of(cell, item.position.flat()))
        split(cell);
    nodes_[cell.at].items.push_back(item);
}

void CommonKnowledgeTree::split(const Cell& cell) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<uint32_t>(nodes_.size()));
        nodes_.resize(nodes_.size() + 4);
    }
    nodes_[cell.at].children = unused_.back();
    for (Node& child : std::span(nodes_).subspan(unused_.back(), 4)) child.is_stale = true;
    unused_.pop_back();
    for (const Item& item : std::exchange(nodes_[cell.at].items, {}))
        nodes_[child_of(cell, item.position.flat()).at].items.push_back(item);
}

void CommonKnowledgeTree::erase(const Item& item) {
    std::erase_if(nodes_[mark_path_to(item.position.flat()).at].items,
                  [&](const Item& held) { return held.id == item.id; });
}

void CommonKnowledgeTree::refresh(size_t attributes, const AddAttributes& add_attributes) {
    attributes_ = attributes;
    ranges_.resize(nodes_.size() * attributes);
    refresh_node(0, add_attributes);
}

void CommonKnowledgeTree::refresh_node(uint32_t at, const AddAttributes& add_attributes) {
    Node& node = nodes_[at];
    if (!std::exchange(node.is_stale, false)) return;
    const std::span<Range> own = std::span(ranges_).subspan(at * attributes_, attributes_);
    std::ranges::fill(own, Range{});
    node.box = no_box;
    node.shortcut = at;
    for (const Item& item : node.items) {
        node.box = joined(node.box, {item.position.flat(), item.position.flat()});
        if (!own.empty()) add_attributes(item, own);
    }
    if (node.children == 0) return;

    int occupied = 0;
    for (uint32_t quarter = 0; quarter < 4; ++quarter) {
        refresh_node(node.children + quarter, add_attributes);
        const Node& child = nodes_[node.children + quarter];
        node.low_x[quarter] = child.box.low.x;
        node.low_y[quarter] = child.box.low.y;
        node.high_x[quarter] = child.box.high.x;
        node.high_y[quarter] = child.box.high.y;
        node.below[quarter] = child.shortcut;
        if (child.children == 0 && child.items.empty()) continue;
        node.shortcut = ++occupied == 1 ? child.shortcut : at;
        node.box = joined(node.box, child.box);
        const Range* part = ranges(node.children + quarter);
        for (size_t i = 0; i < own.size(); ++i)
            own[i] = {std::min(own[i].low, part[i].low), std::max(own[i].high, part[i].high)};
    }
    if (occupied == 0) unused_.push_back(std::exchange(node.children, 0));
}

}  // namespace hearsay
