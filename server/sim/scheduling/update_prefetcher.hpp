#pragma once

#include "core/simd/prefetch.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

/// Prefetches for a pass over a set of slots, where they are too scattered for the processor to foresee. It affects no
/// result. There are two stages, since which stats and tiles an entity needs is known only from its body.
class UpdatePrefetcher {
public:
    /// `lanes_of(block)` gives the slots that the pass visits in a block. Calls `visit(block, lanes)` for each block in
    /// [first, last) that has any.
    template <class LanesOf, class Visit>
    static void for_each_block(const SimState& state, size_t first, size_t last, LanesOf lanes_of, Visit visit) {
        const UpdatePrefetcher prefetcher(state);
        Cursor early{first}, late{first};
        for (size_t block = first; block < last; ++block) {
            const LaneMask lanes = lanes_of(block);
            if (lanes == 0) continue;
            const int count = std::popcount(lanes);
            early.advance(count, early_lead, last, lanes_of, [&](Slot slot) { prefetcher.columns_of(slot); });
            late.advance(count, late_lead, last, lanes_of, [&](Slot slot) { prefetcher.dependents_of(slot); });
            visit(block, lanes);
        }
    }

    /// The same for all that the tick updates.
    template <class Visit>
    static void for_each_block(const SimState& state, size_t first, size_t last, Visit visit) {
        for_each_block(state, first, last, [&](size_t block) { return state.world.sets.updated[block]; }, visit);
    }

    /// Calls `visit(slot)` for each that the tick updates.
    template <class Visit>
    static void for_each_slot(const SimState& state, size_t first, size_t last, Visit visit) {
        for_each_block(state, first, last,
                       [&](size_t block, LaneMask lanes) { SlotSet::for_each_of(block, lanes, visit); });
    }

    /// Calls `visit(slot)` for each far entity that is awake.
    template <class Visit>
    static void for_each_awake(const SimState& state, size_t first, size_t last, Visit visit) {
        const SlotSets& sets = state.world.sets;
        for_each_block(
            state, first, last, [&](size_t block) { return sets.updated[block] & sets.sleepers[block]; },
            [&](size_t block, LaneMask lanes) { SlotSet::for_each_of(block, lanes, visit); });
    }

private:
    static constexpr int early_lead = 5, late_lead = 2;  ///< In slots.

    struct Cursor {
        size_t block;
        int passed = 0;  ///< Slots that it has passed, and the visits have not.

        void advance(int visiting, int lead, size_t last, const auto& lanes_of, const auto& prefetch) {
            for (; block < last && passed < visiting + lead; ++block) {
                const LaneMask lanes = lanes_of(block);
                passed += std::popcount(lanes);
                if (SlotSet::is_sparse(lanes)) SlotSet::for_each_of(block, lanes, prefetch);
            }
            passed -= visiting;
        }
    };

    explicit UpdatePrefetcher(const SimState& state) : state_(state), world_(state.world) {}

    void columns_of(Slot slot) const {
        prefetch_bytes(&world_.scene.bodies[slot], 1);
        prefetch_bytes(&world_.activities[slot], sizeof(Activity));
        prefetch_bytes(&world_.move_states[slot], sizeof(MoveState));
        prefetch_bytes(&world_.stances[slot], 1);
        prefetch_past(world_.scene.speeds.data(), slot * sizeof(float), 1);
        if (!world_.scene.has_detail) return;
        prefetch_bytes(&world_.scene.far_states[slot], 1);
        prefetch_past(state_.think_at.data(), slot * sizeof(Tick), 1);
    }

    void dependents_of(Slot slot) const {
        const Body& body = world_.scene.bodies[slot];
        if (body.velocity != Vec2{}) world_.terrain->prefetch_under(body.position);
        if (world_.settled_rules[slot].drifts) return;
        for (const Drift& drift : state_.compiled().stat_updates[body.kind].drifts) {
            prefetch_bytes(&world_.scene.stats(slot)[raw(drift.stat)], 1);
            prefetch_bytes(&world_.remainders(slot)[raw(drift.stat)], 1);
        }
    }

    const SimState& state_;
    const World& world_;
};

}  // namespace hearsay
