#include "sim/api/players.hpp"

#include "sim/sim_state.hpp"

namespace hearsay {

std::vector<PlayerInfo> list_players(const Simulation& simulation) {
    std::vector<PlayerInfo> players;
    for (const auto& [name, player] : simulation.state().world.players)
        players.push_back({name, player.id, player.online});
    return players;
}

std::optional<PlayerInfo> find_player(const Simulation& simulation, const std::string& name) {
    const auto& players = simulation.state().world.players;
    const auto found = players.find(name);
    if (found == players.end()) return std::nullopt;
    return PlayerInfo{name, found->second.id, found->second.online};
}

std::optional<std::string> player_name_of(const Simulation& simulation, EntityId avatar) {
    const auto& names = simulation.state().world.player_names;
    const auto found = names.find(avatar);
    if (found == names.end()) return std::nullopt;
    return found->second;
}

}  // namespace hearsay
