#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

/// The players that a world knows, online or not. Those who left for another zone are in its ZoneTransferState.
namespace hearsay {

struct PlayerInfo {
    std::string name;
    EntityId avatar = invalid_entity;  ///< It may be dead or out of the world.
    bool online = false;
};

/// In order of name.
std::vector<PlayerInfo> list_players(const Simulation& simulation);

std::optional<PlayerInfo> find_player(const Simulation& simulation, const std::string& name);

/// The name of the player whose avatar this is.
std::optional<std::string> player_name_of(const Simulation& simulation, EntityId avatar);

}  // namespace hearsay
