#include "perception/attention_quota.hpp"

#include <algorithm>

namespace hearsay {

std::span<const Percept> look_with_quotas(SightQuery& sight_query, const PerceptionContext& context, Slot self,
                                          const SightParams& sight_params, EntityId target, QuotaScratch& scratch) {
    const Scene& scene = context.scene;
    const Body& body = scene.bodies[self];
    const auto is_noticed = [&](KindId kind) { return sight_params.notices->has(kind); };
    std::vector<Slot>& attended = scratch.attended;
    std::vector<SeenAt>& found = scratch.found;
    found.clear();
    for (const AttentionQuota& share : *sight_params.shares) {
        SightParams narrowed = sight_params;
        narrowed.shares = nullptr;
        narrowed.attention = share.attention;
        narrowed.notices = &share.kinds;
        KindSet noticed;
        if (!std::ranges::all_of(share.kinds.members(), is_noticed)) {
            for (const KindId kind : share.kinds.members())
                if (is_noticed(kind)) noticed.add(kind);
            narrowed.notices = &noticed;
        }
        if (share.attention == 0 || narrowed.notices->empty()) continue;
        for (const Percept& seen : sight_query.look(context, self, narrowed, invalid_entity))
            found.push_back({seen.position, scene.slot_of(seen.id)});
    }
    std::ranges::sort(found, {}, [&](const SeenAt& one) {
        return std::pair{context.rules.metric.squared(one.position, body.position), one.slot};
    });
    attended.resize(found.size());
    std::ranges::transform(found, attended.begin(), &SeenAt::slot);
    std::erase_if(found, [&](const SeenAt& one) { return one.position == scene.bodies[one.slot].position; });
    const Slot aimed_at = scene.slot_of(target);
    if (aimed_at != no_slot && aimed_at != self && std::ranges::find(attended, aimed_at) == attended.end() &&
        has_in_sight(context.terrain, body, sight_params.view_cone, scene.bodies[aimed_at].position) &&
        !context.is_hidden_from(self, aimed_at))
        attended.push_back(aimed_at);
    return sight_query.percepts_of(context, attended, found);
}

}  // namespace hearsay
