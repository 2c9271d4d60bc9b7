// Finding open land.
#include "space/mesh/open_land.hpp"

#include <iterator>

#include "core/math/hasher.hpp"

namespace hearsay {
namespace {

/// Whether each edge over the box is shared by two faces, or lies on the level's rim. Each edge adds a hash that the
/// same edge in the other direction cancels.
bool is_unbroken(std::span<const uint32_t> faces, const LevelSurface& level, const Aabb2& box) {
    const Aabb2 rim = level.bounds.flat();
    const auto is_on_rim = [&](Vec3 a, Vec3 b) {
        return (a.x == b.x && (a.x == rim.low.x || a.x == rim.high.x)) ||
               (a.y == b.y && (a.y == rim.low.y || a.y == rim.high.y));
    };
    const auto hash_of = [](Vec3 point) {
        Hasher hasher;
        hasher.add(point.x + 0.F, point.y + 0.F, point.z + 0.F);  // The sums turn -0 into 0.
        return hasher.value();
    };
    uint64_t sum = 0;
    for (const uint32_t face : faces) {
        const auto [a, b, c] = level.triangles[face];
        const std::array corners{a, b, c};
        const std::array hashes{hash_of(a), hash_of(b), hash_of(c)};
        for (size_t from = 2, to = 0; to < 3; from = to++)
            if (!is_on_rim(corners[from], corners[to]) &&
                segment_overlaps(corners[from].flat(), corners[to].flat(), box))
                sum += hashes[from] * std::rotl(hashes[to], 29) - hashes[to] * std::rotl(hashes[from], 29);
    }
    return sum == 0;
}

/// Unbroken faces cover each point of the box equally often, so one point tells how many layers there are.
bool is_one_sheet(std::span<const uint32_t> faces, const LevelSurface& level, const Aabb2& box) {
    const Vec2 size = box.high - box.low;
    const Vec2 probe = box.low + Vec2{0.41421F * size.x, 0.73205F * size.y};  // Off the edges of a regular grid.
    const auto covers = [&](uint32_t face) {
        const Triangle& triangle = level.triangles[face];
        return plan_bounds(triangle).contains(probe) && sample_plane(triangle, probe).inside >= 0;
    };
    return std::ranges::count_if(faces, covers) == 1 && is_unbroken(faces, level, box);
}

/// Whether a body could not step onto the overlay, which is then a bridge, or could walk under the sheet on it.
bool stands_apart(const Triangle& overlay, std::span<const uint32_t> sheet, const LevelSurface& level, const Aabb2& box,
                  const MeshSettings& settings) {
    const auto is_apart_at = [&](Vec2 point) {
        const float rise_m = sample_plane(overlay, point).z - top_of(sheet, level, point);
        return rise_m > settings.climb_m || rise_m < -settings.height_m;
    };
    const Vec2 centroid = (overlay.a + overlay.b + overlay.c).flat() * (1.F / 3);
    if (box.contains(centroid)) return is_apart_at(centroid);
    const Vec2 nearest = nearest_on_face(overlay, (box.low + box.high) * 0.5F);
    return box.contains(nearest) && is_apart_at(nearest);
}

/// Removes what no body can meet: a ceiling far overhead, and water under the land. False if something else is left
/// that does not point up.
bool keep_upward_faces(std::vector<uint32_t>& faces, const LevelSurface& level, const Aabb2& box, float height_m) {
    const auto points_up = [&](uint32_t face) { return level.triangles[face].normal().z > 0; };
    if (std::ranges::all_of(faces, [&](uint32_t face) { return points_up(face) && !level.is_low(face); })) return true;
    HeightRange upward, land;
    for (const uint32_t face : faces) {
        if (!points_up(face)) continue;
        const HeightRange range = heights_over(level.triangles[face], box);
        upward.add(range);
        if (!level.is_low(face)) land.add(range);
    }
    std::erase_if(faces, [&](uint32_t face) {
        const HeightRange range = heights_over(level.triangles[face], box);
        if (!points_up(face)) return range.low_m > upward.high_m + height_m + 1;
        return level.is_low(face) && range.high_m < land.low_m && land.low_m <= land.high_m;
    });
    return std::ranges::all_of(faces, points_up);
}

bool is_sheet_with_overlays(std::span<const uint32_t> faces, const LevelSurface& level, const Aabb2& box,
                            const MeshSettings& settings) {
    std::vector<uint32_t> sheet, overlays;
    std::ranges::partition_copy(faces, std::back_inserter(sheet), std::back_inserter(overlays),
                                [&](uint32_t face) { return level.terrain_of(face) == 0; });
    if (overlays.empty()) return false;
    if (!is_one_sheet(sheet, level, box)) {
        // Roads may be a part of the sheet, with only water over it.
        sheet.assign(faces.begin(), faces.end());
        return std::erase_if(sheet, [&](uint32_t face) { return level.is_low(face); }) > 0 &&
               is_one_sheet(sheet, level, box);
    }
    return std::ranges::none_of(overlays, [&](uint32_t face) {
        return !level.is_low(face) && stands_apart(level.triangles[face], sheet, level, box, settings);
    });
}

}  // namespace

Aabb2 covered_part(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings) {
    const auto [low, high] = box_with_border(job.square, settings);
    return {{std::max(low.x, level.bounds.low.x), std::max(low.y, level.bounds.low.y)},
            {std::min(high.x, level.bounds.high.x), std::min(high.y, level.bounds.high.y)}};
}

float top_of(std::span<const uint32_t> faces, const LevelSurface& level, Vec2 point) {
    constexpr float rounding_m = 0.02F;
    PlaneSample top;
    for (const uint32_t face : faces) {
        const Triangle& triangle = level.triangles[face];
        if (!grown(plan_bounds(triangle), rounding_m).contains(point)) continue;
        PlaneSample sample = sample_plane(triangle, point);
        sample.inside = std::min(sample.inside, 0.F);
        if (std::pair(sample.inside, sample.z) > std::pair(top.inside, top.z)) top = sample;
    }
    return top.z;
}

std::optional<BakeJob> as_open_land(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                                    int coarseness) {
    const Aabb2 box = covered_part(job, level, settings);
    BakeJob open{job.square, BakeMethod::plain, 1, job.triangles};
    std::vector<uint32_t>& faces = open.triangles;
    if (!keep_upward_faces(faces, level, box, settings.height_m)) return std::nullopt;

    const bool is_bare = is_one_sheet(faces, level, box);
    const auto is_like_the_first = [&, is_ground = GroundTest(settings)](uint32_t face) {
        return is_ground(level.triangles[face]) && level.terrain_of(face) == level.terrain_of(faces.front());
    };
    if (is_bare && box == box_with_border(job.square, settings) && std::ranges::all_of(faces, is_like_the_first))
        return open;
    constexpr int min_samples_across = 8;
    if (coarseness == 1 || !(is_bare || is_sheet_with_overlays(faces, level, box, settings))) return std::nullopt;
    open.method = BakeMethod::open_land;
    open.coarseness = std::min(coarseness, job.square.side / min_samples_across);
    return open;
}

}  // namespace hearsay
