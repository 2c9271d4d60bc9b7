#include "space/mesh/box_collision.hpp"

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {

template <class Visit>
void BoxCollision::for_each_near(const Aabb2& area, Visit visit) const {
    // The corner of a turned box grows by up to the square root of two times the radius.
    boxes_.for_each_near(area, 1.5F * radius_m_, visit);
}

bool BoxCollision::fits(Position position) const {
    bool is_clear = true;
    for_each_near({position.flat(), position.flat()}, [&](EntityId /*id*/, const ObstacleBox& box) {
        is_clear = is_clear && !(box.stops_at(position.z, ground_.settings().height_m) &&
                                 box.footprint(radius_m_).distance_to(position.flat()) < 0);
    });
    return is_clear;
}

std::optional<BoxCollision::Hit> BoxCollision::first_hit(Position from, Vec2 to) const {
    constexpr float level_for_m = 0.5F;
    const Vec2 way = to - from.flat();
    std::optional<Hit> first;
    for_each_near(ObstacleBoxes::bounds_of(from.flat(), to), [&](EntityId id, const ObstacleBox& box) {
        const Footprint footprint = box.footprint(radius_m_);
        const LineSpan span = LineSpan::inside(footprint, from.flat(), to);
        if (span.empty() || (first && first->share <= span.enter)) return;
        const Vec2 contact = from + way * span.enter;
        const Footprint::Face& face = footprint.outermost_face(contact);
        const float gap_m = face.distance_to(from.flat() - footprint.centre());
        if (gap_m < 0 && dot(way, face.normal) > -skin_m * length(way)) return;
        const float z = length(way) * span.enter < level_for_m ? from.z : ground_.beside(from, contact).z;
        if (box.stops_at(z, ground_.settings().height_m))
            first = {id, span.enter, face.normal, gap_m < 0 ? 0 : gap_m - skin_m};
    });
    return first;
}

Position BoxCollision::slide(Position from, Vec2 step, const GroundSlide& slide_on_ground) const {
    constexpr int tries = 3;
    Vec2 until_first_hit;
    for (int attempt = 0; attempt <= tries; ++attempt) {
        const Position end = slide_on_ground(attempt < tries ? step : until_first_hit);
        const std::optional<Hit> hit = first_hit(from, end.flat());
        if (!hit) return end;
        step = end - from;
        if (attempt == 0) until_first_hit = direction_or(step, {}) * std::max(length(step) * hit->share - skin_m, 0.F);
        step += hit->normal * (-dot(step, hit->normal) - hit->room_m);
    }
    return from;
}

std::optional<Position> BoxCollision::nearest_fit(Position position, float reach_m,
                                                  const GroundSlide& slide_on_ground) const {
    if (fits(position)) return position;
    std::vector<Vec2> steps;
    for_each_near(Aabb2::around(position.flat(), reach_m), [&](EntityId /*id*/, const ObstacleBox& box) {
        const Footprint footprint = box.footprint(radius_m_ + 2 * skin_m);
        for (const Footprint::Face& face : footprint.faces())
            steps.push_back(face.normal * -face.distance_to(position.flat() - footprint.centre()));
    });
    std::ranges::stable_sort(steps, {}, length_squared);
    for (const Vec2 step : steps) {
        if (length(step) > reach_m) break;
        if (const Position end = slide_on_ground(step); fits(end)) return end;
    }
    return std::nullopt;
}

}  // namespace hearsay
