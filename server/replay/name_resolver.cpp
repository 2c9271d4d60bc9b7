#include "replay/name_resolver.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "sim/sim_state.hpp"

namespace hearsay::replay {

void check_is_known(const EntityQuery& query, const Simulation& simulation) {
    const SimState& state = simulation.state();
    if (is_known(query, state)) return;
    std::vector<std::string> names;
    for (const Named& named : state.rules().spawn_names) names.push_back(named.name);
    for (const auto& [name, player] : state.world.players) names.push_back(name);
    for (const auto& [name, zone] : state.transfer_state.absences) names.push_back(name);
    std::erase_if(names, [&](const std::string& name) { return !is_known({name, query.by}, state); });
    throw HistoryError("no entity has had the id or name '" + printable(query.text) + "' by then" +
                       suggestion(query.text, names));
}

void NameResolver::note_names(const Simulation& simulation) {
    const auto& named = simulation.state().world.named;
    for (const EntityId& id : named)
        if (id != invalid_entity) names_.try_emplace(id, simulation.rules().spawn_names[named.id_of(id)].name);
}

why::Who NameResolver::who(EntityId id, KindId kind, const Simulation& simulation) const {
    if (id == invalid_entity) return {};
    why::Who who{id, "", simulation.name_of(id)};
    if (raw(kind) < simulation.rules().kinds.size()) who.kind = simulation.rules().kinds[kind].name;
    if (const auto known = names_.find(id); who.name.empty() && known != names_.end()) who.name = known->second;
    return who;
}

why::Who NameResolver::who(EntityId id, const Simulation& simulation) const {
    const std::vector<DespawnEvent>& despawns = simulation.scene().despawns;
    const auto despawned = std::ranges::find(despawns, id, &DespawnEvent::id);
    return who(id, despawned == despawns.end() ? simulation.state().world.ref_of(id).kind : despawned->kind,
               simulation);
}

}  // namespace hearsay::replay
