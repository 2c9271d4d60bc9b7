// Scorer: the fast path for an option with few targets. Groups of four beat a full page, and give the same bits.
#include "mind/scoring/scorer.hpp"

namespace hearsay {

/// The lowest four lanes of a mask. If there are fewer, it pads with the page's last lane.
struct FourLanes {
    /// Takes them out of `from`.
    explicit FourLanes(LaneMask& from) : present((1U << std::min(std::popcount(from), 4)) - 1) {
#pragma GCC unroll 4
        for (size_t& lane : lanes) {
            lane = static_cast<unsigned>(std::countr_zero(from | lane_bit(lane_count - 1)));
            from &= from - 1;
        }
    }

    int operator[](int at) const { return static_cast<int>(lanes[static_cast<size_t>(at)]); }
    Int4 numbers() const { return Int4{(*this)[0], (*this)[1], (*this)[2], (*this)[3]}; }

    Float4 of(const float* column) const {
        return Float4{column[lanes[0]], column[lanes[1]], column[lanes[2]], column[lanes[3]]};
    }

    Int4 ages(const SightingPage& page, Tick now) const {
        return std::bit_cast<Int4>(stamp_of(now) - UInt4{page.seen_at[lanes[0]], page.seen_at[lanes[1]],
                                                         page.seen_at[lanes[2]], page.seen_at[lanes[3]]});
    }

    std::array<size_t, 4> lanes{};
    unsigned present;  ///< A bit for each that is not padding.
};

/// Leaves out those whose age alone makes their score 0.
LaneMask Scorer::without_stale(const CompiledOption& compiled, const SightingPage& page, LaneMask lanes) {
    if (compiled.stale_at >= beliefs_.mind.sight_params.forget) return lanes;
    if (std::exchange(stale_at_, compiled.stale_at) != compiled.stale_at)
        stale_ = lanes_as_old_as(page, beliefs_.context.now, compiled.stale_at);
    return lanes & ~stale_;
}

Float4 Scorer::weigh_four(const CompiledOption& compiled, const SightingPage& page, const FourLanes& four, float base) {
    const Float4 dx = four.of(page.x.data()) - beliefs_.self.position.x;
    const Float4 dy = four.of(page.y.data()) - beliefs_.self.position.y;
    const Float4 distances = sqrt(dx * dx + dy * dy);
    const Float4 ages = to_floats(four.ages(page, beliefs_.context.now)) / static_cast<float>(rules_.tick_rate);
    Float4 scores = splat(base);
    for (const CompiledConsideration& term : compiled.columns) {
        Float4 inputs = term.source == CompiledConsideration::Source::distance ? distances : ages;
        if (term.source == CompiledConsideration::Source::stat) {
            inputs = four.of(beliefs_.mind.memory.sightings().stat_columns(0) + term.offset);
            if ((four.present & bits_of(nan_mask(inputs))) != 0) report_nan(compiled.id);
        }
        scores *= simple_factors_of(term, inputs);
    }
    return scores;
}

/// Each target's memory strength under the term's concept. It also looks up targets that have already lost, so that its
/// branches do not depend on their scores.
Float4 Scorer::memories_of_four(const CompiledConsideration& term, const SightingPage& page,
                                const FourLanes& four) const {
    const ConceptId concept_id{term.name};
    Float4 strengths{};
    Float4 ticks{};
    for_each_lane(four.present, [&](int at) {
        if (!has_lane(page.actor_in[concept_class(concept_id)], four[at])) return;
        const Association* held = beliefs_.mind.memory.associations().first_of(concept_id, page.id(four[at]));
        if (held == nullptr) return;
        const Int4 is_it = Int4{0, 1, 2, 3} == at;
        strengths = is_it < 0 ? splat(held->strength) : strengths;
        ticks = is_it < 0 ? splat(static_cast<float>(beliefs_.context.now - held->stamped)) : ticks;
    });
    return strengths_after(strengths, rules_.concepts[concept_id].halvings_per_tick * ticks);
}

FastScore Scorer::fast_score_among_few(const CompiledOption& compiled, LaneMask lanes, float base, float floor,
                                       EntityId kept) {
    const SightingPage& page = beliefs_.mind.memory.sightings().pages()[0];
    const int kept_lane = kept == invalid_entity ? -1 : lane_of(page, kept);
    const float minimum = min_live_score(floor);
    FastScore best;
    float best_rank = minimum;
    do {
        const FourLanes four(lanes);
        const Float4 bonuses = four.numbers() == kept_lane ? splat(running_bonus) : splat(1);
        Float4 scores = weigh_four(compiled, page, four, base);
        const unsigned hopeful = four.present & bits_of((scores >= minimum) & (scores * bonuses >= best_rank));
        if (hopeful == 0) continue;
        for (const CompiledConsideration& term : compiled.rest)
            scores *= factors_of(term, memories_of_four(term, page, four));
        const Int4 is_eligible = ((Int4{1, 2, 4, 8} & static_cast<int>(hopeful)) != 0) & (scores >= minimum);
        const Float4 ranks = is_eligible < 0 ? scores * bonuses : Float4{};
        const Float4 top = horizontal_max(ranks);
        for_each_lane(bits_of((ranks == top) & (ranks >= best_rank)), [&](int at) {
            if (top[0] == best_rank && best.lane >= 0 && page.id(best.lane) < page.id(four[at])) return;
            best = {scores[at], four[at]};
            best_rank = top[0];
        });
    } while (lanes != 0);
    return best;
}

}  // namespace hearsay
