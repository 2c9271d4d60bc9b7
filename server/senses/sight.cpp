#include "senses/sight.hpp"

#include <algorithm>
#include <bit>

#include "core/widest.hpp"
#include "senses/shares.hpp"

namespace hearsay {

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

namespace {

template <class Item>
[[gnu::noinline]] void grow(std::vector<Item>& items, size_t least) {
    items.resize(std::max(items.size(), least));
}

/// Points the glimpse at a copy of its visible stats, and returns where that ends.
[[gnu::noinline]] float* copy_stats(Glimpse& seen, const std::vector<StatId>& visible, float* copies) {
    const float* all = std::exchange(seen.stats, copies);
    for (const StatId stat : visible) *copies++ = all[raw(stat)];
    return copies;
}

/// Writes down how entities look, one after another.
class Sketcher {
public:
    /// There is room for `most`.
    Sketcher(const Surroundings& around, size_t most, std::vector<Glimpse>& glimpses, std::vector<float>& stats)
        : scene_(around.scene),
          kinds_(around.rules.kinds.rows.data()),
          visible_(around.rules.visible_stats),
          stat_values_(scene_.stat_values.data()),
          stat_count_(scene_.stat_count) {
        if (glimpses.size() < most) grow(glimpses, most);
        first_ = next_ = glimpses.data();
        if (visible_.empty()) return;
        if (size_t{raw(visible_.back())} + 1 == raw(visible_.front()) + visible_.size()) {
            stat_values_ += raw(visible_.front());
        } else {
            grow(stats, most * visible_.size());
            copies_ = stats.data();
        }
    }

    void add(Slot slot, const Body& body) {
        Glimpse& seen = *next_++;
        seen.id = body.id;
        seen.place = body.place;
        seen.kind = body.kind;
        seen.action = body.action;
        seen.moving = length_squared(body.velocity) > 0;
        seen.stats = stat_values_ + slot * stat_count_;
        __builtin_prefetch(seen.stats);
        if (copies_ != nullptr) [[unlikely]]
            copies_ = copy_stats(seen, visible_, copies_);
        seen.details = {};
        if (has_details(kinds_[raw(body.kind)])) [[unlikely]]
            seen.details = {scene_.homes[slot], body.heading,
                            body.holder == no_slot ? nobody : scene_.bodies[body.holder].id};
    }

