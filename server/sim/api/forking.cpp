#include "sim/api/forking.hpp"

#include <algorithm>
#include "sim/sim_state.hpp"

namespace hearsay {

std::vector<std::string> reload_as_fork(Simulation& simulation, const Simulation& twin, WorldAsset rules) {
    std::vector<std::string> changes = simulation.reload(std::move(rules));
    const bool has_new_map = std::ranges::find(changes, "changed map") != changes.end();
    SimState& state = simulation.state();
    const SimState& before = twin.state();
    for (Slot slot = 0; slot < before.world.entity_flags.size(); ++slot) {
        if (state.world.scene.bodies[slot].id != before.world.scene.bodies[slot].id) continue;
        if (state.mind_at(slot) != nullptr && before.mind_at(slot) != nullptr)
            state.think_at[slot] = before.think_at[slot];
        if (!has_new_map && state.world.activities[slot].stage != Activity::Stage::over &&
            state.world.move_states[slot].mode == before.world.move_states[slot].mode)
            state.world.move_states[slot] = before.world.move_states[slot];
    }
    return changes;
}

void skip_ids_to(Simulation& simulation, EntityId id) {
    uint64_t& last_id = simulation.state().world.last_id;
    last_id = std::max(last_id, raw(id));
}

}  // namespace hearsay
