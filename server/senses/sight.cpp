#include "senses/sight.hpp"

#include <algorithm>
#include <bit>

namespace hearsay {
namespace {

/// In a crowd the search starts this small and widens only while attention is left, so its cost stays flat.
float first_reach(const Scene& scene, const ConeBand& band, int attention) {
    const Box bounds = band.bounds();
    const size_t entries = scene.moving.rows_of(bounds).entries() + scene.still.rows_of(bounds).entries();
    const auto enough = static_cast<float>(attention) * 4;
    const auto crowd = static_cast<float>(entries);
    return crowd > 2 * enough ? band.reach_m * std::sqrt(enough / crowd) : band.reach_m;
}

}  // namespace

bool finds_gone(const Surroundings& around, const Body& body, Gaze gaze, EntityId entity, Vec2 place) {
    constexpr float same_place_m = 0.05F;
    if (!gaze.covers(body.heading, place - body.place)) return false;
    const Slot slot = around.scene.slot_of(entity);
    if (slot != no_slot && distance_squared(around.scene.bodies[slot].place, place) <= square(same_place_m))
        return false;
    return around.terrain.line_of_sight(body.place, place);
}

std::span<const Glimpse> Eyes::look(const Surroundings& around, Slot self, const Focus& focus, EntityId target) {
    const Body& body = around.scene.bodies[self];
    const float range_m = focus.gaze.range_m;
    const auto attention = static_cast<size_t>(focus.attention);
    if (range_m <= 0) return {};

    visible_.clear();
    ConeBand band{body.place, body.heading, focus.gaze.cos_half, -1, range_m};
    band.reach_m = first_reach(around.scene, band, focus.attention);
    search(around, self, focus, band);
    while (band.reach_m < range_m && visible_.size() < attention) {
        band.beyond_squared = square(band.reach_m);
        band.reach_m = std::min(band.reach_m * 1.5F, range_m);
        search(around, self, focus, band);
    }
    const bool saw_all = visible_.size() < attention && focus.notices->members().size() == around.rules.kinds.size();
    if (visible_.size() > attention) {
        std::nth_element(visible_.begin(), visible_.begin() + focus.attention, visible_.end());
        visible_.resize(attention);
    }
    std::sort(visible_.begin(), visible_.end());

    taken_in_.clear();
    for (const uint64_t key : visible_) taken_in_.push_back(static_cast<Slot>(key));
    if (target != nobody && !saw_all) {
        const Slot slot = around.scene.slot_of(target);
        if (slot != no_slot && slot != self && std::ranges::find(taken_in_, slot) == taken_in_.end() &&
            has_in_sight(around.terrain, body, focus.gaze, around.scene.bodies[slot].place))
            taken_in_.push_back(slot);
    }
    return glimpse(around, taken_in_);
}

void Eyes::search(const Surroundings& around, Slot self, const Focus& focus, const ConeBand& band) {
    const Scene& scene = around.scene;
    const Box bounds = band.bounds();
    found_.count = 0;
    find_in_cone(scene.moving, band, bounds, found_);
    if (scene.still.size() > 0) find_in_cone(scene.still, band, bounds, found_);
    if (focus.notices->members().size() < around.rules.kinds.size()) keep_noticed(scene, *focus.notices);

    for (size_t first = 0; first < found_.count; first += lane_count) {
        const int count = static_cast<int>(std::min<size_t>(found_.count - first, lane_count));
        for_each_lane(around.terrain.unhidden(band.eye, &found_.xs[first], &found_.ys[first], count), [&](int lane) {
            const size_t at = first + static_cast<size_t>(lane);
            const Slot slot = found_.slots[at];
            // A command may have removed or moved an entity since the grid was sorted.
            const Body& other = scene.bodies[slot];
            if (slot == self || other.id == nobody || other.place != Vec2{found_.xs[at], found_.ys[at]}) return;
            const float squared = distance_squared(other.place, band.eye);
            visible_.push_back(uint64_t{std::bit_cast<uint32_t>(squared)} << 32U | slot);
        });
    }
}

void Eyes::keep_noticed(const Scene& scene, const KindSet& notices) {
    size_t kept = 0;
    for (size_t at = 0; at < found_.count; ++at) {
        const Slot slot = found_.slots[at];
        found_.xs[kept] = found_.xs[at];
        found_.ys[kept] = found_.ys[at];
        found_.slots[kept] = slot;
        kept += notices.has(scene.bodies[slot].kind) ? 1 : 0;
    }
    found_.count = kept;
}

std::span<const Glimpse> Eyes::glimpse(const Surroundings& around, std::span<const Slot> slots) {
    const Scene& scene = around.scene;
    const std::vector<StatId>& visible_stats = around.rules.visible_stats;
    if (glimpses_.size() < slots.size()) glimpses_.resize(slots.size());
    if (stats_.size() < slots.size() * visible_stats.size()) stats_.resize(slots.size() * visible_stats.size());
    float* stats = stats_.data();
    for (size_t i = 0; i < slots.size(); ++i) {
        const Body& body = scene.bodies[slots[i]];
        Glimpse& seen = glimpses_[i];
        seen = {body.id, body.place, body.kind, body.action, body.velocity != Vec2{}, stats, {}};
        for (const StatId stat : visible_stats) *stats++ = scene.stats(slots[i])[raw(stat)];
        if (has_details(around.rules.kinds[body.kind]))
            seen.details = {scene.homes[slots[i]], body.heading,
                            body.holder == no_slot ? nobody : scene.bodies[body.holder].id};
    }
    return {glimpses_.data(), slots.size()};
}

}  // namespace hearsay
