#include "perception/sight.hpp"

#include <algorithm>
#include <bit>

#include "core/simd/cpu_dispatch.hpp"
#include "perception/attention_quota.hpp"

namespace hearsay {
namespace {

/// How many of the keys that `keep_visible` made are no further off than this.
[[gnu::noinline]] size_t count_within(std::span<const int64_t> keys, float range_m) {
    const auto is_within = [&](int64_t key) {
        return std::bit_cast<float>(static_cast<int32_t>(key >> 32U)) <= square(range_m);
    };
    return static_cast<size_t>(std::ranges::count_if(keys, is_within));
}

/// Calls `visit(slot, body, position)` for each visible candidate that no command has removed since the grid was built.
/// One that a command has moved is seen at its grid position: a host may move its puppet before every tick.
/// One that is far is found by its grid position, and seen where it is.
template <bool HasDetail, class Visit>
[[gnu::always_inline]] inline void visit_present(const Scene& scene, const SightCandidates& candidates, Visit& visit) {
    const Body* bodies = scene.bodies.data();
    const auto [xs, ys, slots, visible_mask, entries, view_cone, kinds] = candidates;
    for (LaneMask lanes = visible_mask; lanes != 0; lanes &= lanes - 1) {
        const size_t lane = static_cast<unsigned>(std::countr_zero(lanes));
        const Slot slot = slots[lane];
        const Body& body = bodies[slot];
        if (body.id == invalid_entity) continue;
        Position position{xs[lane], ys[lane], body.position.z};
        if (HasDetail && (body.velocity != Vec2{} || body.position != position) && scene.is_far(slot))
            position = scene.position_of(slot);
        visit(slot, body, position);
    }
}

template <class Visit>
[[gnu::always_inline]] inline void for_each_present(const Scene& scene, const SightCandidates& candidates,
                                                    Visit&& visit) {
    if (scene.has_detail) return visit_present<true>(scene, candidates, visit);
    visit_present<false>(scene, candidates, visit);
}

/// `no_slot` unless the observer has it in sight.
[[gnu::noinline]] Slot slot_in_sight(const PerceptionContext& context, Slot self, ViewCone view_cone, EntityId id) {
    const Slot slot = context.scene.slot_of(id);
    const bool is_seen =
        slot != no_slot && slot != self &&
        has_in_sight(context.terrain, context.scene.bodies[self], view_cone, context.scene.position_of(slot));
    return is_seen && !context.is_hidden_from(self, slot) ? slot : no_slot;
}

/// What is hidden must go before attention is shared out.
[[gnu::noinline]] SightCandidates without_hidden(const PerceptionContext& context, Slot self,
                                                 SightCandidates candidates) {
    for_each_lane(candidates.visible_mask, [&](int lane) {
        if (context.is_hidden_from(self, candidates.slots[lane])) candidates.visible_mask &= ~lane_bit(lane);
    });
    return candidates;
}

}  // namespace

bool finds_gone(const PerceptionContext& context, const Body& body, ViewCone view_cone, EntityId entity,
                Position position) {
    constexpr float same_position_m = 0.05F;
    if (!view_cone.covers(body.heading, position - body.position)) return false;
    const Slot slot = context.scene.slot_of(entity);
    if (slot != no_slot) {
        const Body& item = context.scene.bodies[slot];
        // A far holder may stay in sight for a moment after what it holds has left it.
        const bool has_far_holder = item.holder != no_slot && context.scene.is_far(item.holder);
        if (context.terrain.metric().squared(item.position, position) <=
            square(has_far_holder ? context.scene.far_slack_m : same_position_m))
            return false;
    }
    return has_in_sight(context.terrain, body, view_cone, position);
}

[[gnu::flatten]] std::span<const Percept> SightQuery::look(const PerceptionContext& context, Slot self,
                                                           const SightParams& sight_params, EntityId target,
                                                           Order order, const SightCandidates& candidates) {
    const bool serves = candidates.xs != nullptr && candidates.view_cone == sight_params.view_cone &&
                        candidates.entries <= crowd_threshold(sight_params.attention) &&
                        candidates.kinds == KindFilter(context, sight_params);
    if (!serves) return look_alone(context, self, sight_params, target, order);
    if (context.rules.uses.hiding) return attend_to_unhidden(context, self, sight_params, target, order, candidates);
    return attend_to(context, self, sight_params, target, order, candidates);
}

[[gnu::noinline]] std::span<const Percept> SightQuery::attend_to_unhidden(const PerceptionContext& context, Slot self,
                                                                          const SightParams& sight_params,
                                                                          EntityId target, Order order,
                                                                          const SightCandidates& candidates) {
    return attend_to(context, self, sight_params, target, order, without_hidden(context, self, candidates));
}

[[gnu::noinline]] std::span<const Percept> SightQuery::look_alone(const PerceptionContext& context, Slot self,
                                                                  const SightParams& sight_params, EntityId target,
                                                                  Order order) {
    const float range_m = sight_params.view_cone.range_m;
    if (range_m <= 0) return {};
    if (sight_params.shares != nullptr)
        return look_with_quotas(*this, context, self, sight_params, target, quota_scratch_);
    const Body& body = context.scene.bodies[self];
    const auto attention = static_cast<size_t>(sight_params.attention);
    ConeBand band{body.position.flat(), body.heading, sight_params.view_cone};
    // In a crowd the search starts small and widens only while attention is left, so its cost stays flat.
    const KindFilter kinds(context, sight_params);
    const size_t limit = crowd_threshold(sight_params.attention);
    search_.clear();
    if (const size_t entries = search_.add(context.scene, band, self, kinds, limit); entries > limit) {
        band.view_cone.range_m *= std::sqrt(static_cast<float>(3 * attention) / static_cast<float>(entries));
        search_.run_one(context.scene, band, self, kinds, hits_);
    } else {
        search_.run(hits_);
    }
    size_t visible = 0;
    moved_.clear();
    while (true) {
        filter_hits(context.scene, kinds);
        if (context.scene.metric.has_heights) hits_.find_heights(context.scene, 0, hits_.count, body.position.z);
        if (band.beyond_squared < 0 && band.view_cone.range_m >= range_m && hits_.count < lane_count)
            return attend_to(context, self, sight_params, target, order, candidates_from(context, self, 0));
        for (size_t first = 0; first < hits_.count; first += lane_count)
            visible = keep_visible(context, self, range_m, candidates_from(context, self, first), visible);
        if (band.view_cone.range_m >= range_m) break;
        // The band is 2D, so an entity in it that is far above or below may be further away than one outside it.
        if (visible >= attention && (context.terrain.mesh() == nullptr ||
                                     count_within({visible_.data(), visible}, band.view_cone.range_m) >= attention))
            break;
        band.beyond_squared = square(band.view_cone.range_m);
        band.view_cone.range_m = std::min(band.view_cone.range_m * 1.5F + 0.1F, range_m);
        search_.run_one(context.scene, band, self, kinds, hits_);
    }
    return attend_to_visible(context, self, sight_params, target, visible);
}

void SightQuery::filter_hits(const Scene& scene, KindFilter kinds) {
    if (!kinds.passes_all()) hits_.count = hits_.filter(scene, kinds, 0, hits_.count, 0);
    for (size_t at = 0; at < hits_.count; ++at) prefetch_bytes(&scene.bodies[hits_.slots[at]], 1);
}

SightCandidates SightQuery::candidates_from(const PerceptionContext& context, Slot self, size_t first) const {
    const SightCandidates candidates{&hits_.xs[first], &hits_.ys[first], &hits_.slots[first],
                                     context.terrain.visible_mask(hits_.lines_from(first))};
    return context.rules.uses.hiding ? without_hidden(context, self, candidates) : candidates;
}

std::span<const Percept> SightQuery::attend_to(const PerceptionContext& context, Slot self,
                                               const SightParams& sight_params, EntityId target, Order order,
                                               const SightCandidates& candidates) {
    if (sight_params.shares != nullptr) return attend_by_shares(context, self, sight_params, target, candidates);
    if (order == Order::any && std::popcount(candidates.visible_mask) < sight_params.attention &&
        context.terrain.mesh() == nullptr)
        return dispatch_avx2<&SightQuery::attend_to_all>(
            *this, context, self, sight_params, context.is_every_kind(*sight_params.notices) ? invalid_entity : target,
            candidates);
    return dispatch_avx2<&SightQuery::attend_to_nearest>(*this, context, self, sight_params, target, candidates);
}

std::span<const Percept> SightQuery::attend_to_nearest(const PerceptionContext& context, Slot self,
                                                       const SightParams& sight_params, EntityId target,
                                                       const SightCandidates& candidates) {
    moved_.clear();
    const size_t visible = keep_visible(context, self, sight_params.view_cone.range_m, candidates, 0);
    if (!context.is_every_kind(*sight_params.notices))
        return attend_to_visible(context, self, sight_params, target, visible);
    // Everything in sight is in this list, so the target needs no separate test.
    const size_t kept = std::min(visible, static_cast<size_t>(sight_params.attention));
    put_nearest_first(visible, kept);
    const auto beyond = std::span(attended_).subspan(kept);
    const auto aimed_at = std::ranges::find(beyond, target, [&](Slot slot) { return context.scene.bodies[slot].id; });
    if (aimed_at != beyond.end()) beyond.front() = *aimed_at;
    return percepts_of(context, std::span(attended_).first(kept + (aimed_at != beyond.end() ? 1 : 0)), moved_);
}

/// `unnoticed_target` may be in sight and yet no candidate.
std::span<const Percept> SightQuery::attend_to_all(const PerceptionContext& context, Slot self,
                                                   const SightParams& sight_params, EntityId unnoticed_target,
                                                   const SightCandidates& candidates) {
    PerceptBuilder builder(context, lane_count, percept_buffer_);
    if (builder.has_several_stats()) {
        for_each_present(context.scene, candidates,
                         [&](Slot slot, const Body& other, Position position) { builder.add(slot, other, position); });
    } else {
        for_each_present(context.scene, candidates, [&](Slot slot, const Body& other, Position position) {
            builder.add<false>(slot, other, position);
        });
    }
    if (unnoticed_target == invalid_entity ||
        std::ranges::find(builder.all(), unnoticed_target, &Percept::id) != builder.all().end())
        return builder.all();
    if (const Slot slot = slot_in_sight(context, self, sight_params.view_cone, unnoticed_target); slot != no_slot)
        builder.add(slot, context.scene.bodies[slot], context.scene.position_of(slot));
    return builder.all();
}

[[gnu::noinline]] std::span<const Percept> SightQuery::attend_by_shares(const PerceptionContext& context, Slot self,
                                                                        const SightParams& sight_params,
                                                                        EntityId target,
                                                                        const SightCandidates& candidates) {
    moved_.clear();
    const size_t visible = keep_visible(context, self, sight_params.view_cone.range_m, candidates, 0);
    put_nearest_first(visible, visible);
    const std::vector<AttentionQuota>& shares = *sight_params.shares;
    shares_left_.resize(shares.size());
    std::ranges::transform(shares, shares_left_.begin(), &AttentionQuota::attention);
    size_t kept = 0;
    for (const Slot slot : attended_) {
        size_t share = 0;
        while (!shares[share].kinds.has(context.scene.apparent_kinds[slot])) ++share;
        attended_[kept] = slot;
        kept += shares_left_[share]-- > 0 ? 1 : 0;
    }
    attended_.resize(kept);
    if (target != invalid_entity) add_target(context, self, sight_params.view_cone, target);
    return percepts_of(context, attended_, moved_);
}

size_t SightQuery::keep_visible(const PerceptionContext& context, Slot self, float range_m,
                                const SightCandidates& candidates, size_t visible) {
    grow_to(visible_, visible + lane_count);
    int64_t* keys = visible_.data();
    const Position eye = context.scene.bodies[self].position;
    const DistanceMetric metric = context.terrain.metric();
    for_each_present(context.scene, candidates, [&](Slot slot, const Body& body, Position position) {
        if (std::bit_cast<uint64_t>(position.flat()) != std::bit_cast<uint64_t>(body.position.flat())) [[unlikely]]
            moved_.push_back({position, slot});
        const float squared = metric.squared(position, eye);
        keys[visible] = int64_t{std::bit_cast<int32_t>(squared)} << 32U | slot;
        visible += squared <= square(range_m) ? 1 : 0;  // Height may put it out of range.
    });
    return visible;
}

[[gnu::noinline]] std::span<const Percept> SightQuery::attend_to_visible(const PerceptionContext& context, Slot self,
                                                                         const SightParams& sight_params,
                                                                         EntityId target, size_t visible) {
    const auto attention = static_cast<size_t>(sight_params.attention);
    put_nearest_first(visible, std::min(visible, attention));
    attended_.resize(std::min(visible, attention));
    if (target != invalid_entity && (visible >= attention || !context.is_every_kind(*sight_params.notices)))
        add_target(context, self, sight_params.view_cone, target);
    return percepts_of(context, attended_, moved_);
}

[[gnu::noinline]] void SightQuery::add_target(const PerceptionContext& context, Slot self, ViewCone view_cone,
                                              EntityId target) {
    if (std::ranges::any_of(attended_, [&](Slot slot) { return context.scene.bodies[slot].id == target; })) return;
    if (const Slot slot = slot_in_sight(context, self, view_cone, target); slot != no_slot) attended_.push_back(slot);
}

/// Lists the visible in `attended_`, with at least the nearest `sorted` in order.
[[gnu::noinline]] void SightQuery::put_nearest_first(size_t visible, size_t sorted) {
    int64_t* keys = visible_.data();
    attended_.resize(visible);
    if (visible <= few_keys && put_in_order(keys, visible, attended_.data())) return;
    std::partial_sort(keys, keys + sorted, keys + visible);
    std::transform(keys, keys + visible, attended_.begin(), [](int64_t key) { return static_cast<Slot>(key); });
}

[[gnu::flatten, gnu::noinline]] std::span<const Percept> SightQuery::percepts_of(const PerceptionContext& context,
                                                                                 std::span<const Slot> slots,
                                                                                 std::span<const SeenAt> seen_at) {
    PerceptBuilder builder(context, slots.size(), percept_buffer_);
    for (const Slot slot : slots) {
        const Body& body = context.scene.bodies[slot];
        const auto earlier = std::ranges::find(seen_at, slot, &SeenAt::slot);
        builder.add(slot, body, earlier == seen_at.end() ? context.scene.position_of(slot) : earlier->position);
    }
    return builder.all();
}

}  // namespace hearsay
