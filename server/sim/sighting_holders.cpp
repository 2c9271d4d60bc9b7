#include "sim/sighting_holders.hpp"

#include <bit>

#include "sim/sim_state.hpp"

namespace hearsay {

void SightingHolders::cover_removals() { covers_more_ |= !std::exchange(covers_removals_, true); }

void SightingHolders::cover_announcements(KindId kind) {
    covers_more_ |= !announced_kinds_.has(kind);
    announced_kinds_.add(kind);
}

void SightingHolders::list(const Sightings& sightings, LaneMask lanes, const Kind& holder_kind, Slot holder,
                           std::vector<Holding>& holdings) const {
    const bool covers_all = covers_removals_ && holder_kind.forget_removed;
    for (const SightingPage& page : sightings.pages())
        for_each_lane(page.used & lanes, [&](int lane) {
            if (covers_all || announced_kinds_.has(page.kind[lane]))
                holdings.push_back({static_cast<uint32_t>(raw(page.id(lane))), holder});
        });
}

void SightingHolders::read(const SimState& state, Slot slot, std::vector<Holding>& holdings) const {
    if (const Mind* mind = state.mind_at(slot))
        list(mind->memory.sightings(), ~LaneMask{0}, state.world.kind_at(slot), slot, holdings);
}

void SightingHolders::begin_sweep(size_t slots) {
    swept_ = std::exchange(current_, {});
    current_.heads.assign(std::bit_ceil(slots), end);
    current_.links.reserve(swept_.links.size());
    is_sweeping_ = true;
    next_block_ = 0;
}

void SightingHolders::sweep(SimState& state, size_t blocks) {
    const SlotSet& agents = state.world.sets.agents;
    const size_t start = next_block_;
    next_block_ = std::min(start + blocks, agents.block_count());
    state.jobs.for_ranges(next_block_ - start, 8, [&](size_t first, size_t last, size_t worker) {
        agents.for_each(start + first, start + last,
                        [&](Slot slot) { read(state, slot, state.worker_outputs[worker].sighting_holdings); });
    });
    for (size_t block = start; block < next_block_; ++block)
        minds_read_ += static_cast<uint64_t>(std::popcount(agents[block]));
}

void SightingHolders::update(SimState& state) {
    if (!in_use()) return;
    constexpr size_t ticks_a_sweep = 64;
    const size_t slots = state.minds.size();
    const size_t blocks = state.world.sets.block_count();
    const bool reads_all = std::exchange(covers_more_, false);
    if (reads_all || (!is_sweeping_ && size() > 2 * size_after_sweep_ + slots)) begin_sweep(slots);
    if (is_sweeping_) sweep(state, reads_all ? blocks : blocks / ticks_a_sweep + 1);
    for (const Slot slot : unread_) read(state, slot, state.worker_outputs[0].sighting_holdings);
    minds_read_ += unread_.size();
    unread_.clear();

    for (WorkerOutput& output : state.worker_outputs) {
        for (const Holding holding : output.sighting_holdings) {
            const auto link = static_cast<uint32_t>(current_.links.size());
            current_.links.push_back(
                {holding, std::exchange(current_.heads[current_.bucket_of(holding.id_bits)], link)});
        }
        output.sighting_holdings.clear();
    }
    if (!is_sweeping_ || next_block_ < blocks) return;
    is_sweeping_ = false;
    swept_ = {};
    size_after_sweep_ = size();
}

}  // namespace hearsay
