#include "actions/area_query.hpp"

#include <algorithm>

#include "world/detail.hpp"

namespace hearsay {
namespace {

/// A query allows for steps up to this long. Bodies that go further in a tick are listed one by one.
constexpr float long_step_m = 4;

/// By walking, and by being pushed.
float longest_step_m(const World& world) { return 2 * (world.max_speed * world.tick_s + world.max_collision_radius_m); }

/// Collects those that fit a query.
class AreaMatches {
public:
    AreaMatches(const World& world, Position centre, float within_m, const KindSet& kinds, uint64_t& work)
        : world_(world), centre_(centre), within_m_(within_m), kinds_(kinds), work_(work) {}

    void examine(Slot slot) {
        ++work_;
        const Body& body = world_.scene.bodies[slot];
        if (body.id == invalid_entity || !kinds_.has(body.kind)) return;
        const Position position = world_.scene.position_of(slot);
        const float squared = world_.terrain->metric().squared(position, centre_);
        if (within_m_ == infinity || (squared <= square(within_m_) && world_.terrain->line_of_sight(centre_, position)))
            found_.emplace_back(squared, body.id, body.kind);
    }

    std::vector<EntityRef> nearest_first() {
        std::ranges::sort(found_);
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        std::vector<EntityRef> crowd;
        crowd.reserve(found_.size());
        for (const auto& [squared, id, kind] : found_) crowd.push_back({id, kind});
        return crowd;
    }

private:
    const World& world_;
    Position centre_;
    float within_m_;
    const KindSet& kinds_;
    uint64_t& work_;
    std::vector<std::tuple<float, EntityId, KindId>> found_;
};

const DisplacedIndex& index_displaced(World& world) {
    TickEvents& tick_events = world.tick_events;
    DisplacedIndex& index = tick_events.displaced_index;
    const auto take = [&](const std::vector<Slot>& slots, size_t& taken) {
        for (; taken < slots.size(); ++taken)
            index.insert(slots[taken], world.scene.bodies[slots[taken]].position.flat());
    };
    take(tick_events.displaced, index.displaced_taken);
    take(tick_events.shifted, index.shifted_taken);
    return index;
}

/// Calls `visit(slot)`, perhaps twice, for each entity within that distance, and for some others and some empty slots.
template <class Visit>
void for_each_maybe_within(World& world, Position centre, float within_m, Visit visit) {
    const Scene& scene = world.scene;
    // A body has walked at most this far since the grids were sorted, or since it was displaced.
    const float reach_m = within_m + std::min(longest_step_m(world), long_step_m);
    const auto examine = [&](Slot slot, auto /*position*/) { visit(slot); };
    scene.moving.for_each_near(centre.flat(), reach_m, examine);
    scene.still.for_each_near(centre.flat(), within_m, examine);
    for_each_far_within(world, centre.flat(), within_m, examine);
    index_displaced(world).for_each_near(centre.flat(), reach_m, [&](Slot slot) {
        visit(slot);
        if (scene.bodies[slot].holds != no_slot) visit(scene.bodies[slot].holds);
    });
}

}  // namespace

std::vector<Slot> bodies_near(World& world, Position centre, float within_m, const KindSet& kinds) {
    std::vector<Slot> found;
    for_each_maybe_within(world, centre, within_m, [&](Slot slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id != invalid_entity && body.holder == no_slot && kinds.has(body.kind)) found.push_back(slot);
    });
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<EntityRef> query_area(World& world, Position centre, float within_m, const KindSet& kinds, uint64_t& work) {
    AreaMatches matches(world, centre, within_m, kinds, work);
    if (within_m == infinity) {
        for (const KindId kind : kinds.members())
            for (const Slot slot : world.slots_by_kind.of(kind)) matches.examine(slot);
        return matches.nearest_first();
    }
    for_each_maybe_within(world, centre, within_m, [&](Slot slot) { matches.examine(slot); });
    return matches.nearest_first();
}

void note_long_steps(World& world) {
    if (!world.rules->uses.each || longest_step_m(world) <= long_step_m) return;
    world.tick_events.displaced_index = {};  // It is rebuilt from the new positions.
    const SpatialGrid& grid = world.scene.moving;
    for (uint32_t entry = 0; entry < grid.size(); ++entry) {
        const Slot slot = grid.slots()[entry];
        if (distance_squared(world.scene.bodies[slot].position.flat(), grid.position(entry)) > square(long_step_m))
            world.note_shifted(slot);
    }
}

std::vector<EntityRef> query_owned(const World& world, Position centre, EntityId owner, const KindSet& kinds,
                                   uint64_t& work) {
    AreaMatches matches(world, centre, infinity, kinds, work);
    const auto& owned = world.relations.owned;
    for (auto tie = owned.lower_bound({owner, invalid_entity}); tie != owned.end() && tie->first == owner; ++tie)
        matches.examine(world.scene.slot_of(tie->second));
    return matches.nearest_first();
}

}  // namespace hearsay
