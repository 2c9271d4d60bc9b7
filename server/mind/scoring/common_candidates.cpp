// Scorer: which of the commonly known entities an option weighs.
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/scoring/scorer.hpp"

namespace hearsay {

void Scorer::score_common(const CompiledOption& compiled, const ScoreRequest& request, float base, Score& score) {
    const Sightings& shared = nearest_common(*compiled.option, request);
    for (size_t number = 0; number < shared.pages().size(); ++number)
        if (const LaneMask lanes = shared.pages()[number].used; lanes != 0)
            score_page(compiled, request, {&shared, number}, lanes, base, score);
}

/// The commonly known entities that fit: all of them, or of very many the nearest that may be chosen and the running
/// one.
const Sightings& Scorer::nearest_common(const Option& option, const ScoreRequest& request) {
    using Entry = CommonKnowledge::Entry;
    const ThinkContext& context = beliefs_.context;
    const KindSet& kinds = beliefs_.possible_kinds(option.target);
    const auto wanted = static_cast<size_t>(beliefs_.memory_context.kind.common_candidates);
    const Vec2 here = beliefs_.self.position;
    size_t total = 0;
    for (const auto& [kind, bucket] : context.common.buckets()) total += kinds.has(kind) ? bucket.entries.size() : 0;

    std::vector<const Entry*>& found = context.scratch.common_entries;
    found.clear();
    const auto take = [&](const Entry& entry) {
        if (entry.id == beliefs_.self.id || !beliefs_.mind.memory.relies_on(entry, beliefs_.memory_context)) return;
        beliefs_.target = entry.sighting(context.now);
        if (!beliefs_.fits(beliefs_.target, option.target)) return;
        if (total > wanted && context.rules.traits_of(option).runs_task() && !has_task(option, beliefs_, entry.id))
            return;
        if (total <= wanted || (!is_ignored(option, entry.id) && gated(option, true) == Eligibility::eligible))
            found.push_back(&entry);
    };
    const float whole_m = length(context.terrain.size_m());
    float reach_m = whole_m * std::sqrt(static_cast<float>(wanted) / static_cast<float>(4 * total + 1));
    if (total <= wanted) reach_m = whole_m;
    for (float searched_m = -1; total > 0 && found.size() < wanted && searched_m < whole_m; reach_m *= 2) {
        for (const auto& [kind, bucket] : context.common.buckets()) {
            if (!kinds.has(kind)) continue;
            const std::vector<Entry>& entries = bucket.entries;
            bucket.grid.for_each_near(here, reach_m, [&](Slot at, Vec2 position) {
                if (searched_m < 0 || distance_squared(position, here) > square(searched_m)) take(entries[at]);
            });
        }
        searched_m = reach_m;
    }
    if (found.size() > wanted) {
        std::ranges::nth_element(found, found.begin() + static_cast<ptrdiff_t>(wanted), {}, [&](const Entry* entry) {
            return std::pair{distance_squared(entry->position, here), entry->id};
        });
        found.resize(wanted);
    }
    if (request.running != nullptr && request.running->option == request.option)
        if (const Entry* running = context.common.find(request.running->target))
            if (std::ranges::find(found, running) == found.end()) take(*running);

    Sightings& pages = context.scratch.common_sightings;
    pages.reset(static_cast<int>(found.size()), rules_.visible_stats.size());
    for (const Entry* entry : found) {
        const Sightings::Index index = pages.allocate(entry->id, context.now, invalid_entity, false);
        pages.write(index, entry->to_percept(), rules_.kinds[entry->kind], entry->announced);
        pages.page_at(index).actor_in.fill(~LaneMask{0});
    }
    return pages;
}

}  // namespace hearsay
