// Scorer: an option with few targets. Four at a time cost less than a pass over the page, and give the same bits.
#include "mind/scorer.hpp"

namespace hearsay {
namespace {

/// The lowest four of some lanes. Where there are fewer, the page's last makes up the number.
struct FourLanes {
    explicit FourLanes(Lanes& from) : present((1U << std::min(std::popcount(from), 4)) - 1) {
#pragma GCC unroll 4
        for (size_t& lane : lanes) {
            lane = static_cast<unsigned>(std::countr_zero(from | lane_bit(lane_count - 1)));
            from &= from - 1;
        }
    }

    Four of(const float* column) const {
        return Four{column[lanes[0]], column[lanes[1]], column[lanes[2]], column[lanes[3]]};
    }

    FourInts ages(const SightingPage& page, Tick now) const {
        using FourStamps = Stamp __attribute__((vector_size(16)));
        return std::bit_cast<FourInts>(stamp_of(now) - FourStamps{page.seen_at[lanes[0]], page.seen_at[lanes[1]],
                                                                  page.seen_at[lanes[2]], page.seen_at[lanes[3]]});
    }

    std::array<size_t, 4> lanes{};
    unsigned present;  ///< A bit for each that is real.
};

}  // namespace

/// Leaves out those whose age alone makes their score 0.
Lanes Scorer::without_stale(const ScoreSheet& sheet, const SightingPage& page, Lanes lanes) {
    if (sheet.stale_at >= beliefs_.mind.focus.forget) return lanes;
    if (std::exchange(stale_at_, sheet.stale_at) != sheet.stale_at)
        stale_ = lanes_as_old_as(page, beliefs_.situation.now, sheet.stale_at);
    return lanes & ~stale_;
}

Bid Scorer::bid_among_few(const ScoreSheet& sheet, Lanes lanes, float base, float floor, EntityId kept) {
    const Sightings& sightings = beliefs_.mind.memory.sightings();
    const SightingPage& page = sightings.pages()[0];
    const float least = least_alive(floor);
    auto best = std::bit_cast<uint64_t>(Bid{});
    const auto best_bid = [&] { return std::bit_cast<Bid>(best); };
    float best_rank = least;
    do {
        const FourLanes four(lanes);
        const Four dx = four.of(page.x.data()) - beliefs_.self.place.x;
        const Four dy = four.of(page.y.data()) - beliefs_.self.place.y;
        const std::array inputs{root_of(dx * dx + dy * dy), as_floats(four.ages(page, beliefs_.situation.now)) /
                                                                static_cast<float>(rules_.tick_rate)};
        Four scores = four_times(base);
        unsigned alive = four.present;
        for (const Term& term : sheet.columns) {
            if (term.source != Term::Source::stat) {
                scores *= simple_factors_of(term, inputs[raw(term.source) - raw(Term::Source::distance)]);
                continue;
            }
            const Four stats = four.of(sightings.stat_columns(0) + term.offset);
            if ((four.present & ~bits_of(stats == stats)) != 0) flag_nan(sheet.id);  // NOLINT(*-redundant-expression)
            scores *= simple_factors_of(term, stats);
        }
        alive &= bits_of(scores >= least);
        for_each_lane(alive, [&](int at) {
            const auto lane = static_cast<int>(four.lanes[at]);
            const EntityId id = page.id(lane);
            const float bonus = std::array{1.F, running_bonus}[id == kept ? 1 : 0];
            float value = scores[at];
            for (auto term = sheet.rest.begin(); term != sheet.rest.end() && value * bonus >= best_rank; ++term)
                value *= factor_of(*term, beliefs_.memory_of(ConceptId{term->name}, page, lane));
            const float rank = value < least ? 0 : value * bonus;
            const auto bid = std::bit_cast<uint64_t>(Bid{value, lane});
            if (rank == best_rank && (best_bid().lane < 0 || id < page.id(best_bid().lane))) [[unlikely]]
                best = bid;
            best ^= (best ^ bid) & -static_cast<uint64_t>(rank > best_rank);  // A branch would often be guessed wrong.
            best_rank = std::max(best_rank, rank);
        });
    } while (lanes != 0);
    return best_bid();
}

}  // namespace hearsay
