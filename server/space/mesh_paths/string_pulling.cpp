#include "space/mesh_paths/string_pulling.hpp"

#include <algorithm>

namespace hearsay {
namespace {

constexpr uint32_t funnel_work = 2;

bool touches(const NavPortal& portal, Vec2 point, float within_m) {
    const Vec2 way = portal.to.flat() - portal.from.flat();
    const Vec2 out = point - portal.from.flat();
    const float share = way == Vec2{} ? 0 : std::clamp(dot(out, way) / length_squared(way), 0.F, 1.F);
    return distance_squared(out, way * share) <= square(within_m);
}

/// The first corner of the shortest line from `apex` through the portals, and the portal whose end it is. Empty when it
/// runs straight to the last, which is a point.
std::optional<std::pair<Vec3, size_t>> next_corner(Vec2 apex, std::span<const NavExit> exits, uint32_t& work) {
    size_t left = 0, right = 0;
    const auto left_of = [&](size_t at) { return exits[at].portal.from.flat() - apex; };
    const auto right_of = [&](size_t at) { return exits[at].portal.to.flat() - apex; };
    for (size_t at = 1; at < exits.size(); ++at) {
        work += funnel_work;
        if (cross(right_of(right), right_of(at)) >= 0) {
            if (cross(left_of(left), right_of(at)) > 0) return std::pair{exits[left].portal.from, left};
            right = at;
        }
        if (cross(left_of(left), left_of(at)) <= 0) {
            if (cross(right_of(right), left_of(at)) < 0) return std::pair{exits[right].portal.to, right};
            left = at;
        }
    }
    return std::nullopt;
}

/// Adds the turns through areas of one cost, and empties `exits`.
void pull_through(NavGraph& graph, std::vector<NavExit>& exits, float cost, const NavPlace& end,
                  std::vector<NavTurn>& turns) {
    const auto add = [&](const NavPlace& place) {
        turns.push_back({place, cost * distance(turns.back().place.point.flat(), place.point.flat())});
    };
    exits.push_back({end.area, {end.point, end.point}});
    for (std::span<const NavExit> left = exits; left.size() > 1;) {
        NavPlace& apex = turns.back().place;
        if (touches(left.front().portal, apex.point.flat(), graph.rounding_m())) {
            apex.area = left.front().to;
            left = left.subspan(1);
            continue;
        }
        const auto corner = next_corner(apex.point.flat(), left, graph.work);
        if (!corner || corner->second + 1 == left.size()) break;
        add({left[corner->second].to, corner->first});
        left = left.subspan(corner->second + 1);
    }
    add(end);
    exits.clear();
}

/// The share of the line at which it leaves through the portal. Empty if it does not.
std::optional<float> share_at_portal(const NavPortal& portal, Vec2 from, Vec2 way, float tolerance_m) {
    const Vec2 left = portal.from.flat() - from;
    const Vec2 right = portal.to.flat() - from;
    const float outwards = cross(way, left - right);
    const float slack = tolerance_m * length(way);
    if (outwards <= 0 || cross(way, left) < -slack || cross(way, right) > slack) return std::nullopt;
    return cross(right, left) / outwards;
}

/// The cost of walking straight. Infinite if something is in the way, or the line crosses too many areas.
float line_cost(NavGraph& graph, const NavPlace& from, const NavPlace& to) {
    constexpr int max_areas = 128;
    const Vec2 way = to.point.flat() - from.point.flat();
    const float length_m = length(way);
    NavArea area = from.area;
    float share = 0, cost = 0;
    for (int crossed = 0; crossed < max_areas; ++crossed) {
        if (area.key == to.area.key) return cost + area.cost * (1 - share) * length_m;
        std::optional<std::pair<float, NavArea>> next;
        for (const NavExit& exit : graph.exits_of(area)) {
            if (exit.link != nullptr) continue;
            // A turn lies on the border of several areas, and names only one.
            const bool is_last =
                exit.to.key == to.area.key && touches(exit.portal, to.point.flat(), graph.rounding_m());
            const std::optional<float> at = is_last ? 1 : share_at_portal(exit.portal, from.point.flat(), way, 0.001F);
            if (at && (!next || is_last)) next = {std::clamp(*at, share, 1.F), exit.to};
        }
        if (!next) break;
        cost += area.cost * (next->first - share) * length_m;
        std::tie(share, area) = *next;
    }
    return infinity;
}

}  // namespace

void pull_string(NavGraph& graph, const AreaSearch& search, uint32_t node, const NavPlace& end,
                 std::vector<NavTurn>& turns) {
    std::vector<const AreaSearch::Node*> corridor;
    for (; search.nodes[node].parent != node; node = search.nodes[node].parent) corridor.push_back(&search.nodes[node]);
    std::ranges::reverse(corridor);

    NavArea area = turns.back().place.area;
    std::vector<NavExit> exits;
    for (const AreaSearch::Node* step : corridor) {
        const NavExit exit = graph.exits_of(area)[step->exit];
        if (exit.link != nullptr) {
            pull_through(graph, exits, area.cost, {area, exit.portal.from}, turns);
            turns.back().is_link_end = true;
            turns.push_back({{exit.to, exit.portal.to}, 0, true});
        } else if (exit.to.cost != area.cost) {
            pull_through(graph, exits, area.cost, {exit.to, step->point.point()}, turns);
        } else {
            exits.push_back(exit);
        }
        area = exit.to;
    }
    pull_through(graph, exits, area.cost, end, turns);
}

void skip_turns(NavGraph& graph, std::vector<NavTurn>& turns) {
    constexpr float rounding = 1.0001F;
    size_t kept = 0;
    for (size_t at = 1; at + 1 < turns.size(); ++at) {
        NavTurn& next = turns[at + 1];
        const float cost = turns[at].is_link_end ? infinity : line_cost(graph, turns[kept].place, next.place);
        if (cost <= (turns[at].cost + next.cost) * rounding) {
            next.cost = cost;
        } else {
            turns[++kept] = turns[at];
        }
    }
    turns[++kept] = turns.back();
    turns.resize(kept + 1);
}

}  // namespace hearsay
