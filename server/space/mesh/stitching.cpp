#include "space/mesh/stitching.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace hearsay {
namespace {

/// Covers the rounding of a quantized file.
constexpr float weld_m = 0.01F;

auto sort_key(Vec3 point) { return std::tuple{point.x, point.y, point.z}; }

/// Moves each point, in x and y, onto the first one seen within `weld_m` of it.
class Welder {
public:
    Vec3 operator()(Vec3 point) {
        if (const auto known = welded_.find({point.x, point.y}); known != welded_.end())
            return at_height(known->second, point.z);
        return at_height(welded_[{point.x, point.y}] = target_for(point.flat()), point.z);
    }

private:
    Vec2 target_for(Vec2 flat) {
        const auto column = static_cast<int>(std::floor(flat.x / weld_m));
        for (int near = column - 1; near <= column + 1; ++near)
            for (auto it = targets_.lower_bound({near, flat.y - weld_m});
                 it != targets_.end() && it->first <= std::pair{near, flat.y + weld_m}; ++it)
                if (distance(it->second, flat) <= weld_m) return it->second;
        targets_.emplace(std::pair{column, flat.y}, flat);
        return flat;
    }

    std::map<std::pair<float, float>, Vec2> welded_;
    std::multimap<std::pair<int, float>, Vec2> targets_;  ///< By column and y.
};

/// Whether it faces up, and is wide enough for floats to tell its sides apart.
bool has_upward_area(const std::array<Vec3, 3>& corners) {
    constexpr float min_width_m = 0.0005F;
    const Vec2 a = corners[0].flat(), b = corners[1].flat(), c = corners[2].flat();
    return cross(b - a, c - a) > min_width_m * std::max({distance(a, b), distance(b, c), distance(c, a)});
}

std::vector<StitchedTriangle> welded_triangles(std::span<const Triangle> triangles) {
    Welder weld;
    std::vector<StitchedTriangle> kept;
    for (uint32_t at = 0; at < triangles.size(); ++at) {
        const auto [a, b, c] = triangles[at];
        std::array corners{weld(a), weld(b), weld(c)};
        if (!has_upward_area(corners)) std::swap(corners[1], corners[2]);
        if (!has_upward_area(corners)) continue;
        std::ranges::rotate(corners, std::ranges::min_element(corners, {}, sort_key));
        kept.push_back({.corners = corners, .source = at});
    }
    std::ranges::stable_sort(kept, {}, [](const StitchedTriangle& it) {
        return std::tuple{sort_key(it.corners[0]), sort_key(it.corners[1]), sort_key(it.corners[2])};
    });
    kept.erase(std::ranges::unique(kept, {}, &StitchedTriangle::corners).begin(), kept.end());
    return kept;
}

class Stitcher {
public:
    Stitcher(std::span<const Triangle> triangles, float step_m, const Location& where)
        : triangles_(welded_triangles(triangles)),
          step_m_(std::max(step_m, weld_m)),
          where_(where),
          work_left_(1'000'000 + 1000 * triangles_.size()) {}

    std::vector<StitchedTriangle> run() {
        join_edges();
        split_at_junctions();
        join_edges();
        return std::move(triangles_);
    }

private:
    struct Edge {
        Vec3 from, to;
        uint32_t triangle, side;

        std::array<float, 4> in_plan() const { return {from.x, from.y, to.x, to.y}; }
    };

    uint32_t& neighbour(const Edge& edge) { return triangles_[edge.triangle].neighbours[edge.side]; }

    /// Those with no neighbour.
    std::vector<Edge> open_edges() const {
        std::vector<Edge> edges;
        for (uint32_t at = 0; at < triangles_.size(); ++at) {
            const auto& [corners, neighbours, source] = triangles_[at];
            for (uint32_t side = 0; side < 3; ++side)
                if (neighbours[side] == StitchedTriangle::no_neighbour)
                    edges.push_back({corners[side], corners[(side + 1) % 3], at, side});
        }
        return edges;
    }

    /// Comparing edges takes quadratic time where many lie over one another.
    void count_work(Vec3 near) {
        if (--work_left_ == 0)
            throw InputError(where_, "the navigation mesh has too many edges over one another around [" +
                                         std::to_string(std::lround(near.x)) + ", " +
                                         std::to_string(std::lround(near.y)) + "]; simplify it there");
    }

