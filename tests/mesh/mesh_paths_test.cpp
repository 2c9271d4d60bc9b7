#include <map>
#include <queue>

#include "core/math/exact_math.hpp"
#include "mesh/sample_level.hpp"
#include "space/mesh/obstacle_boxes.hpp"
#include "space/mesh_paths/mesh_path_finder.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay {
namespace {

constexpr float body_m = 0.3F;

/// A navigation mesh of squares, some of them missing.
std::shared_ptr<const MeshTerrain> holed_ground(uint64_t seed, int side, float square_m, float holes,
                                                Vec2 corner = {}) {
    std::vector<Triangle> triangles;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if (RandomKey(seed).with(x, y).unit() < holes) continue;
            const auto at = [&](int right, int down) {
                return at_height(corner + Vec2{static_cast<float>(x + right), static_cast<float>(y + down)} * square_m,
                                 0);
            };
            triangles.insert(triangles.end(), {{at(0, 0), at(1, 0), at(1, 1)}, {at(0, 0), at(1, 1), at(0, 1)}});
        }
    }
    return std::make_shared<const MeshTerrain>(triangles, MeshSettings{.is_navmesh = true});
}

Position any_position(const Terrain& terrain, RandomKey key) {
    const std::span<const NavPolygon> polygons = terrain.mesh()->nav_mesh().polygons();
    const std::span<const Vec3> corners = polygons[key.bits() % polygons.size()].corners();
    const float a = 0.1F + 0.3F * key.with(1).unit(), b = 0.1F + 0.3F * key.with(2).unit();
    return Position::at(corners[0] + (corners[1] - corners[0]) * a + (corners[2] - corners[0]) * b);
}

/// Dijkstra's algorithm. `steps(node, visit)` calls `visit(next, cost)`.
template <class Node>
float dijkstra(Node from, auto is_goal, auto steps) {
    std::map<Node, float> costs;
    std::priority_queue<std::pair<float, Node>, std::vector<std::pair<float, Node>>, std::greater<>> open;
    for (open.emplace(0.F, from); !open.empty();) {
        const std::pair<float, Node> top = open.top();
        open.pop();
        if (!costs.emplace(top.second, top.first).second) continue;
        if (is_goal(top.second)) return top.first;
        steps(top.second, [&](Node next, float cost) {
            if (!costs.contains(next)) open.emplace(top.first + cost, next);
        });
    }
    return infinity;
}

/// The cheapest way through three points on each portal.
float cheapest_by_portals(const MeshTerrain& ground, Position from, Position to, const TravelCosts& costs = {}) {
    using Node = std::tuple<uint32_t, float, float>;
    const NavMesh& nav = ground.nav_mesh();
    const Node goal{ground.nav_point_at(to.point())->polygon->ref, to.x, to.y};
    const auto steps = [&](Node node, auto visit) {
        const NavPolygon& polygon = nav.polygons()[std::get<0>(node)];
        const Vec2 here{std::get<1>(node), std::get<2>(node)};
        const float cost = costs.per_m[polygon.terrain];
        if (cost == infinity) return;
        if (polygon.ref == std::get<0>(goal)) visit(goal, cost * distance(here, to.flat()));
        for (const NavEdge& edge : nav.links_of(polygon)) {
            const auto [left, right] = NavMesh::portal_of(polygon, edge);
            for (const Vec3 point : {left, (left + right) * 0.5F, right})
                visit(Node{edge.to, point.x, point.y}, cost * distance(here, point.flat()));
        }
    };
    const Node start{ground.nav_point_at(from.point())->polygon->ref, from.x, from.y};
    return dijkstra(start, [&](Node node) { return node == goal; }, steps);
}