    std::span<const Glimpse> all() const { return {first_, next_}; }

private:
    const Scene& scene_;
    const Kind* kinds_;
    const std::vector<StatId>& visible_;
    const float* stat_values_;
    size_t stat_count_;
    float* copies_ = nullptr;  ///< Needed only where hidden stats lie between the visible ones.
    Glimpse* first_;
    Glimpse* next_;
};

/// How many of the keys that `keep_visible` made are no further off than this.
[[gnu::noinline]] size_t count_within(std::span<const int64_t> keys, float range_m) {
    const auto is_within = [&](int64_t key) {
        return std::bit_cast<float>(static_cast<int32_t>(key >> 32U)) <= square(range_m);
    };
    return static_cast<size_t>(std::ranges::count_if(keys, is_within));
}

bool notices_every_kind(const Surroundings& around, const Focus& focus) {
    return focus.notices->members().size() == around.rules.kinds.size();
}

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

template <class Visit>
[[gnu::always_inline]] inline void Eyes::for_each_present(const Scene& scene, Slot self, size_t first, Lanes lanes, Visit&& visit) const {
    const Body* bodies = scene.bodies.data();
    const float* xs = found_.xs.data() + first;
    const float* ys = found_.ys.data() + first;
    const Slot* slots = found_.slots.data() + first;
    const auto same = [](float a, float b) { return std::bit_cast<uint32_t>(a) == std::bit_cast<uint32_t>(b); };
    for_each_lane(lanes, [&](int lane) {
        const Body& body = bodies[slots[lane]];
        // A command may have removed or moved an entity since the grid was sorted.
        if (slots[lane] != self && body.id != nobody && same(body.place.x, xs[lane]) && same(body.place.y, ys[lane]))
            visit(slots[lane], body);
    });
}

std::span<const Glimpse> Eyes::look(const Surroundings& around, Slot self, const Focus& focus, EntityId target,
                                    Order order) {
    if (focus.gaze.range_m <= 0) return {};
    if (focus.shares != nullptr) return look_by_shares(*this, around, self, focus, target);
    return call_widest<&Eyes::look_with_attention>(*this, around, self, focus, target, order);
}

std::span<const Glimpse> Eyes::look_with_attention(const Surroundings& around, Slot self, const Focus& focus,
                                                   EntityId target, Order order) {
    const Body& body = around.scene.bodies[self];
    const auto attention = static_cast<size_t>(focus.attention);
    ConeBand band{body.place, body.heading, focus.gaze};
    const RowsInView rows(around.scene, band.bounds());
    // In a crowd the search starts small and widens only while attention is left, so its cost stays flat.
    if (const size_t enough = 3 * attention; rows.entries > 3 * enough) {
        band.gaze.range_m *= std::sqrt(static_cast<float>(enough) / static_cast<float>(rows.entries));
        return take_in_outwards(around, self, focus, target, band, find_visible(around, self, focus, band, 0));
    }
    const bool notices_all = notices_every_kind(around, focus);
    find(around.scene, band, rows, notices_all ? nullptr : focus.notices);
    const Lanes lanes = unhidden(around.terrain, body.place, 0);
    if (order == Order::any && notices_all && around.terrain.mesh() == nullptr && found_.count <= lane_count &&
        static_cast<size_t>(std::popcount(lanes)) <= attention)
        return call_widest<&Eyes::sketch_present>(*this, around, self, lanes);
    return take_in_outwards(around, self, focus, target, band, keep_visible(around, self, focus.gaze.range_m, lanes, 0));
}

std::span<const Glimpse> Eyes::sketch_present(const Surroundings& around, Slot self, Lanes lanes) {
    Sketcher sketcher(around, lane_count, glimpses_, stats_);
    for_each_present(around.scene, self, 0, lanes, [&](Slot slot, const Body& other) { sketcher.add(slot, other); });
    return sketcher.all();
}

[[gnu::noinline]] size_t Eyes::find_visible(const Surroundings& around, Slot self, const Focus& focus,
                                            const ConeBand& band, size_t visible) {
    find(around.scene, band, {around.scene, band.bounds()}, notices_every_kind(around, focus) ? nullptr : focus.notices);
    return keep_visible(around, self, focus.gaze.range_m, unhidden(around.terrain, band.eye, 0), visible);
}

[[gnu::noinline]] std::span<const Glimpse> Eyes::take_in_outwards(const Surroundings& around, Slot self,
                                                                  const Focus& focus, EntityId target, ConeBand band,
                                                                  size_t visible) {
    const auto attention = static_cast<size_t>(focus.attention);
    while (band.gaze.range_m < focus.gaze.range_m) {
        // The band is flat, so one in it that is high above or below may be further off than one outside it.
        if (visible >= attention && (around.terrain.mesh() == nullptr ||
                                     count_within({visible_.data(), visible}, band.gaze.range_m) >= attention))
            break;
        band.beyond_squared = square(band.gaze.range_m);
        band.gaze.range_m = std::min(band.gaze.range_m * 1.5F + 0.1F, focus.gaze.range_m);
        visible = find_visible(around, self, focus, band, visible);
    }
    take_in_nearest(visible, attention);
    if (target != nobody && (visible >= attention || !notices_every_kind(around, focus)))
        take_in_target(around, self, focus.gaze, target);
    return glimpse(around, taken_in_);
}

void Eyes::find(const Scene& scene, const ConeBand& band, const RowsInView& rows, const KindSet* notices) {
    found_.count = 0;
    found_.make_room(rows.entries);
    find_in_cone(scene.moving, rows.moving, band, found_);
    if (rows.still.count > 0) find_in_cone(scene.still, rows.still, band, found_);
    if (notices != nullptr) keep_noticed(scene, *notices);
    const Body* bodies = scene.bodies.data();
    const Slot* slots = found_.slots.data();
    for (size_t first = 0; first < found_.count; first += 8) {
#pragma GCC unroll 8
        for (size_t at = 0; at < 8; ++at) __builtin_prefetch(bodies + slots[first + at]);
    }
}

Lanes Eyes::unhidden(const Terrain& terrain, Vec2 eye, size_t first) const {
    const int count = static_cast<int>(std::min<size_t>(found_.count - first, lane_count));
    return terrain.unhidden(eye, &found_.xs[first], &found_.ys[first], count);
}

[[gnu::noinline]] size_t Eyes::keep_visible(const Surroundings& around, Slot self, float range_m, Lanes first_unhidden,
                                            size_t visible) {
    if (visible_.size() < visible + found_.count) visible_.resize(visible + found_.count);
    int64_t* keys = visible_.data();
    const Vec2 eye = around.scene.bodies[self].place;
    const Ruler ruler = around.terrain.ruler();
    for (size_t first = 0; first < found_.count; first += lane_count) {
        const Lanes lanes = first == 0 ? first_unhidden : unhidden(around.terrain, eye, first);
        for_each_present(around.scene, self, first, lanes, [&](Slot slot, const Body& body) {
            const float squared = ruler.squared(body.place, eye);
            keys[visible] = int64_t{std::bit_cast<int32_t>(squared)} << 32U | slot;
            visible += squared <= square(range_m) ? 1 : 0;  // Height may put it out of range.
        });
    }
    return visible;
}

[[gnu::noinline]] void Eyes::take_in_target(const Surroundings& around, Slot self, Gaze gaze, EntityId target) {
    if (std::ranges::any_of(taken_in_, [&](Slot slot) { return around.scene.bodies[slot].id == target; })) return;
    const Slot slot = around.scene.slot_of(target);
    if (slot != no_slot && slot != self &&
        has_in_sight(around.terrain, around.scene.bodies[self], gaze, around.scene.bodies[slot].place))
        taken_in_.push_back(slot);
}

[[gnu::noinline]] void Eyes::take_in_nearest(size_t visible, size_t attention) {
    const size_t kept = std::min(visible, attention);
    int64_t* keys = visible_.data();
    taken_in_.resize(visible);
    if (visible > few_keys || !put_in_order(keys, visible, taken_in_.data())) {
        std::partial_sort(keys, keys + kept, keys + visible);
        std::transform(keys, keys + kept, taken_in_.begin(), [](int64_t key) { return static_cast<Slot>(key); });
    }
    taken_in_.resize(kept);
}

[[gnu::noinline]] void Eyes::keep_noticed(const Scene& scene, const KindSet& notices) {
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

[[gnu::noinline]] std::span<const Glimpse> Eyes::glimpse(const Surroundings& around, std::span<const Slot> slots) {
    Sketcher sketcher(around, slots.size(), glimpses_, stats_);
    for (const Slot slot : slots) sketcher.add(slot, around.scene.bodies[slot]);
    return sketcher.all();
}

}  // namespace hearsay
