#include "memory/trails.hpp"

#include <algorithm>

namespace hearsay {

void Trails::observe(EntityId id, Position position, Tick now, float merge_m, DistanceMetric metric) {
    const Observation seen{id, position, now};
    auto trail = std::ranges::lower_bound(trails_, id, {}, &Trail::id);
    if (trail == trails_.end() || trail->id != id) trail = trails_.insert(trail, {id, {}, seen});

    std::vector<Observation>& observations = trail->observations;
    const auto merges = [&](Position a, Position b) { return a == b || metric.squared(a, b) < square(merge_m); };
    const auto add = [&](const Observation& added) {
        std::erase_if(observations, [&](const Observation& older) { return merges(older.position, added.position); });
        if (observations.size() == longest) observations.erase(observations.begin());
        observations.push_back(added);
    };
    if (observations.empty() || !merges(observations.back().position, position)) {
        trail->anchor = seen;
    } else if (!merges(trail->anchor.position, position)) {
        observations.pop_back();
        add(trail->anchor);
        trail->anchor = seen;
    }
    add(seen);
}

std::span<const Observation> Trails::of(EntityId id) const {
    const auto trail = std::ranges::lower_bound(trails_, id, {}, &Trail::id);
    if (trail == trails_.end() || trail->id != id) return {};
    return trail->observations;
}

void Trails::drop(EntityId id) {
    std::erase_if(trails_, [&](const Trail& trail) { return trail.id == id; });
}

}  // namespace hearsay
