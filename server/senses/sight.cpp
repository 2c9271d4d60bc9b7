#include "senses/sight.hpp"

#include <algorithm>
#include <bit>

#include "core/prefetch.hpp"

namespace hearsay {
namespace {

/// The rows of both grids that a band may lie in.
struct RowsInView {
    RowsInView(const Scene& scene, const Box& bounds)
        : moving(scene.moving.rows_of(bounds)), entries(moving.entries()) {
        if (scene.still.size() == 0) return;
        still = scene.still.rows_of(bounds);
        entries += still.entries();
    }

    Grid::Rows moving, still{};
    size_t entries;
};

/// Writes the slots in order of their keys, which all differ. For a few, counting beats a sort's wrong guesses.
void put_in_order(std::span<uint64_t> keys, Slot* slots) {
    constexpr size_t few = 24;
    if (keys.size() > few) {
        std::ranges::sort(keys);
        for (const uint64_t key : keys) *slots++ = static_cast<Slot>(key);
        return;
    }
    for (const uint64_t key : keys) {
        size_t rank = 0;
        for (const uint64_t other : keys) rank += other < key ? 1 : 0;
        slots[rank] = static_cast<Slot>(key);
    }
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
    ConeBand band{body.place, body.heading, focus.gaze};
    RowsInView rows(around.scene, band.bounds());
    // In a crowd the search starts small and widens only while attention is left, so its cost stays flat.
    if (const size_t enough = 4 * attention; rows.entries > 2 * enough) {
        band.gaze.range_m *= std::sqrt(static_cast<float>(enough) / static_cast<float>(rows.entries));
        rows = {around.scene, band.bounds()};
    }
    while (true) {
        found_.count = 0;
        found_.make_room(rows.entries);
        find_in_cone(around.scene.moving, rows.moving, band, found_);
        if (rows.still.count > 0) find_in_cone(around.scene.still, rows.still, band, found_);
        keep_visible(around, self, focus);
        if (band.gaze.range_m >= range_m || visible_.size() >= attention) break;
        band.beyond_squared = square(band.gaze.range_m);
        band.gaze.range_m = std::min(band.gaze.range_m * 1.5F + 0.1F, range_m);
        rows = {around.scene, band.bounds()};
    }
    const bool saw_all = visible_.size() < attention && focus.notices->members().size() == around.rules.kinds.size();
    if (visible_.size() > attention) {
        std::nth_element(visible_.begin(), visible_.begin() + focus.attention, visible_.end());
        visible_.resize(attention);
    }
    taken_in_.resize(visible_.size());
    put_in_order(visible_, taken_in_.data());
    if (target != nobody && !saw_all) {
        const Slot slot = around.scene.slot_of(target);
        if (slot != no_slot && slot != self && std::ranges::find(taken_in_, slot) == taken_in_.end() &&
            has_in_sight(around.terrain, body, focus.gaze, around.scene.bodies[slot].place))
            taken_in_.push_back(slot);
    }
    return glimpse(around, taken_in_);
}

void Eyes::keep_visible(const Surroundings& around, Slot self, const Focus& focus) {
    const Scene& scene = around.scene;
    const Vec2 eye = scene.bodies[self].place;
    if (focus.notices->members().size() < around.rules.kinds.size()) keep_noticed(scene, *focus.notices);

    for (size_t at = 0; at < found_.count; ++at) prefetch_bytes(&scene.bodies[found_.slots[at]], 1);
    for (size_t first = 0; first < found_.count; first += lane_count) {
        const int count = static_cast<int>(std::min<size_t>(found_.count - first, lane_count));
        for_each_lane(around.terrain.unhidden(eye, &found_.xs[first], &found_.ys[first], count), [&](int lane) {
            const size_t at = first + static_cast<size_t>(lane);
            const Slot slot = found_.slots[at];
            // A command may have removed or moved an entity since the grid was sorted.
            const Body& other = scene.bodies[slot];
            if (slot == self || other.id == nobody || other.place != Vec2{found_.xs[at], found_.ys[at]}) return;
            prefetch_bytes(scene.stats(slot).data(), 1);
            const float squared = distance_squared(other.place, eye);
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
