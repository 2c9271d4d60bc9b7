#include "replay/name_resolver.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "sim/api/entities.hpp"
#include "sim/api/players.hpp"

namespace hearsay::replay {

void check_is_known(const EntityQuery& query, const Simulation& simulation) {
    if (is_known(query, simulation)) return;
    std::vector<std::string> names;
    for (const Named& named : simulation.rules().spawn_names) names.push_back(named.name);
    for (const PlayerInfo& player : list_players(simulation)) names.push_back(player.name);
    for (const auto& [name, zone] : simulation.transfer_state().absences) names.push_back(name);
    std::erase_if(names, [&](const std::string& name) { return !is_known({name, query.by}, simulation); });
    throw HistoryError("no entity has had the id or name '" + printable(query.text) + "' by then" +
                       suggestion(query.text, names));
}

void NameResolver::note_names(const Simulation& simulation) {
    const auto& spawn_names = simulation.rules().spawn_names;
    for (const Named& named : spawn_names)
        if (const EntityId id = entity_with_spawn_name(simulation, spawn_names.id_of(named)); id != invalid_entity)
            names_.try_emplace(id, named.name);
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
    return who(id, despawned == despawns.end() ? entity_info(simulation, id).kind : despawned->kind, simulation);
}

}  // namespace hearsay::replay
