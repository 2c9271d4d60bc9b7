#include "actions/area_query.hpp"

#include <algorithm>

namespace hearsay {

std::vector<EntityRef> query_area(const World& world, Vec2 centre, float within_m, const KindSet& kinds,
                                  uint64_t& work) {
    const Scene& scene = world.scene;
    const bool anywhere = within_m == infinity;
    std::vector<std::tuple<float, EntityId, KindId>> found;
    const auto consider = [&](Slot slot) {
        work += anywhere ? 0 : 1;
        const Body& body = scene.bodies[slot];
        if (body.id == invalid_entity || !kinds.has(body.kind)) return;
        const float squared = world.terrain->metric().squared(body.position, centre);
        if (anywhere || (squared <= square(within_m) && world.terrain->line_of_sight(centre, body.position)))
            found.emplace_back(squared, body.id, body.kind);
    };
    if (anywhere) {
        work += scene.bodies.size();
        for (const KindId kind : kinds.members())
            for (const Slot slot : world.slots_by_kind.of(kind)) consider(slot);
    } else {
        // The grids are from the last tick. Since then a body has moved at most this far, or else is in a list below.
        const float slack_m = 2 * (world.max_speed * world.tick_s + world.max_collision_radius_m);
        scene.for_each_near(centre, within_m + slack_m, [&](Slot slot, Vec2 /*position*/) { consider(slot); });
        for (const Slot slot : world.tick_events.displaced) consider(slot);
        for (const Slot slot : world.tick_events.shifted) {
            consider(slot);
            if (scene.bodies[slot].holds != no_slot) consider(scene.bodies[slot].holds);
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<EntityRef> crowd;
    crowd.reserve(found.size());
    for (const auto& [squared, id, kind] : found) crowd.push_back({id, kind});
    return crowd;
}

}  // namespace hearsay
