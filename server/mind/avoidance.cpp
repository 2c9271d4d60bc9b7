#include "mind/avoidance.hpp"

#include <algorithm>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

void list_avoided(const Mind& mind, const SelfState& self, const ThinkContext& context,
                  std::vector<CostCircle>& circles) {
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection);
    const std::vector<Avoided>& avoids = context.rules.kinds[self.kind].avoids;
    std::vector<Observation> known;
    circles.clear();
    for (uint32_t entry = 0; entry < avoids.size(); ++entry) {
        known.clear();
        beliefs.list_fitting(avoids[entry].label, infinity, known, max_cost_circles);
        for (const Observation& one : known)
            if (one.id != self.carried.id)
                circles.push_back({one.position, avoids[entry].radius_m, avoids[entry].cost, entry});
    }
    if (circles.size() <= max_cost_circles) return;
    std::ranges::stable_sort(circles, {}, [&](const CostCircle& circle) {
        return context.rules.metric(circle.centre, self.position) - circle.radius_m;
    });
    circles.resize(max_cost_circles);
}

}  // namespace hearsay
