#include "world/world.hpp"

#include <algorithm>
#include <utility>

#include "core/math/precision.hpp"
#include "world/detail.hpp"

namespace hearsay {

World::World(const Rulebook& rulebook, const Terrain& ground, const Limits& bounds, uint64_t seed)
    : rules(&rulebook), terrain(&ground), limits(bounds), random(seed), tick_s(rulebook.seconds(1)) {
    scene.stat_count = rulebook.stats.size();
    population.rows.resize(rulebook.kinds.size());
    named.rows.resize(rulebook.spawn_names.size());
    tasks.index(rulebook, ground);
    measure_kinds();
    init_terrain(*this, ground, copy_terrain(rulebook, ground));
}

World::World(const Rulebook& rulebook) : rules(&rulebook), terrain(nullptr), random(0), tick_s(rulebook.seconds(1)) {
    scene.stat_count = rulebook.stats.size();
}

void World::measure_kinds() {
    max_collision_radius_m = max_speed = 0;
    scene.has_details.clear();
    for (const Kind& kind : rules->kinds) {
        scene.has_details.push_back(has_details(kind) ? 1 : 0);
        if (kind.is_projectile) continue;
        if (kind.speed > 0) max_collision_radius_m = std::max(max_collision_radius_m, kind.radius_m);
        max_speed = std::max(max_speed, kind.speed);
    }
    constexpr float fastest_far = 40, allowed_when_varying = 16;
    max_far_speed = std::clamp(max_speed, rules->uses.varying_speed ? allowed_when_varying : 0, fastest_far);
    scene.far_slack_m = max_far_speed * rules->seconds(review_ticks(*rules) + 2);
    scene.has_detail = rules->detail.has_value();
    scene.has_disguises = rules->uses.disguises;
    scene.tick_s = tick_s;
    scene.metric = rules->metric;
}

void World::index_flags(Slot slot) {
    const EntityFlags flags = entity_flags[slot];
    const bool is_sleeper = flags.needs_update && flags.is_far;
    sets.sleepers.set(slot, is_sleeper);
    sets.updated.set(slot, is_sleeper ? scene.far_states[slot].wake_at <= scene.moves_done() : flags.needs_update);
    if (is_sleeper) sets.wake_ticks[slot] = static_cast<uint8_t>(scene.far_states[slot].wake_at);
    sets.agents.set(slot, flags.thinks);
    sets.controlled.set(slot, flags.controller != Controller::itself);
    sets.in_moving_grid.set(slot, flags.in_moving_grid);
    sets.in_still_grid.set(slot, flags.in_still_grid);
    sets.in_far_grid.set(slot, flags.in_far_grid);
}

float World::progress_at(Slot slot) const {
    if (scene.bodies[slot].task != none<TaskId>) return scene.bodies[slot].progress;
    const Activity& activity = activities[slot];
    const Ticks duration = activity.stage == Activity::Stage::perform ? duration_at(slot) : 0;
    if (duration == 0) return 0;
    if (activity.due == never) return 1;  // It waits for a host.
    return std::clamp(1 - static_cast<float>(activity.due - present()) / static_cast<float>(duration), 0.F, 1.F);
}

SelfState World::present_self(Slot slot, std::vector<double>& buffer) const {
    SelfState self = self_at(slot);
    if (!entity_flags[slot].is_far) return self;
    self.position = scene.position_of(slot);
    if (kind_at(slot).drift.empty()) return self;
    buffer.assign(self.stats.begin(), self.stats.end());
    for (const StatValue& drift : kind_at(slot).drift)
        buffer[raw(drift.stat)] = scene.stat_now(slot, drift.stat, *rules);
    self.stats = buffer;
    return self;
}

void World::set_stat(Slot slot, StatId stat, double value) {
    if (!kind_at(slot).stats[stat]) return;
    const Stat& bounds = rules->stats[stat];
    value = std::clamp(std::clamp(value, bounds.min, bounds.max), -largest_stat, largest_stat);
    if (std::exchange(scene.stats(slot)[raw(stat)], value) != value) settled_rules[slot] = {};
    // The remainder survives a write, unless it came from a larger value and would show in this one.
    if (double& remainder = remainders(slot)[raw(stat)]; value + remainder != value) remainder = 0;
}

}  // namespace hearsay
