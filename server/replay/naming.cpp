#include "replay/naming.hpp"

#include <algorithm>
#include <charconv>

#include "core/spelling.hpp"
#include "sim/state.hpp"

namespace hearsay::replay {
namespace {

std::optional<EntityId> id_in(const std::string& text) {
    uint64_t number = 0;
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number);
    return error == std::errc{} && end == last ? std::optional(EntityId{number}) : std::nullopt;
}

}  // namespace

EntityId bearer_of(const std::string& id_or_name, const Simulation& simulation) {
    if (const std::optional<EntityId> id = id_in(id_or_name)) return *id;
    if (const EntityId living = simulation.find(id_or_name); living != nobody) return living;
    const auto& players = simulation.state().world.players;
    const auto player = players.find(id_or_name);
    return player == players.end() ? nobody : player->second.id;
}

void check_is_known(const std::string& id_or_name, const Simulation& simulation) {
    const State& state = simulation.state();
    const std::optional<EntityId> id = id_in(id_or_name);
    if (id && *id != nobody && (raw(*id) <= state.world.last_id || state.border.is_zone())) return;
    std::vector<std::string> names;
    for (const Named& named : state.rules().spawn_names) names.push_back(named.name);
    for (const auto& [name, player] : state.world.players) names.push_back(name);
    for (const auto& [name, zone] : state.border.absences) names.push_back(name);
    if (std::ranges::find(names, id_or_name) != names.end()) return;
    throw Unanswerable("no entity has had the id or name '" + printable(id_or_name) + "' by then" +
                       suggestion(id_or_name, names));
}

void Namebook::note_names(const Simulation& simulation) {
    const auto& named = simulation.state().world.named;
    for (const EntityId& id : named)
        if (id != nobody) names_.try_emplace(id, simulation.rules().spawn_names[named.id_of(id)].name);
}

why::Who Namebook::who(EntityId id, KindId kind, const Simulation& simulation) const {
    if (id == nobody) return {};
    why::Who who{id, "", simulation.name_of(id)};
    if (raw(kind) < simulation.rules().kinds.size()) who.kind = simulation.rules().kinds[kind].name;
    if (const auto known = names_.find(id); who.name.empty() && known != names_.end()) who.name = known->second;
    return who;
}

why::Who Namebook::who(EntityId id, const Simulation& simulation) const {
    const std::vector<Ending>& endings = simulation.scene().endings;
    const auto ending = std::ranges::find(endings, id, &Ending::id);
    return who(id, ending == endings.end() ? simulation.state().world.someone(id).kind : ending->kind, simulation);
}

}  // namespace hearsay::replay
