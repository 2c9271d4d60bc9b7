#include "sim/concept_holders.hpp"

#include <algorithm>

namespace hearsay {

bool ConceptHolders::covers(ConceptId concept_id) const {
    return std::ranges::find(concepts_, concept_id) != concepts_.end();
}

void ConceptHolders::list(const Associations& associations, EntityId holder, Tick since,
                          std::vector<Holding>& holdings) const {
    for (const ConceptId concept_id : concepts_)
        associations.for_each_held(concept_id, [&](const Association& held) {
            if (held.stamped >= since) holdings.push_back({concept_id, held.actor, holder});
        });
}

void ConceptHolders::add(const Holding& holding) {
    std::vector<EntityId>& holders = holders_[{holding.concept_id, holding.actor}];
    const auto place = std::ranges::lower_bound(holders, holding.holder);
    if (place != holders.end() && *place == holding.holder) return;
    holders.insert(place, holding.holder);
    checks_owed_ += 2;
}

std::vector<ConceptHolders::Holding> ConceptHolders::take(ConceptId concept_id, std::optional<EntityId> actor) {
    std::vector<Holding> holdings;
    auto entry = holders_.lower_bound({concept_id, actor.value_or(invalid_entity)});
    while (entry != holders_.end() && entry->first == Key{concept_id, actor.value_or(entry->first.second)}) {
        for (const EntityId holder : entry->second) holdings.push_back({concept_id, entry->first.second, holder});
        entry = holders_.erase(entry);
    }
    return holdings;
}

size_t ConceptHolders::size() const {
    size_t size = 0;
    for (const auto& [key, holders] : holders_) size += holders.size();
    return size;
}

}  // namespace hearsay
