#include "perception/sight_batch.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

/// For a world of several visible stats, where each kind's lie in another part of the row.
[[gnu::noinline]] void prefetch_looks_by_kind(const PerceptionContext& context, const Slot* slots, LaneMask lanes) {
    const Scene& scene = context.scene;
    for_each_lane(lanes, [&](int lane) {
        const Slot slot = slots[lane];
        const KindId kind = scene.kinds[slot];
        prefetch_bytes(&scene.bodies[slot], 1);
        if (scene.has_details[raw(kind)] != 0) prefetch_bytes(&scene.homes[slot], 1);
        if (scene.has_detail) prefetch_bytes(&scene.far_states[slot], 1);
        for (const VisibleStat& visible : context.rules.kinds[kind].visible_stats)
            prefetch_bytes(&scene.stats(slot)[raw(visible.stat)], 1);
    });
}

void prefetch_looks(const PerceptionContext& context, const Slot* slots, LaneMask lanes) {
    if (context.rules.visible_stats.size() > 1) return prefetch_looks_by_kind(context, slots, lanes);
    const Scene& scene = context.scene;
    const Body* bodies = scene.bodies.data();
    const double* stats = scene.stat_values.data();
    const size_t stat_count = scene.stat_count;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t slot = slots[static_cast<unsigned>(std::countr_zero(lanes))];
        __builtin_prefetch(bodies + slot);
        __builtin_prefetch(stats + slot * stat_count);
    }
    asm volatile("");  // See prefetch_bytes.
}

}  // namespace

void SightBatch::run(const PerceptionContext& context, std::span<const Slot> observers,
                     std::span<const ViewCone> view_cones) {
    dispatch_avx2<&SightBatch::run_all>(*this, context, observers, view_cones);
}

void SightBatch::run_all(const PerceptionContext& context, std::span<const Slot> observers,
                         std::span<const ViewCone> view_cones) {
    search_.clear();
    LaneMask searched = 0;
    bool filters = false;
    for (size_t observer = 0; observer < observers.size(); ++observer) {
        SightCandidates& candidates = candidates_[observer];
        if (aim(context, observers[observer], view_cones[observers[observer]], candidates)) {
            searched |= lane_bit(static_cast<int>(observer));
            filters |= !candidates.kinds.passes_all();
        }
        ends_[observer] = search_.cones().size();
    }
    search_.run(hits_);
    for (size_t observer = 0, cone = 0, end = 0; observer < observers.size(); ++observer) {
        for (; cone < ends_[observer]; ++cone) end = std::max<size_t>(end, search_.cones()[cone].found_end);
        ends_[observer] = end;
    }
    if (filters) filter_hits(context.scene, observers.size());
    if (context.scene.metric.has_heights)
        for (size_t observer = 0, first = 0; observer < observers.size(); first = ends_[observer++])
            hits_.find_heights(context.scene, first, ends_[observer],
                               context.scene.bodies[observers[observer]].position.z);
    grow_to(visible_mask_, hits_.count / lane_count + 2);
    for (size_t first = 0; first < hits_.count; first += lane_count) {
        const LaneMask lanes = context.terrain.visible_mask(hits_.lines_from(first));
        visible_mask_[first / lane_count] = lanes;
        prefetch_looks(context, &hits_.slots[first], lanes);
    }
    split_by_observer(observers.size(), searched);
}

/// Adds the observer's cones to the search, unless it sees nothing or is in a crowd.
bool SightBatch::aim(const PerceptionContext& context, Slot self, const ViewCone& view_cone,
                     SightCandidates& candidates) {
    const Body& body = context.scene.bodies[self];
    if (view_cone.range_m <= 0 || context.rules.traits_of(body.action).blinds) return false;
    const Sight& sight = context.rules.kinds[body.kind].sight;
    const size_t limit = crowd_threshold(sight.attention);
    candidates.view_cone = view_cone;
    candidates.kinds = {context, sight.notices, sight.shares.empty() ? nullptr : &sight.shares};
    candidates.entries =
        search_.add(context.scene, {body.position.flat(), body.heading, view_cone}, self, candidates.kinds, limit);
    return candidates.entries <= limit;
}

/// Drops the hits that their observers do not notice, which saves their lines of sight.
[[gnu::noinline]] void SightBatch::filter_hits(const Scene& scene, size_t observers) {
    size_t first = 0;
    size_t kept = 0;
    for (size_t observer = 0; observer < observers; ++observer) {
        kept = hits_.filter(scene, candidates_[observer].kinds, first, ends_[observer], kept);
        first = std::exchange(ends_[observer], kept);
    }
    hits_.count = kept;
}

/// Gives each observer its part of the hits.
void SightBatch::split_by_observer(size_t observers, LaneMask searched) {
    size_t first = 0;
    for (size_t observer = 0; observer < observers; ++observer) {
        SightCandidates& candidates = candidates_[observer];
        const size_t count = ends_[observer] - first;
        const bool is_whole = has_lane(searched, static_cast<int>(observer)) && count < lane_count;
        const LaneMask* words = &visible_mask_[first / lane_count];
        const size_t skipped = first % lane_count;
        candidates.xs = is_whole ? &hits_.xs[first] : nullptr;
        candidates.ys = &hits_.ys[first];
        candidates.slots = &hits_.slots[first];
        candidates.visible_mask = (words[0] >> skipped | words[1] << 1U << (lane_count - 1 - skipped)) &
                                  (lane_bit(static_cast<int>(count % lane_count)) - 1);
        first += count;
    }
}

}  // namespace hearsay
