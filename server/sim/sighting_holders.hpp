#pragma once

#include <vector>

#include "memory/sightings.hpp"

namespace hearsay {

struct SimState;

/// An inverted index from an entity to the minds that hold a sighting of it, for news that reaches them at any
/// distance. It may also list minds that have forgotten the entity, so it affects no result and is not saved. It is
/// empty until the first such news, and then covers only the sightings that news of that sort can change.
class SightingHolders {
public:
    struct Holding {
        uint32_t id_bits;  ///< The low ones.
        Slot holder;
    };

    bool in_use() const { return covers_removals_ || !announced_kinds_.empty(); }

    // Each takes effect at the next `update`, which then reads every mind once.
    void cover_removals();
    void cover_announcements(KindId kind);

    /// Appends those of a mind's sightings that are covered and lie in `lanes`. Call it after a mind gains sightings.
    void list(const Sightings& sightings, LaneMask lanes, const Kind& holder_kind, Slot holder,
              std::vector<Holding>& holdings) const;

    /// In place of `list`, outside the parallel phases: the next `update` reads the whole mind.
    void read_again(Slot slot) {
        if (in_use()) unread_.push_back(slot);
    }

    /// Takes in what the workers have listed, and does a share of sweeping out stale holdings.
    void update(SimState& state);

    /// Calls `visit(slot)` at least once for each mind that holds a covered sighting of the entity.
    template <class Visit>
    void for_each_holder(EntityId id, Visit&& visit) const {
        const auto bits = static_cast<uint32_t>(raw(id));
        for (const HashChains* chains : {&current_, &swept_})
            for (uint32_t at = chains->heads[chains->bucket_of(bits)]; at != end; at = chains->links[at].next)
                if (chains->links[at].holding.id_bits == bits) visit(chains->links[at].holding.holder);
    }

    size_t size() const { return current_.links.size() + swept_.links.size(); }
    uint64_t minds_read() const { return minds_read_; }

private:
    static constexpr uint32_t end = 0xffffffff;

    struct HashChains {
        struct Link {
            Holding holding;
            uint32_t next;
        };

        size_t bucket_of(uint32_t id_bits) const { return id_bits & (heads.size() - 1); }

        std::vector<uint32_t> heads = {end};
        std::vector<Link> links;
    };

    void begin_sweep(size_t slots);
    void sweep(SimState& state, size_t blocks);
    void read(const SimState& state, Slot slot, std::vector<Holding>& holdings) const;

    bool covers_removals_ = false, covers_more_ = false;
    KindSet announced_kinds_;
    std::vector<Slot> unread_;

    /// A sweep reads every mind into `current_`, over several ticks, and then drops `swept_`.
    HashChains current_, swept_;
    bool is_sweeping_ = false;
    size_t next_block_ = 0, size_after_sweep_ = 0;
    uint64_t minds_read_ = 0;
};

}  // namespace hearsay
