// Beliefs: tests of entities against kinds, tags and criteria.
#include "mind/evaluation/beliefs.hpp"
#include "mind/evaluation/common_search.hpp"

namespace hearsay {

const KindSet& Beliefs::possible_kinds(LabelId label) const {
    const Label& named = context.rules.labels[label];
    return named.is_criterion ? memory_context.kind.criteria[label].possible : named.kinds;
}

bool Beliefs::fits(const Sighting& sighting, LabelId label) {
    if (sighting.id == invalid_entity) return false;
    const Label& named = context.rules.labels[label];
    if (!named.is_criterion) return named.kinds.has(sighting.kind);
    const Criterion& criterion = memory_context.kind.criteria[label];
    if (criterion.condition.empty()) return false;
    if (criterion.cache != 0 && sighting.known && !sighting.shared && sighting.id != self.id)
        if (const Caches::List* list = cached_list(label)) return list->has(sighting.id);
    const Binding binding(*this, Sighting(sighting), none<OptionId>);
    return holds(criterion.condition, *this);
}

LaneMask Beliefs::all_fitting(const Candidates& candidates, LabelId label) {
    const SightingPage& page = candidates.page();
    for (const Judged& judged : std::span(judged_.data(), judged_count_))
        if (judged.label == label && judged.page == candidates.number) return judged.lanes;
    LaneMask lanes = known_lanes(page);
    if (const Label& named = context.rules.labels[label]; !named.is_criterion) {
        lanes = lanes_of_kinds(page, named.kinds, lanes);
    } else if (const Criterion& criterion = memory_context.kind.criteria[label];
               const Caches::List* list = criterion.cache == 0 ? nullptr : cached_list(label)) {
        for_each_lane(lanes, [&](int lane) { set_lane(lanes, lane, list->has(page.id(lane))); });
    } else {
        lanes = judge(candidates, criterion);
    }
    if (judged_count_ < judged_.size())
        judged_[judged_count_++] = {label, static_cast<uint16_t>(candidates.number), lanes};
    return lanes;
}

LaneMask Beliefs::judge(const Candidates& candidates, const Criterion& criterion) {
    const Expression& condition = criterion.condition;
    if (condition.empty()) return 0;
    const OptionId scoring = std::exchange(option, none<OptionId>);
    const LaneMask lanes = passing(condition, condition.entry, candidates, known_lanes(candidates.page()));
    option = scoring;
    return lanes;
}

const Caches::List* Beliefs::cached_list(LabelId label) {
    if (use_ == Use::synthesis || !context.rules.labels[label].is_criterion) return nullptr;
    const Criterion& criterion = memory_context.kind.criteria[label];
    if (criterion.cache == 0) return nullptr;
    if (const Caches::List* list = mind.caches.list(label, context.now); list != nullptr || caches == nullptr)
        return list;

    Caches::List list{label, after(context.now, criterion.cache), {}};
    const Sightings& sightings = mind.memory.sightings();
    for (size_t number = 0; number < sightings.pages().size(); ++number) {
        const SightingPage& page = sightings.pages()[number];
        for_each_lane(judge({&sightings, number}, criterion), [&](int lane) {
            list.members.push_back({page.id(lane), sightings.position(number, lane), context.now});
        });
    }
    std::ranges::sort(list.members, {}, &Observation::id);
    return &caches->keep(std::move(list));
}

void Beliefs::list_fitting(LabelId label, float reach_m, std::vector<Observation>& list, size_t max_shared) {
    const auto first = static_cast<ptrdiff_t>(list.size());
    const auto add = [&](EntityId id, Position position) {
        if (context.rules.metric.squared(position, self.position) <= square(reach_m)) list.push_back({id, position, 0});
    };
    const Sightings& sightings = mind.memory.sightings();
    if (const Caches::List* cached = cached_list(label)) {
        for (const Observation& member : cached->members)
            if (const Sighting held = recall({member.id}); held.known && !held.shared) add(member.id, member.position);
    } else {
        for (size_t number = 0; number < sightings.pages().size(); ++number) {
            const SightingPage& page = sightings.pages()[number];
            for_each_lane(fitting({&sightings, number}, label, known_lanes(page)),
                          [&](int lane) { add(page.id(lane), sightings.position(number, lane)); });
        }
    }
    if (CommonSearch::may_find_any(*this, label))
        for (CommonSearch search(*this, label, {reach_m}); max_shared > 0 && !search.is_over();) {
            const CommonKnowledge::Entry* entry = search.step();
            if (entry == nullptr) continue;
            add(entry->id, entry->position);
            --max_shared;
        }
    std::ranges::sort(list.begin() + first, list.end(), {}, &Observation::id);
}

[[gnu::noinline]] float Beliefs::count(LabelId label, double enough) {
    const Sightings& sightings = mind.memory.sightings();
    const KindSet& kinds = possible_kinds(label);
    size_t shared = 0;
    if (CommonSearch::may_find_any(*this, label))
        context.common.for_each_bucket(kinds, compiled(label).shared_kinds, [&](KindId /*kind*/, const auto& bucket) {
            shared += bucket.entries.size() - (memory_context.kind.forget_removed ? bucket.removed : 0);
        });
    if (shared > 0 && context.rules.labels[label].is_criterion) {
        std::vector<Observation> list;
        list_fitting(label, infinity, list, enough > 0 ? static_cast<size_t>(std::min(enough, 1e9)) : SIZE_MAX);
        return static_cast<float>(list.size());
    }

    // A kind or a tag needs no scan of common knowledge: take its total, minus what private beliefs override.
    size_t total = shared;
    for (size_t number = 0; number < sightings.pages().size(); ++number) {
        const SightingPage& page = sightings.pages()[number];
        const LaneMask known = known_lanes(page);
        total += static_cast<size_t>(std::popcount(fitting({&sightings, number}, label, known)));
        if (shared == 0) continue;
        for_each_lane(lanes_of_kinds(page, kinds, known | (page.used & page.missing)), [&](int lane) {
            const CommonKnowledge::Entry* entry = context.common.find(page.id(lane));
            if (entry != nullptr && !(entry->removed && memory_context.kind.forget_removed)) --total;
        });
    }
    if (kinds.has(self.kind) && shared > 0 && context.common.find(self.id) != nullptr) --total;
    return static_cast<float>(total);
}

}  // namespace hearsay
