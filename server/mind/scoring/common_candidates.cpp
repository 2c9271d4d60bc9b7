// Scorer: selects the commonly known entities that an option scores as targets.
#include "mind/evaluation/common_filter.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/scoring/scorer.hpp"

namespace hearsay {
namespace {

/// Moves the `count` nearest to the front, and returns them. A tie goes to the lower id.
std::span<RankedEntry> nearest_of(std::span<RankedEntry> entries, size_t count) {
    if (entries.size() <= count) return entries;
    std::ranges::nth_element(entries, entries.begin() + static_cast<ptrdiff_t>(count),
                             [](const RankedEntry& a, const RankedEntry& b) {
                                 return a.squared < b.squared || (a.squared == b.squared && a.id < b.id);
                             });
    return entries.first(count);
}

}  // namespace

void Scorer::score_common(const CompiledOption& compiled, const ScoreRequest& request, float base, Score& score) {
    const Sightings& shared = nearest_common(*compiled.option, request);
    for (size_t number = 0; number < shared.pages().size(); ++number)
        if (const LaneMask lanes = shared.pages()[number].used; lanes != 0)
            score_page(compiled, request, {&shared, number}, lanes, base, score);
}

/// The commonly known entities that fit. If there are too many, the nearest eligible ones and the running target.
const Sightings& Scorer::nearest_common(const Option& option, const ScoreRequest& request) {
    using Entry = CommonKnowledge::Entry;
    const ThinkContext& context = beliefs_.context;
    const KindSet& kinds = beliefs_.possible_kinds(option.target);
    const auto wanted = static_cast<size_t>(beliefs_.memory_context.kind.common_candidates);
    size_t total = 0;
    for (const auto& [kind, bucket] : context.common.buckets()) total += kinds.has(kind) ? bucket.entries.size() : 0;

    std::vector<const Entry*>& found = context.scratch.common_entries;
    found.clear();
    if (total > wanted) {
        find_nearest_choosable(option, total);
    } else if (total > 0) {
        for (const auto& [kind, bucket] : context.common.buckets()) {
            if (!kinds.has(kind)) continue;
            const std::vector<Entry>& entries = bucket.entries;
            bucket.grid.for_each_near(beliefs_.self.position, length(context.terrain.size_m()),
                                      [&](Slot at, Vec2 /*position*/) {
                                          if (fits_common(option, entries[at])) found.push_back(&entries[at]);
                                      });
        }
    }
    if (request.running != nullptr && request.running->option == request.option)
        if (const Entry* running = context.common.find(request.running->target))
            if (std::ranges::find(found, running) == found.end() &&
                (total > wanted ? can_choose_common(option, *running) : fits_common(option, *running)))
                found.push_back(running);

    Sightings& pages = context.scratch.common_sightings;
    pages.reset(static_cast<int>(found.size()), rules_.visible_stats.size());
    for (const Entry* entry : found) {
        const Sightings::Index index = pages.allocate(entry->id, context.now, invalid_entity, false);
        pages.write(index, entry->to_percept(), rules_.kinds[entry->kind], entry->announced);
        pages.page_at(index).actor_in.fill(~LaneMask{0});
    }
    return pages;
}

/// Binds the entry as the target.
bool Scorer::fits_common(const Option& option, const CommonKnowledge::Entry& entry) {
    if (entry.id == beliefs_.self.id || !beliefs_.mind.memory.relies_on(entry, beliefs_.memory_context)) return false;
    beliefs_.target = entry.sighting(beliefs_.context.now);
    return beliefs_.fits(beliefs_.target, option.target);
}

bool Scorer::can_choose_common(const Option& option, const CommonKnowledge::Entry& entry) {
    return fits_common(option, entry) &&
           (!rules_.traits_of(option).runs_task() || has_task(option, beliefs_, entry.id)) &&
           !is_ignored(option, entry.id) && gated(option, true) == Eligibility::eligible;
}

/// Fills `common_entries` from widening rings, until it has enough or nothing farther off can be chosen.
void Scorer::find_nearest_choosable(const Option& option, size_t total) {
    using Entry = CommonKnowledge::Entry;
    const ThinkContext& context = beliefs_.context;
    const KindSet& kinds = beliefs_.possible_kinds(option.target);
    const auto wanted = static_cast<size_t>(beliefs_.memory_context.kind.common_candidates);
    const CommonFilter filter(beliefs_, option.target, &option.gate,
                              option.action == none<ActionId> ? nullptr : &rules_.actions[option.action].condition);
    std::vector<const Entry*>& found = context.scratch.common_entries;
    std::vector<RankedEntry>& ring = context.scratch.common_ring;
    const auto is_refused = [&](const RankedEntry& it) { return !can_choose_common(option, *it.entry); };

    const float whole_m = length(context.terrain.size_m());
    float reach_m = whole_m * std::sqrt(static_cast<float>(wanted) / static_cast<float>(4 * total + 1));
    for (float searched_m = -1; found.size() < wanted && searched_m < whole_m; reach_m *= 2) {
        ring.clear();
        const auto add = [&](const Entry& entry, Vec2 position) {
            const float squared = distance_squared(position, beliefs_.self.position);
            if (searched_m < 0 || squared > square(searched_m)) ring.push_back({squared, entry.id, &entry});
        };
        if (filter.admits_strangers(searched_m)) {
            for (const auto& [kind, bucket] : context.common.buckets()) {
                if (!kinds.has(kind)) continue;
                const std::vector<Entry>& entries = bucket.entries;
                bucket.grid.for_each_near(beliefs_.self.position, reach_m,
                                          [&](Slot at, Vec2 position) { add(entries[at], position); });
            }
            searched_m = reach_m;
        } else {
            for (const Entry* entry : remembered_entries(beliefs_))
                if (kinds.has(entry->kind)) add(*entry, entry->position);
            searched_m = whole_m;
        }

        // Tests are the main cost, so they go nearest first, in batches, until there are enough.
        std::span<RankedEntry> rest = ring;
        for (size_t spare = 0; !rest.empty() && found.size() < wanted; spare = 2 * spare + 8) {
            const size_t lacking = wanted - found.size();
            const std::span<RankedEntry> batch = filter.has_side_effects() ? rest : nearest_of(rest, lacking + spare);
            rest = rest.subspan(batch.size());
            const std::span<RankedEntry> passed(batch.begin(), std::remove_if(batch.begin(), batch.end(), is_refused));
            for (const RankedEntry& it : nearest_of(passed, lacking)) found.push_back(it.entry);
        }
    }
}

}  // namespace hearsay
