#include "box_sliding.hpp"

#include <array>
#include <optional>

#include "geometry.hpp"
#include "hearsay/v1/update.pb.h"

namespace hearsay::client {
namespace {

constexpr float box_skin_m = 0.01F;

struct BoxHit {
    float share = 0;
    float x = 0, y = 0;  ///< The face's outward normal.
    float room_m = 0;    ///< How far the body may move against it.
};

std::optional<BoxHit> hit_on(const Box& box, const v1::Gait& gait, Vec3 from, Vec3 way) {
    if (from.z + gait.height_m() <= box.base.z || from.z >= box.base.z + box.size.z - 0.1F) return std::nullopt;
    struct Face {
        float x, y, gap_m, gain_m;
    };
    const auto face = [&](float x, float y, float width_m) {
        const float gap_m = (from.x - box.base.x) * x + (from.y - box.base.y) * y - (width_m / 2 + gait.radius_m());
        return Face{x, y, gap_m, way.x * x + way.y * y};
    };
    const std::array faces{face(box.facing_x, box.facing_y, box.size.x), face(-box.facing_x, -box.facing_y, box.size.x),
                           face(-box.facing_y, box.facing_x, box.size.y),
                           face(box.facing_y, -box.facing_x, box.size.y)};
    float enter = 0, leave = 1;
    for (const Face& each : faces) {
        const bool starts_outside = each.gap_m >= 0, ends_outside = each.gap_m + each.gain_m >= 0;
        if (starts_outside && ends_outside) return std::nullopt;
        if (starts_outside) enter = std::max(enter, -each.gap_m / each.gain_m);
        if (ends_outside) leave = std::min(leave, -each.gap_m / each.gain_m);
    }
    const Face met = std::ranges::max(faces, {}, [&](const Face& each) { return each.gap_m + each.gain_m * enter; });
    if (enter >= leave || (met.gap_m < 0 && met.gain_m > -box_skin_m * flat_distance({}, way))) return std::nullopt;
    return BoxHit{enter, met.x, met.y, met.gap_m < 0 ? 0 : met.gap_m - box_skin_m};
}

}  // namespace

Vec3 slide_along_boxes(std::span<const Box> boxes, const v1::Gait& gait, Vec3 from, Vec3 step,
                       const std::function<Vec3(Vec3)>& on_ground) {
    constexpr int tries = 3;
    Vec3 until_first_hit;
    for (int attempt = 0; attempt <= tries; ++attempt) {
        const Vec3 end = on_ground(attempt < tries ? step : until_first_hit);
        const Vec3 way{end.x - from.x, end.y - from.y};
        std::optional<BoxHit> first;
        for (const Box& box : boxes)
            if (const auto hit = hit_on(box, gait, from, way); hit && (!first || hit->share < first->share))
                first = hit;
        if (!first) return end;
        if (attempt == 0)
            until_first_hit = between({}, way, std::max(first->share - box_skin_m / flat_distance({}, way), 0.F));
        const float back_m = -(way.x * first->x + way.y * first->y) - first->room_m;
        step = {way.x + first->x * back_m, way.y + first->y * back_m};
    }
    return from;
}

}  // namespace hearsay::client
