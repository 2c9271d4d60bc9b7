#pragma once

#include <algorithm>
#include <span>

#include "core/simd/prefetch.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

/// Prefetches the data of the agents that think next. It affects no result.
///
/// A processor drops prefetches that come in a burst, so these go about a dozen cache lines at a time, between the
/// steps of a think. What the next think needs first is prefetched twice. The order was found by measuring.
class ThinkPrefetcher final : public PrefetchHook {
public:
    ThinkPrefetcher(const SimState& state, std::span<const Slot> due, size_t turn)
        : state_(state),
          due_(due),
          turn_(turn),
          next_(*state.minds[ahead(1)]),
          after_that_(ahead(2)),
          mind_after_that_(state.minds[after_that_].get()) {}

    /// A TLB miss stalls the processor, but several can be served at once. So this touches the pages of several agents
    /// together.
    [[gnu::always_inline]] void before_think() const {
        if (turn_ % SightBatch::capacity == 0) prefetch_mind_pages(some_ahead(2, SightBatch::capacity));
        if (turn_ % 4 == 1) touch_for_looking(some_ahead(SightBatch::capacity + 3, 4));
        if (turn_ % 4 == 3) touch_for_deciding(some_ahead(3, 4));
        if (!state_.world.exceeds_cpu_cache()) return;
        const Position eye = state_.world.scene.bodies[due_[turn_]].position;
        state_.world.terrain->prefetch_beyond(eye.flat());
        state_.world.scene.moving.prefetch_beyond(eye.flat());
    }

    [[gnu::always_inline]] void before_looking(const Mind& present) const {
        sightings().prefetch_who_and_when();
        present.memory.associations().prefetch_strongest();
    }

    [[gnu::always_inline]] void before_perception_update() const { sightings().prefetch_where(); }
    [[gnu::always_inline]] void before_deciding() const { prefetch_bytes(mind_after_that_, sizeof(Mind)); }

    /// While deciding.
    void fetch() const override {
        sightings().prefetch_looks();
        next_.memory.associations().prefetch_slots();
        prefetch_bytes(&state_.world.activities[after_that_], sizeof(Activity));
        prefetch_bytes(&state_.world.move_states[after_that_], sizeof(MoveState));
    }

    [[gnu::always_inline]] void after_deciding() const {
        prefetch_bytes(mind_after_that_, sizeof(Mind));
        prefetch_bytes(next_.stack.data(), 1);
        if (next_.stack.size() > 1) prefetch_bytes(&next_.stack.back().pushed_at, 1);
        if (!next_.option_blocks.empty()) prefetch_bytes(next_.option_blocks.data(), 1);
        next_.memory.associations().prefetch_chains();
    }

    [[gnu::always_inline]] void after_think() const { sightings().prefetch_who_and_when(); }

private:
    Slot ahead(size_t turns) const { return due_[std::min(turn_ + turns, due_.size() - 1)]; }
    const Sightings& sightings() const { return next_.memory.sightings(); }

    std::span<const Slot> some_ahead(size_t turns, size_t maximum) const {
        const std::span<const Slot> rest = due_.subspan(std::min(turn_ + turns, due_.size()));
        return rest.first(std::min(maximum, rest.size()));
    }

    void prefetch_mind_pages(std::span<const Slot> slots) const {
        for (const Slot slot : slots) prefetch_bytes(state_.minds[slot].get(), 1);
    }

    void touch_for_looking(std::span<const Slot> slots) const {
        for (const Slot slot : slots) {
            prefetch_bytes(&state_.minds[slot], 1);
            prefetch_bytes(&state_.world.scene.bodies[slot], 1);
            prefetch_bytes(&state_.view_cones[slot], 1);
        }
    }

    void touch_for_deciding(std::span<const Slot> slots) const {
        const World& world = state_.world;
        for (const Slot slot : slots) {
            prefetch_bytes(&world.entity_flags[slot], 1);
            prefetch_bytes(&state_.think_at[slot], 1);
            prefetch_bytes(&world.activities[slot], 1);
            prefetch_bytes(&world.move_states[slot], 1);
            prefetch_bytes(&world.scene.homes[slot], 1);
            prefetch_bytes(world.scene.stats(slot).data(), 1);
        }
    }

    const SimState& state_;
    std::span<const Slot> due_;
    size_t turn_;
    const Mind& next_;
    Slot after_that_;
    const Mind* mind_after_that_;
};

}  // namespace hearsay
