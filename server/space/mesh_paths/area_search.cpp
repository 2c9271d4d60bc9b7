#include "space/mesh_paths/area_search.hpp"

#include <algorithm>
#include <functional>

#include "space/mesh_paths/nav_graph.hpp"
#include "space/pathfinding/tile_costs.hpp"

namespace hearsay {
namespace {

constexpr uint32_t node_work = 10, crossing_work = 4;

/// Where best to cross a portal on the way to the target, when a metre costs `cost` before it and `next_cost` after.
Vec3 crossing_point(const NavPortal& portal, Vec2 from, Vec2 target, float cost, float next_cost) {
    constexpr float inset_m = 0.02F;  // An end may also touch an area that the portal does not lead to.
    const Vec2 start = portal.from.flat();
    const Vec2 way = portal.to.flat() - start;
    const float squared = length_squared(way);
    if (squared <= square(2 * inset_m)) return (portal.from + portal.to) * 0.5F;
    const float inset = inset_m / std::sqrt(squared);
    const auto point_at = [&](float share) {
        return portal.from + (portal.to - portal.from) * std::clamp(share, inset, 1 - inset);
    };
    const float near_foot = dot(from - start, way) / squared;
    const float far_foot = dot(target - start, way) / squared;
    const float before = std::abs(cross(way, from - start));
    const float both = before + std::abs(cross(way, target - start));
    const float straight = near_foot + (far_foot - near_foot) * (both > 0 ? before / both : 0);
    if (cost == next_cost) return point_at(straight);
    // The way refracts, towards the shortest line across the dearer side.
    const float foot = cost > next_cost ? near_foot : far_foot;
    return std::ranges::min({point_at(straight), point_at((straight + foot) / 2), point_at(foot)}, {}, [&](Vec3 point) {
        return cost * distance(from, point.flat()) + next_cost * distance(point.flat(), target);
    });
}

void expand_area(AreaSearch& search, uint32_t index, const NavArea& area, NavGraph& graph, const NavPlace& target) {
    const Vec3 from = search.nodes[index].point.point();
    const float cost_so_far = search.nodes[index].cost;
    const std::span<const NavExit> exits = graph.exits_of(area);
    for (uint32_t number = 0; number < exits.size(); ++number) {
        const auto& [next, portal, link] = exits[number];
        const auto known = search.by_key.find(next.key);
        if (known != search.by_key.end() && search.nodes[known->second].is_closed) continue;
        graph.work += crossing_work;
        const Vec3 point = link != nullptr
                               ? portal.to
                               : crossing_point(portal, from.flat(), target.point.flat(), area.cost, next.cost);
        float cost = cost_so_far + area.cost * distance_3d(from, link != nullptr ? portal.from : point);
        if (link != nullptr) cost += graph.costs().per_m[link->type] * distance_3d(portal.from, portal.to);
        const float onward = next.key == target.area.key ? next.cost : graph.costs().least;
        const AreaSearch::Node node{next.key,
                                    Position::at(point),
                                    next.polygon->ref,
                                    index,
                                    number,
                                    cost,
                                    cost + onward * distance_3d(point, target.point)};
        if (known == search.by_key.end()) {
            search.add(node);
        } else if (node.estimate < search.nodes[known->second].estimate) {
            search.nodes[known->second] = node;
            search.open.emplace_back(node.estimate, known->second);
            std::ranges::push_heap(search.open, std::greater{});
        }
    }
}

}  // namespace

void AreaSearch::clear() {
    // Clearing a hash table takes as long as its largest use.
    constexpr size_t kept_buckets = 1024;
    if (by_key.bucket_count() > kept_buckets) by_key = decltype(by_key)();
    by_key.clear();
    nodes.clear();
    open.clear();
}

bool AreaSearch::add(const Node& node) {
    const auto index = static_cast<uint32_t>(nodes.size());
    if (!by_key.emplace(node.key, index).second) return false;
    nodes.push_back(node);
    if (node.is_closed) return true;
    open.emplace_back(node.estimate, index);
    std::ranges::push_heap(open, std::greater{});
    return true;
}

bool AreaSearch::add_source(const NavPlace& source) {
    return add(
        {source.area.key, Position::at(source.point), source.area.polygon->ref, static_cast<uint32_t>(nodes.size())});
}

SearchStatus AreaSearch::advance(NavGraph& graph, const NavPlace& target, uint32_t work_limit) {
    for (bool is_first = true; !open.empty();) {
        const uint32_t index = open.front().second;
        Node& node = nodes[index];
        if (!node.is_closed && !std::exchange(is_first, false) && graph.work >= work_limit)
            return SearchStatus::unfinished;
        std::ranges::pop_heap(open, std::greater{});
        open.pop_back();
        if (std::exchange(node.is_closed, true)) continue;
        graph.work += node_work;
        const std::optional<NavArea> area =
            graph.find_area(node.key, {&graph.polygon(node.polygon), node.point.point()});
        if (!area) continue;
        if (area->key == target.area.key) {
            found = index;
            return SearchStatus::found;
        }
        expand_area(*this, index, *area, graph, target);
    }
    return SearchStatus::no_path;
}

}  // namespace hearsay