/// The cheapest way in steps of a quarter of a metre, in eight directions, to within a step of the goal.
float cheapest_by_steps(const Terrain& terrain, Position from, Position to, float radius_m, auto cost_at) {
    constexpr float step_m = 0.25F;
    using Node = std::pair<int, int>;
    const auto at = [&](Node node) {
        return from.level_at(from + Vec2{static_cast<float>(node.first), static_cast<float>(node.second)} * step_m);
    };
    const auto is_goal = [&](Node node) {
        return length(at(node) - to) < step_m && terrain.can_walk(at(node), to, radius_m);
    };
    return dijkstra(Node{}, is_goal, [&](Node node, auto visit) {
        for (const auto& [x, y] : {Node{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
            const Node next{node.first + x, node.second + y};
            if (terrain.can_walk(at(node), at(next), radius_m))
                visit(next, length(at(next) - at(node)) * cost_at(at(next)));
        }
    });
}

/// Slides a body along the path. Returns its cost, or infinity if the body does not reach a waypoint.
float cost_of_walking(const Terrain& terrain, Position at, std::span<const Position> path, auto cost_at) {
    constexpr float stride_m = 0.2F, near_m = 0.03F;
    float cost = 0;
    for (const Position waypoint : path) {
        for (int steps = static_cast<int>(length(waypoint - at) / stride_m) + 5; length(waypoint - at) > near_m;
             --steps) {
            if (steps == 0) return infinity;
            const Vec2 left = waypoint - at;
            const Position next = terrain.slide(at, direction_or(left, {}) * std::min(length(left), stride_m), body_m);
            cost += length(next - at) * cost_at(Position::at((at.point() + next.point()) * 0.5F));
            at = next;
        }
    }
    return cost;
}

float plain_cost(Position /*position*/) { return 1; }

std::optional<std::vector<Position>> found_directly(const MeshPathFinder& finder, const PathRequest& request) {
    AreaSearch scratch;
    std::vector<Position> path;
    return finder.find_directly(request, path, scratch, UINT32_MAX).found ? std::optional(path) : std::nullopt;
}

std::optional<std::vector<Position>> found_in_slices(
    const MeshPathFinder& finder, const PathRequest& request, uint32_t slice,
    const std::function<void()>& between = [] {}) {
    AreaSearch scratch;
    MeshSearch search;
    PathResult result;
    while ((result = finder.advance(request, search, scratch, slice, SIZE_MAX)).is_unfinished) between();
    return result.found ? std::optional(search.path) : std::nullopt;
}

ObstacleBox any_box(const Terrain& terrain, RandomKey key) {
    return {any_position(terrain, key),
            exact::direction(key.with(3).unit() < 0.5F ? 0 : 360 * key.with(4).unit()),
            {0.5F + 5 * key.with(5).unit(), 0.2F + key.with(6).unit(), 2},
            key.with(7).unit() < 0.1F};
}

TEST(MeshPaths, BothSearchesFindAPathWhereDijkstraDoesAndItIsNearlyAsShort) {
    float direct_m = 0, sliced_m = 0, best_m = 0;
    int refused = 0;
    for (uint64_t seed = 0; seed < 4; ++seed) {
        const Terrain terrain(holed_ground(seed, 36, 2, 0.1F * static_cast<float>(seed) + 0.05F));
        const MeshPathFinder finder(terrain, *terrain.mesh());
        for (int trip = 0; trip < 12; ++trip) {
            const RandomKey key = RandomKey(seed).with(trip);
            const PathRequest request{any_position(terrain, key.with(1)), any_position(terrain, key.with(2)), body_m};
            const float least_m = cheapest_by_portals(*terrain.mesh(), request.from, request.to);
            const auto direct = found_directly(finder, request);
            const auto sliced = found_in_slices(finder, request, 300);
            ASSERT_EQ(direct.has_value(), least_m < infinity) << seed << ' ' << trip;
            ASSERT_EQ(sliced.has_value(), least_m < infinity) << seed << ' ' << trip;
            refused += direct ? 0 : 1;
            if (!direct) continue;
            EXPECT_EQ(sliced, found_in_slices(finder, request, UINT32_MAX));
            EXPECT_TRUE(direct->back() == request.to && sliced->back() == request.to);
            for (const auto& [path, sum_m] : {std::pair{&*direct, &direct_m}, {&*sliced, &sliced_m}}) {
                const float walked_m = cost_of_walking(terrain, request.from, *path, plain_cost);
                EXPECT_LE(walked_m, 1.4F * least_m) << seed << ' ' << trip;
                *sum_m += walked_m;
            }
            best_m += least_m;
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(direct_m, 1.02F * best_m);
    EXPECT_LT(sliced_m, 1.06F * best_m);
}

class AmongBoxes : public testing::TestWithParam<float> {};

TEST_P(AmongBoxes, APathIsFoundWhereverSmallStepsFindOneAndCanBeWalked) {
    int found = 0, refused = 0;
    for (uint64_t seed = 0; seed < 10; ++seed) {
        const bool is_fine = seed % 2 == 0;
        const Terrain map(
            holed_ground(seed, is_fine ? 16 : 2, is_fine ? 1 : 8, is_fine ? 0.05F : 0, {GetParam(), -GetParam()}));
        Terrain terrain = map.mutable_copy();
        for (uint64_t id = 1; id <= 22; ++id)
            terrain.mutable_boxes().add(EntityId{id}, any_box(map, RandomKey(seed).with(id)));
        const MeshPathFinder finder(terrain, *terrain.mesh());
        for (int trip = 0; trip < 16; ++trip) {
            const RandomKey key = RandomKey(seed).with(trip, 1);
            const PathRequest request{any_position(map, key.with(1)), any_position(map, key.with(2)), body_m};
            if (!terrain.fits(request.from, body_m + 0.1F) || !terrain.fits(request.to, body_m + 0.1F)) continue;
            const float least_m = cheapest_by_steps(terrain, request.from, request.to, body_m + 0.1F, plain_cost);
            const auto direct = found_directly(finder, request);
            const auto sliced = found_in_slices(finder, request, 300);
            ASSERT_EQ(direct.has_value(), sliced.has_value()) << seed << ' ' << trip;
            ASSERT_TRUE(direct || least_m == infinity) << seed << ' ' << trip;
            ++(direct ? found : refused);
            if (!direct) continue;
            for (const auto& path : {*direct, *sliced}) {
                const float walked_m = cost_of_walking(terrain, request.from, path, plain_cost);
                EXPECT_TRUE(walked_m < infinity && walked_m <= 1.5F * least_m + 1)
                    << seed << ' ' << trip << ' ' << walked_m;
            }
        }
    }
    EXPECT_GT(found, 15);
    EXPECT_GT(refused, 3);
}

TEST_P(AmongBoxes, NoStepOfAnyLengthEntersOne) {
    const Terrain map(holed_ground(1, 8, 2, 0.1F, {GetParam(), -GetParam()}));
    Terrain terrain = map.mutable_copy();
    for (uint64_t id = 1; id <= 12; ++id) terrain.mutable_boxes().add(EntityId{id}, any_box(map, RandomKey(id)));
    int stopped = 0;
    for (uint64_t seed = 100; seed < 160; ++seed) {
        Position at = any_position(map, RandomKey(seed));
        if (!terrain.fits(at, body_m)) continue;
        for (int step = 0; step < 200; ++step) {
            const Vec2 way =
                exact::direction(360 * RandomKey(seed).with(step / 20).unit()) * (step % 50 == 0 ? 9 : 0.2F);
            const Position next = terrain.slide(at, way, body_m);
            stopped += next == map.slide(at, way, body_m) ? 0 : 1;
            at = next;
            ASSERT_TRUE(terrain.fits(at, body_m - 0.01F)) << seed << ' ' << step;
        }
    }
    EXPECT_GT(stopped, 500);
}

INSTANTIATE_TEST_SUITE_P(MetresFromTheOrigin, AmongBoxes, testing::Values(0.F, 15'000.F));

TEST(MeshPaths, AvoidedCirclesCostAboutAsLittleAsDijkstraPays) {
    float paid = 0, least = 0;
    for (uint64_t seed = 0; seed < 20; ++seed) {
        const Terrain terrain(holed_ground(seed, seed % 2 == 0 ? 10 : 1, seed % 2 == 0 ? 2 : 20, 0));
        PathRequest request{{1, 1 + static_cast<float>(seed % 5), 0}, {19, 18, 0}, body_m};
        for (int circle = 0; circle < 6; ++circle)
            request.avoided.push_back(
                {any_position(terrain, RandomKey(seed).with(circle)), 2.5F, circle < 3 ? 20.F : 3.F});
        const auto cost_at = [&](Position position) {
            float cost = 1;
            for (const CostCircle& circle : request.avoided)
                if (length(position - circle.centre) < circle.radius_m - 0.01F) cost = std::max(cost, circle.cost);
            return cost;
        };
        const MeshPathFinder finder(terrain, *terrain.mesh());
        for (const auto& path : {found_directly(finder, request), found_in_slices(finder, request, 300)}) {
            paid += cost_of_walking(terrain, request.from, path.value(), cost_at);
        }
        least += 2 * cheapest_by_steps(terrain, request.from, request.to, body_m, cost_at);
    }
    EXPECT_LT(paid, 1.1F * least);
}

TEST(MeshPaths, ASearchEndsThoughObstaclesComeAndGoBetweenItsSlices) {
    const Terrain map(holed_ground(3, 30, 2, 0));
    Terrain terrain = map.mutable_copy();
    const MeshPathFinder finder(terrain, *terrain.mesh());
    for (uint64_t seed = 0; seed < 10; ++seed) {
        uint64_t slices = 0;
        const auto box_of = [&](uint64_t id) {
            const RandomKey key = RandomKey(seed).with(id);
            return ObstacleBox{{5 + 50 * key.unit(), 5 + 50 * key.with(1).unit(), 0}, {1, 0}, {1, 1, 2}};
        };
        const auto path = found_in_slices(finder, {{1, 1.5F, 0}, {59, 58, 0}, body_m}, 200, [&] {
            ++slices;
            terrain.mutable_boxes().add(EntityId{slices}, box_of(slices));
            if (slices > 20) terrain.mutable_boxes().remove(EntityId{slices - 20}, box_of(slices - 20));
        });
        EXPECT_TRUE(path) << seed;
        EXPECT_GT(slices, 5);
        for (uint64_t id = slices; id > 0 && id + 20 > slices; --id)
            terrain.mutable_boxes().remove(EntityId{id}, box_of(id));
    }
}

TEST(MeshPaths, ABoxShutsOnlyItsOwnStorey) {
    Terrain terrain = two_storey_terrain().mutable_copy();
    terrain.mutable_boxes().add(EntityId{1}, {{7, 0, 100}, {1, 0}, {1, 6, 3}});
    for (const float z : {100.F, 103.F}) {
        const Position from{5.5F, 0, z}, to{8.5F, 0, z};
        EXPECT_EQ(terrain.can_walk(from, to, body_m), z == 103);
        EXPECT_EQ(terrain.line_of_sight(from, to), z == 103);
        EXPECT_TRUE(terrain.line_of_sight(from, {7, 0, z})) << "it does not hide what is in it";
        EXPECT_EQ(found_directly(MeshPathFinder(terrain, *terrain.mesh()), {from, to, body_m}).value().size() == 1,
                  z == 103);
    }
}

TEST(MeshPaths, CornerToCornerOfSixteenKilometresHoldsUpNoTick) {
    const Terrain map(holed_ground(5, 160, 100, 0.15F));
    Terrain terrain = map.mutable_copy();
    const MeshPathFinder finder(terrain, *terrain.mesh());
    const auto corner = [&](float at) {
        return map.mesh()->random_position({{at, at, -1}, {at + 400, at + 400, 1}}, RandomKey(1)).value();
    };
    const PathRequest request{corner(0), corner(15'600), body_m};
    constexpr uint32_t slice = PathFinder::max_direct_work;
    const auto run = [&](MeshSearch& search) {
        AreaSearch scratch;
        PathResult total{.is_unfinished = true};
        while (total.is_unfinished) {
            const PathResult result = finder.advance(request, search, scratch, slice, SIZE_MAX);
            EXPECT_LT(result.work, slice * 3 / 2);
            total = {result.found, total.work + result.work, result.is_unfinished};
        }
        return total;
    };
    MeshSearch search;
    const PathResult result = run(search);
    ASSERT_TRUE(result.found);
    EXPECT_LT(result.work, 10 * slice);
    EXPECT_EQ(search.path.back(), request.to);
    float length_m = 0;
    for (size_t at = 1; at < search.path.size(); ++at) length_m += length(search.path[at] - search.path[at - 1]);
    EXPECT_LT(length_m, 1.12F * length(request.to - request.from));

    for (uint64_t side = 0; side < 4; ++side) {
        const Vec2 out = exact::direction(90 * static_cast<float>(side));
        terrain.mutable_boxes().add(EntityId{side + 1}, {request.to.level_at(request.to + out * 3), out, {1, 7, 2}});
    }
    search = {};
    const PathResult shut_in = run(search);
    EXPECT_FALSE(shut_in.found);
    EXPECT_LT(shut_in.work, slice / 10);
}

}  // namespace
}  // namespace hearsay
