#include "space/mesh/triangle_bvh.hpp"

#include <gtest/gtest.h>

#include <random>

#include "core/simd/instruction_sets.hpp"

namespace hearsay {
namespace {

/// Draws points in a cube of 32 m. Half lie on a lattice, so that lines meet edges and corners and run along axes.
class BvhPoints {
public:
    explicit BvhPoints(Vec3 corner) : corner_(corner) {}

    uint32_t below(size_t count) { return static_cast<uint32_t>(engine_() % count); }
    float unit() { return static_cast<float>(below(1U << 24U)) * 0x1p-24F; }
    Vec3 offset(float size_m) { return Vec3{unit() - 0.5F, unit() - 0.5F, unit() - 0.5F} * size_m; }
    Vec3 point() { return corner_ + Vec3{part(), part(), part()}; }
    Vec3 on_edge(const Triangle& it) { return below(2) == 0 ? it.a : it.a + (it.b - it.a) * unit(); }

    std::vector<Triangle> triangles(size_t count) {
        std::vector<Triangle> all;
        while (all.size() < count) {
            const Vec3 a = point();
            const std::array<Triangle, 5> shapes{{{a, a + offset(6), a + offset(6)},
                                                  {a, a + Vec3{4, 0, 0}, a + Vec3{0, 4, 0}},
                                                  {a, a + Vec3{0, 4, 0}, a + Vec3{0, 0, 4}},
                                                  {a, point(), a + offset(0.1F)},
                                                  {a, a, point()}}};
            all.push_back(shapes[below(shapes.size())]);
        }
        return all;
    }

    std::pair<Vec3, Vec3> line(std::span<const Triangle> triangles) {
        const Triangle& target = triangles[below(triangles.size())];
        const Vec3 a = point();
        const Vec3 b = point();
        const Vec3 edge = on_edge(target);
        const std::array<std::pair<Vec3, Vec3>, 9> lines{{{a, b},
                                                          {a, a + offset(4)},
                                                          {a, a},
                                                          {a, {b.x, a.y, a.z}},
                                                          {a, {a.x, a.y, b.z}},
                                                          {a, edge},
                                                          {a, edge + (edge - a)},
                                                          {target.c, edge},
                                                          {edge + (edge - target.c), edge}}};
        return lines[below(lines.size())];
    }

private:
    float part() { return below(2) == 0 ? 32 * unit() : static_cast<float>(4 * below(9)); }

