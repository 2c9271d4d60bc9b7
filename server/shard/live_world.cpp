#include "shard/live_world.hpp"

#include <spdlog/spdlog.h>

#include "scenario/scenario.hpp"

namespace hearsay::shard {

void LiveWorld::tick() {
    for (const Diagnostic& refused : run_script(simulation_)) spdlog::warn("{}", describe(refused));
    simulation_.tick();
}

const Body* LiveWorld::body(EntityId id) const {
    const Slot slot = scene().slot_of(id);
    return slot == no_slot ? nullptr : &scene().bodies[slot];
}

why::Who LiveWorld::who(EntityId id) const {
    const Body* const found = body(id);
    if (found == nullptr) return {id};
    return {id, rules().kinds[found->kind].name, simulation_.name_of(id)};
}

std::vector<command::NamedValue> LiveWorld::stats(EntityId id) const {
    std::vector<command::NamedValue> values;
    const Slot slot = scene().slot_of(id);
    if (slot == no_slot) return values;
    const Kind& kind = rules().kinds[scene().bodies[slot].kind];
    for (const Stat& stat : rules().stats)
        if (const StatId index = rules().stats.id_of(stat); kind.stats[index])
            values.push_back({stat.name, scene().stats(slot)[raw(index)]});
    return values;
}

}  // namespace hearsay::shard
