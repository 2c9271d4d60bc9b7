#pragma once

#include <deque>
#include <map>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// What a `spawn` effect asks for.
struct EffectSpawn {
    KindId kind{};
    Position position;
    Vec2 heading;
    EntityId owner = invalid_entity, bearer = invalid_entity;

    HEARSAY_FIELDS(as_required(kind), as_position(position), as_plain(heading), owner, bearer)
};

/// The `spawn` effects of a burst that wait for later ticks, oldest first.
class DeferredSpawns {
public:
    void push(const EffectSpawn& spawn) { ++counts_[queue_.emplace_back(spawn).kind]; }

    EffectSpawn pop() {
        const EffectSpawn spawn = queue_.front();
        queue_.pop_front();
        --counts_[spawn.kind];
        return spawn;
    }

    /// Removes all but the oldest `kept`, and returns them, oldest first.
    std::vector<EffectSpawn> take_after(size_t kept) {
        std::vector<EffectSpawn> taken(queue_.begin() + static_cast<ptrdiff_t>(kept), queue_.end());
        queue_.resize(kept);
        for (const EffectSpawn& spawn : taken) --counts_[spawn.kind];
        return taken;
    }

    uint32_t count_of(KindId kind) const {
        const auto found = counts_.find(kind);
        return found == counts_.end() ? 0 : found->second;
    }

    /// After a remap.
    void recount() {
        counts_.clear();
        for (const EffectSpawn& spawn : queue_) ++counts_[spawn.kind];
    }

    const std::deque<EffectSpawn>& all() const { return queue_; }

    HEARSAY_FIELDS(queue_, as_derived(counts_))

private:
    std::deque<EffectSpawn> queue_;
    std::map<KindId, uint32_t> counts_;
};

}  // namespace hearsay