    Vec3 corner_;
    std::mt19937 engine_{1};  // NOLINT(*-msc51-cpp, *-msc32-c)
};

void expect_brute_force_results(Vec3 corner, size_t triangle_count) {
    BvhPoints draw(corner);
    const std::vector<Triangle> triangles = draw.triangles(triangle_count);
    const TriangleBvh tree(triangles);
    std::vector<TriangleBvh> singles;
    singles.reserve(triangles.size());
    for (const Triangle& triangle : triangles) singles.emplace_back(std::vector{triangle});
    const std::vector<std::string> sets = instruction_sets();
    int blocked = 0;
    TriangleBvh::Segments batch;
    for (size_t lane = 0; lane < 8; ++lane) batch.set(lane, {0, 0, -99}, {1, 1, -99});
    uint32_t clear_mask = 0xff;
    for (int line = 0; line < 1000; ++line) {
        const auto [from, to] = draw.line(triangles);
        bool is_clear = true;
        std::optional<float> first;
        std::optional<float> surface;
        use_instruction_set(sets.front());
        for (const TriangleBvh& single : singles) {
            is_clear = is_clear && single.is_clear(from, to);
            surface = std::max(surface, single.highest_surface(to.flat(), to.z - 3, to.z + 3));
            if (const auto share = single.first_hit(from, to); share && *share <= first.value_or(1)) first = share;
        }
        const uint32_t lane = draw.below(8);
        batch.set(lane, from, to);
        clear_mask = (clear_mask & ~(1U << lane)) | (is_clear ? 1U << lane : 0);
        blocked += is_clear ? 0 : 1;
        for (const std::string& set : sets) {
            use_instruction_set(set);
            EXPECT_EQ(tree.is_clear(from, to), is_clear) << set << " line " << line;
            EXPECT_EQ(tree.is_clear(to, from), is_clear) << set << " line " << line;
            EXPECT_EQ(tree.highest_surface(to.flat(), to.z - 3, to.z + 3), surface) << set << " line " << line;
            EXPECT_EQ(tree.clear_mask(batch, 8), clear_mask) << set << " line " << line;
            EXPECT_EQ(tree.first_hit(from, to), first) << set << " line " << line;
        }
    }
    use_instruction_set(sets.front());
    EXPECT_GT(blocked, 50);
    EXPECT_LT(blocked, 900);
}

TEST(TriangleBvh, SightAndTheClosestHitEqualATestOfEveryTriangleOnEveryInstructionSet) {
    for (const Vec3 corner : {Vec3{-16, -16, -16}, Vec3{90000, -5000, 1000}})
        for (const size_t count : {9, 70, 700}) expect_brute_force_results(corner, count);
}

TEST(TriangleBvh, ALineHitsATriangleOnlyWhereItWasAimedInsideIt) {
    BvhPoints draw({});
    for (int line = 0; line < 3000; ++line) {
        const Vec3 a = draw.point();
        const Triangle triangle{a, a + draw.offset(20), a + draw.offset(20)};
        const Vec3 normal = triangle.normal();
        const Vec3 way = draw.offset(30);
        const float u = 1.5F * draw.unit() - 0.25F;
        const float v = 1.5F * draw.unit() - 0.25F;
        const float share = 1.5F * draw.unit() - 0.25F;
        const float inside = std::min({u, v, 1 - u - v, share, 1 - share});
        if (std::abs(inside) < 0.01F || std::abs(dot_3d(normal, way)) < 20) continue;
        const Vec3 from = a + (triangle.b - a) * u + (triangle.c - a) * v - way * share;
        const Vec3 aim = from + way * share;
        if (const float flat_inside = std::min({u, v, 1 - u - v});
            std::abs(flat_inside) > 0.01F && std::abs(normal.z) > 5) {
            const TriangleBvh tree({triangle});
            EXPECT_NEAR(tree.highest_surface(aim.flat(), aim.z - 1, aim.z + 1).value_or(-99),
                        flat_inside > 0 ? aim.z : -99, 1e-2);
            EXPECT_FALSE(tree.highest_surface(aim.flat(), aim.z + 0.1F, aim.z + 1));
        }
        EXPECT_NEAR(TriangleBvh({triangle}).first_hit(from, from + way).value_or(-1), inside > 0 ? share : -1, 1e-3);
    }
}

TEST(TriangleBvh, NoLineSlipsBetweenNeighbouringTriangles) {
    constexpr int side = 20;
    for (const Vec3 corner : {Vec3{}, Vec3{90000, -5000, 1000}}) {
        BvhPoints draw(corner);
        std::vector<Vec3> points;
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                points.push_back(corner + Vec3{static_cast<float>(x), static_cast<float>(y), 0} + draw.offset(0.2F));
        std::vector<Triangle> sheet;
        for (int at = 0; at + side < side * side; ++at) {
            if (at % side == side - 1) continue;
            sheet.push_back({points[at], points[at + 1], points[at + side]});
            sheet.push_back({points[at + side + 1], points[at + side], points[at + 1]});
        }
        const TriangleBvh tree(sheet);
        for (int line = 0; line < 20000; ++line) {
            const size_t at = (2 + draw.below(side - 4)) * side + 2 + draw.below(side - 4);
            const Vec3 seam = draw.on_edge({points[at], points[at + (line % 2 == 0 ? 1 : side)], {}});
            const Vec3 way = Vec3{0, 0, 5} + draw.offset(line % 3 == 0 ? 0 : 6);
            ASSERT_FALSE(tree.is_clear(seam - way, seam + way)) << line;
            ASSERT_TRUE(tree.highest_surface(seam.flat(), seam.z - 1, seam.z + 1)) << line;
        }
    }
}

TEST(TriangleBvh, HoldsManyCopiesOfOneTriangle) {
    const TriangleBvh tree(std::vector<Triangle>(5000, {{0, 0, 1}, {4, 0, 1}, {0, 4, 1}}));
    EXPECT_EQ(tree.first_hit({1, 1, 0}, {1, 1, 4}), 0.25F);
    EXPECT_TRUE(tree.is_clear({3, 3, 0}, {3, 3, 4}));
}

}  // namespace
}  // namespace hearsay
