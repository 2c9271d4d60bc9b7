#include "senses/sight.hpp"

#include <algorithm>
#include <bit>

#include "core/prefetch.hpp"
#include "senses/shares.hpp"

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

}  // namespace

bool finds_gone(const Surroundings& around, const Body& body, Gaze gaze, EntityId entity, Vec2 place) {
    constexpr float same_place_m = 0.05F;
    if (!gaze.covers(body.heading, place - body.place)) return false;
    const Slot slot = around.scene.slot_of(entity);
    if (slot != no_slot &&
        around.terrain.ruler().squared(around.scene.bodies[slot].place, place) <= square(same_place_m))
        return false;
    return has_in_sight(around.terrain, body, gaze, place);
}

std::span<const Glimpse> Eyes::look(const Surroundings& around, Slot self, const Focus& focus, EntityId target) {
    const Body& body = around.scene.bodies[self];
    const float range_m = focus.gaze.range_m;
    const auto attention = static_cast<size_t>(focus.attention);
    if (range_m <= 0) return {};
    if (focus.shares != nullptr) return look_by_shares(*this, around, self, focus, target);

    size_t visible = 0;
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
        visible = keep_visible(around, self, focus, visible);
        if (around.terrain.mesh() != nullptr) visible = measure_through_the_air(around.scene, self, range_m, visible);
        if (band.gaze.range_m >= range_m || visible >= attention) break;
        band.beyond_squared = square(band.gaze.range_m);
        band.gaze.range_m = std::min(band.gaze.range_m * 1.5F + 0.1F, range_m);
        rows = {around.scene, band.bounds()};
    }
    const bool saw_all = visible < attention && focus.notices->members().size() == around.rules.kinds.size();
    take_in_nearest(visible, attention);
    if (target != nobody && !saw_all) {
        const Slot slot = around.scene.slot_of(target);
        if (slot != no_slot && slot != self && std::ranges::find(taken_in_, slot) == taken_in_.end() &&
            has_in_sight(around.terrain, body, focus.gaze, around.scene.bodies[slot].place))
            taken_in_.push_back(slot);
    }
    return glimpse(around, taken_in_);
}

void Eyes::take_in_nearest(size_t visible, size_t attention) {
    const size_t kept = std::min(visible, attention);
    int64_t* keys = visible_.data();
    taken_in_.resize(visible);
    if (visible <= few_keys) {
        put_in_order(keys, visible, taken_in_.data());
    } else {
        std::partial_sort(keys, keys + kept, keys + visible);
        std::transform(keys, keys + kept, taken_in_.begin(), [](int64_t key) { return static_cast<Slot>(key); });
    }
    taken_in_.resize(kept);
}

size_t Eyes::keep_visible(const Surroundings& around, Slot self, const Focus& focus, size_t visible) {
    const Scene& scene = around.scene;
    const Vec2 eye = scene.bodies[self].place;
    if (focus.notices->members().size() < around.rules.kinds.size()) keep_noticed(scene, *focus.notices);

    if (visible_.size() < visible + found_.count + few_keys) visible_.resize(visible + found_.count + few_keys);
    int64_t* keys = visible_.data();
    const Body* bodies = scene.bodies.data();
    for (size_t first = 0; first < found_.count; first += 8) {
#pragma GCC unroll 8
        for (size_t at = 0; at < 8; ++at) __builtin_prefetch(bodies + found_.slots[first + at]);
    }
    for (size_t first = 0; first < found_.count; first += lane_count) {
        const int count = static_cast<int>(std::min<size_t>(found_.count - first, lane_count));
        const float* xs = &found_.xs[first];
        const float* ys = &found_.ys[first];
        const Slot* slots = &found_.slots[first];
        for_each_lane(around.terrain.unhidden(eye, xs, ys, count), [&](int lane) {
            const Slot slot = slots[lane];
            const Vec2 place{xs[lane], ys[lane]};
            // A command may have removed or moved an entity since the grid was sorted.
            if (slot == self || bodies[slot].id == nobody ||
                std::bit_cast<uint64_t>(bodies[slot].place) != std::bit_cast<uint64_t>(place))
                return;
            prefetch_bytes(scene.stats(slot).data(), 1);
            keys[visible++] = int64_t{std::bit_cast<int32_t>(distance_squared(place, eye))} << 32U | slot;
        });
    }
    return visible;
}

size_t Eyes::measure_through_the_air(const Scene& scene, Slot self, float range_m, size_t visible) {
    size_t kept = 0;
    for (const int64_t key : std::span(visible_).first(visible)) {
        const auto slot = static_cast<Slot>(key);
        const float squared = Ruler{true}.squared(scene.bodies[slot].place, scene.bodies[self].place);
        if (squared <= square(range_m)) visible_[kept++] = int64_t{std::bit_cast<int32_t>(squared)} << 32U | slot;
    }
    return kept;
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
    const std::span<const StatId> visible_stats = around.rules.visible_stats;
    const float* stat_values = scene.stat_values.data();
    const size_t stat_count = scene.stat_count;
    const Body* bodies = scene.bodies.data();
    const Kind* kinds = around.rules.kinds.rows.data();
    if (glimpses_.size() < slots.size()) glimpses_.resize(slots.size());
    if (stats_.size() < slots.size() * visible_stats.size()) stats_.resize(slots.size() * visible_stats.size());
    float* stats = stats_.data();
    Glimpse* seen = glimpses_.data();
    for (const Slot slot : slots) {
        const Body& body = bodies[slot];
        seen->id = body.id;
        seen->place = body.place;
        seen->kind = body.kind;
        seen->action = body.action;
        seen->moving = length_squared(body.velocity) > 0;
        seen->stats = stats;
        const float* all_stats = stat_values + slot * stat_count;
        for (const StatId stat : visible_stats) *stats++ = all_stats[raw(stat)];
        seen->details = {};
        if (has_details(kinds[raw(body.kind)]))
            seen->details = {scene.homes[slot], body.heading,
                             body.holder == no_slot ? nobody : scene.bodies[body.holder].id};
        ++seen;
    }
    return {glimpses_.data(), slots.size()};
}

}  // namespace hearsay
