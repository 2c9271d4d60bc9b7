#include "senses/shares.hpp"

#include <algorithm>

namespace hearsay {

std::span<const Percept> look_by_shares(Eyes& eyes, const Surroundings& around, Slot self,
                                        const SightParams& sight_params, EntityId target) {
    const Scene& scene = around.scene;
    const Body& body = scene.bodies[self];
    const auto is_noticed = [&](KindId kind) { return sight_params.notices->has(kind); };
    thread_local std::vector<Slot> taken_in;
    thread_local std::vector<SpatialGrid::Entry> found;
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
        for (const Percept& seen : eyes.look(around, self, narrowed, invalid_entity))
            found.push_back({seen.position, scene.slot_of(seen.id)});
    }
    std::ranges::sort(found, {}, [&](const SpatialGrid::Entry& one) {
        return std::pair{around.rules.metric.squared(one.position, body.position), one.slot};
    });
    taken_in.resize(found.size());
    std::ranges::transform(found, taken_in.begin(), &SpatialGrid::Entry::slot);
    std::erase_if(found,
                  [&](const SpatialGrid::Entry& one) { return one.position == scene.bodies[one.slot].position; });
    const Slot aimed_at = scene.slot_of(target);
    if (aimed_at != no_slot && aimed_at != self && std::ranges::find(taken_in, aimed_at) == taken_in.end() &&
        has_in_sight(around.terrain, body, sight_params.view_cone, scene.bodies[aimed_at].position))
        taken_in.push_back(aimed_at);
    return eyes.percepts_of(around, taken_in, found);
}

}  // namespace hearsay
