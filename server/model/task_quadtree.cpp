#include "model/task_quadtree.hpp"

#include <algorithm>

namespace hearsay {

size_t TaskQuadtree::Square::quarter_of(Vec2 position) const {
    return (position.x >= low.x + side_m / 2 ? 1U : 0U) | (position.y >= low.y + side_m / 2 ? 2U : 0U);
}

TaskQuadtree::Square TaskQuadtree::Square::quarter(size_t index) const {
    const float half_m = side_m / 2;
    return {low + Vec2{(index & 1U) != 0 ? half_m : 0, (index & 2U) != 0 ? half_m : 0}, half_m};
}

float TaskQuadtree::Square::distance_squared_to(Vec2 position) const {
    return distance_squared(
        position, {std::clamp(position.x, low.x, low.x + side_m), std::clamp(position.y, low.y, low.y + side_m)});
}

TaskQuadtree::TaskQuadtree(Vec2 map_size_m, Vec2 map_corner) : whole_{map_corner, leaf_side_m} {
    while (whole_.side_m < std::max(map_size_m.x, map_size_m.y)) whole_.side_m *= 2;
}

std::vector<TaskOffer>& TaskQuadtree::descend(Vec2 position, int change) {
    uint32_t node = 0;
    for (Square square = whole_;; square = square.quarter(square.quarter_of(position))) {
        nodes_[node].count += static_cast<uint32_t>(change);
        if (square.side_m <= leaf_side_m) break;
        const size_t quarter = square.quarter_of(position);
        if (nodes_[node].children[quarter] == 0) {
            nodes_[node].children[quarter] = static_cast<uint32_t>(nodes_.size());
            nodes_.emplace_back();
        }
        node = nodes_[node].children[quarter];
    }
    if (nodes_[node].leaf == no_leaf) {
        nodes_[node].leaf = static_cast<uint32_t>(leaves_.size());
        leaves_.emplace_back();
    }
    return leaves_[nodes_[node].leaf];
}

void TaskQuadtree::insert(const TaskOffer& offer) {
    std::vector<TaskOffer>& leaf = descend(offer.position.flat(), 0);
    const auto at = std::ranges::lower_bound(leaf, offer.subject, {}, &TaskOffer::subject);
    if (at != leaf.end() && at->subject == offer.subject) return;
    leaf.insert(at, offer);
    descend(offer.position.flat(), 1);
}

void TaskQuadtree::erase(const TaskOffer& offer) {
    std::vector<TaskOffer>& leaf = descend(offer.position.flat(), 0);
    const auto at = std::ranges::lower_bound(leaf, offer.subject, {}, &TaskOffer::subject);
    if (at == leaf.end() || at->subject != offer.subject) return;
    leaf.erase(at);
    descend(offer.position.flat(), -1);
}

void TaskQuadtree::cover(Vec2 centre, float reach_m, std::vector<Branch>& branches) const {
    cover(0, whole_, centre, reach_m, branches);
}

void TaskQuadtree::cover(uint32_t node, Square square, Vec2 centre, float reach_m,
                         std::vector<Branch>& branches) const {
    const Node& here = nodes_[node];
    if (here.count == 0 || square.distance_squared_to(centre) > reach_m * reach_m) return;
    if (here.leaf != no_leaf || square.side_m <= reach_m / 2) return branches.push_back({this, node, here.count});
    for (size_t quarter = 0; quarter < here.children.size(); ++quarter)
        if (here.children[quarter] != 0)
            cover(here.children[quarter], square.quarter(quarter), centre, reach_m, branches);
}

const TaskOffer& TaskQuadtree::at(const Branch& branch, uint32_t rank) const {
    const Node* node = &nodes_[branch.node];
    while (node->leaf == no_leaf) {
        for (const uint32_t child : node->children) {
            if (child == 0) continue;
            if (rank < nodes_[child].count) {
                node = &nodes_[child];
                break;
            }
            rank -= nodes_[child].count;
        }
    }
    return leaves_[node->leaf][rank];
}

void TaskQuadtree::find_nearest(Search& search, const Accept& accept) const { find_nearest(0, whole_, search, accept); }

void TaskQuadtree::find_nearest(uint32_t node, Square square, Search& search, const Accept& accept) const {
    const Node& here = nodes_[node];
    if (here.count == 0 || search.refusals_left <= 0) return;
    ++search.work;
    if (here.leaf != no_leaf) {
        for (const TaskOffer& offer : leaves_[here.leaf]) {
            ++search.work;
            const float squared = search.metric.squared(offer.position, search.from);
            const bool wins_tie = search.best == nullptr || offer.subject < search.best->subject;
            if (squared > search.bound_squared || (squared == search.bound_squared && !wins_tie)) continue;
            if (accept(offer)) {
                search.best = &offer;
                search.bound_squared = squared;
            } else if (--search.refusals_left == 0) {
                return;
            }
        }
        return;
    }
    std::array<std::pair<float, size_t>, 4> quarters;
    for (size_t quarter = 0; quarter < quarters.size(); ++quarter)
        quarters[quarter] = {square.quarter(quarter).distance_squared_to(search.from.flat()), quarter};
    std::ranges::sort(quarters);
    for (const auto& [squared, quarter] : quarters)
        if (here.children[quarter] != 0 && squared <= search.bound_squared)
            find_nearest(here.children[quarter], square.quarter(quarter), search, accept);
}

}  // namespace hearsay