    void join_edges() {
        std::vector<Edge> edges = open_edges();
        std::ranges::stable_sort(edges, {}, &Edge::in_plan);
        // Edges that meet exactly come first, so that a step does not take the place of one.
        for (const float within_m : {weld_m, step_m_}) {
            for (const Edge& edge : edges) {
                for (const Edge& other :
                     std::ranges::equal_range(edges, Edge{edge.to, edge.from}.in_plan(), {}, &Edge::in_plan)) {
                    if (neighbour(edge) != StitchedTriangle::no_neighbour) break;
                    count_work(edge.from);
                    if (neighbour(other) != StitchedTriangle::no_neighbour ||
                        std::max(std::abs(edge.from.z - other.to.z), std::abs(edge.to.z - other.from.z)) > within_m)
                        continue;
                    neighbour(edge) = other.triangle;
                    neighbour(other) = edge.triangle;
                }
            }
        }
    }

    /// Orders points by columns a metre wide, and then by y.
    static std::pair<float, float> column_key(Vec3 point) { return {std::floor(point.x), point.y}; }

    /// The points of `ends` that lie along the edge, in order, at the edge's own height.
    std::vector<Vec3> junctions_on(const Edge& edge, std::span<const Vec3> ends) {
        const Vec3 way = edge.to - edge.from;
        const Vec2 apex = triangles_[edge.triangle].corners[(edge.side + 2) % 3].flat();
        const auto share_at = [&](Vec2 flat) {
            return dot(flat - edge.from.flat(), way.flat()) / length_squared(way.flat());
        };
        const auto y_at = [&](float x, float if_upright) {
            return edge.from.y + way.y * (way.x == 0 ? if_upright : std::clamp((x - edge.from.x) / way.x, 0.F, 1.F));
        };
        std::vector<Vec3> found;
        const auto last = static_cast<int>(std::floor(std::max(edge.from.x, edge.to.x) + weld_m));
        for (auto column = static_cast<int>(std::floor(std::min(edge.from.x, edge.to.x) - weld_m)); column <= last;
             ++column) {
            const auto x = static_cast<float>(column);
            const auto [low, high] = std::minmax({y_at(x - weld_m, 0), y_at(x + 1 + weld_m, 1)});
            for (auto it = std::ranges::lower_bound(ends, std::pair{x, low - weld_m}, {}, column_key);
                 it != ends.end() && column_key(*it) <= std::pair{x, high + weld_m}; ++it) {
                count_work(*it);
                const float share = share_at(it->flat());
                const Vec3 on_edge = edge.from + way * share;
                if (share > 0 && share < 1 && it->flat() != edge.to.flat() && it->flat() != apex &&
                    distance(on_edge.flat(), it->flat()) <= weld_m && std::abs(on_edge.z - it->z) <= step_m_)
                    found.push_back(at_height(it->flat(), on_edge.z));
            }
        }
        std::ranges::stable_sort(found, {}, [&](Vec3 point) { return share_at(point.flat()); });
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

    /// A triangle with another's corner on one of its open edges becomes a fan around its centre.
    void split_at_junctions() {
        const std::vector<Edge> edges = open_edges();
        std::vector<Vec3> ends;
        for (const Edge& edge : edges) ends.insert(ends.end(), {edge.from, edge.to});
        std::ranges::stable_sort(ends, {}, [](Vec3 it) { return std::pair{column_key(it), sort_key(it)}; });
        ends.erase(std::ranges::unique(ends).begin(), ends.end());

        std::vector<StitchedTriangle> split;
        auto open = edges.begin();
        for (uint32_t at = 0; at < triangles_.size(); ++at) {
            const std::array<Vec3, 3>& corners = triangles_[at].corners;
            std::vector<Vec3> outline;
            for (uint32_t side = 0; side < 3; ++side) {
                outline.push_back(corners[side]);
                if (open != edges.end() && open->triangle == at && open->side == side)
                    std::ranges::copy(junctions_on(*open++, ends), std::back_inserter(outline));
            }
            if (outline.size() == 3) {
                split.push_back({.corners = corners, .source = triangles_[at].source});
                continue;
            }
            const Vec3 centre = (corners[0] + corners[1] + corners[2]) * (1.F / 3);
            for (size_t corner = 0; corner < outline.size(); ++corner)
                if (const std::array blade{outline[corner], outline[(corner + 1) % outline.size()], centre};
                    has_upward_area(blade))
                    split.push_back({.corners = blade, .source = triangles_[at].source});
        }
        triangles_ = std::move(split);
    }

    std::vector<StitchedTriangle> triangles_;
    float step_m_;
    const Location& where_;
    uint64_t work_left_;
};

}  // namespace

std::vector<StitchedTriangle> stitch(std::span<const Triangle> triangles, float step_m, const Location& where) {
    return Stitcher(triangles, step_m, where).run();
}

}  // namespace hearsay
