#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "memory/associations.hpp"

namespace hearsay {

/// An inverted index from a concept and an actor to the agents that may hold such an association. It covers only the
/// concepts that have been asked for. It is not saved, and it may list too many, so callers check each mind.
class ConceptHolders {
public:
    struct Holding {
        ConceptId concept_id{};
        EntityId actor = invalid_entity, holder = invalid_entity;
    };

    bool in_use() const { return !concepts_.empty(); }
    bool covers(ConceptId concept_id) const;
    /// The caller must then add all that minds already hold of it.
    void cover(ConceptId concept_id) { concepts_.push_back(concept_id); }

    /// Appends the agent's associations of covered concepts that were stamped at `since` or later.
    void list(const Associations& associations, EntityId holder, Tick since, std::vector<Holding>& holdings) const;
    void add(const Holding& holding);

    /// Removes and returns the holders of a concept: all, or those with that actor. One may come more than once.
    std::vector<Holding> take(ConceptId concept_id, std::optional<EntityId> actor);

    /// Drops what `is_held` denies, going on from the last call. It checks about twice as many as have been added
    /// since, which keeps the index in proportion to what is held.
    template <class IsHeld>
    void prune(IsHeld is_held) {
        auto entry = holders_.lower_bound(prune_from_);
        while (checks_owed_ > 0 && entry != holders_.end()) {
            const Key key = entry->first;
            checks_owed_ -= static_cast<int64_t>(entry->second.size());
            std::erase_if(entry->second, [&](EntityId holder) { return !is_held({key.first, key.second, holder}); });
            entry = entry->second.empty() ? holders_.erase(entry) : std::next(entry);
        }
        prune_from_ = entry == holders_.end() ? Key{} : entry->first;
        checks_owed_ = std::min<int64_t>(checks_owed_, 0);
    }

    size_t size() const;

private:
    using Key = std::pair<ConceptId, EntityId>;

    std::vector<ConceptId> concepts_;
    std::map<Key, std::vector<EntityId>> holders_;  ///< Each list is sorted.
    Key prune_from_{};
    int64_t checks_owed_ = 0;
};

}  // namespace hearsay
