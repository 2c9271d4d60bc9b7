#include "world/world.hpp"

#include <algorithm>

#include "core/math/precision.hpp"

namespace hearsay {

World::World(const Rulebook& rulebook, const Terrain& ground, const Limits& bounds, uint64_t seed)
    : rules(&rulebook), terrain(&ground), limits(bounds), random(seed), tick_s(rulebook.seconds(1)) {
    scene.stat_count = rulebook.stats.size();
    population.rows.resize(rulebook.kinds.size());
    named.rows.resize(rulebook.spawn_names.size());
    tasks.index(rulebook, ground);
    measure_kinds();
    init_terrain(*this, ground);
}

World::World(const Rulebook& rulebook) : rules(&rulebook), terrain(nullptr), random(0), tick_s(rulebook.seconds(1)) {
    scene.stat_count = rulebook.stats.size();
}

void World::measure_kinds() {
    max_collision_radius_m = max_speed = 0;
    scene.has_details.clear();
    for (const Kind& kind : rules->kinds) {
        scene.has_details.push_back(has_details(kind) ? 1 : 0);
        if (kind.speed > 0) max_collision_radius_m = std::max(max_collision_radius_m, kind.radius_m);
        max_speed = std::max(max_speed, kind.speed);
    }
}

void World::set_stat(Slot slot, StatId stat, double value) {
    if (!kind_at(slot).stats[stat]) return;
    const Stat& bounds = rules->stats[stat];
    value = std::clamp(std::clamp(value, bounds.min, bounds.max), -largest_stat, largest_stat);
    scene.stats(slot)[raw(stat)] = value;
    // The remainder survives a write, unless it came from a larger value and would show in this one.
    if (double& remainder = remainders(slot)[raw(stat)]; value + remainder != value) remainder = 0;
}

}  // namespace hearsay
