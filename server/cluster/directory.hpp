#pragma once

#include <string>

#include "cluster/registry.hpp"
#include "sim/border.hpp"

// What the registry says of zones and players. Each zone can write its own part again, from its saved world.
namespace hearsay::cluster {

/// Throws ZoneError if a world that is about to begin would share its number with another.
void check_number_is_free(Registry& registry, uint32_t number);

/// Throws ZoneError if another world has the number.
void claim_number(Registry& registry, const ZoneIdentity& zone);

/// Notes a zone that knows where the player is, unless one is noted already, and returns the one that is noted.
std::string list_player(Registry& registry, const std::string& player, const std::string& zone);

/// Whether the zone has listed all of its players since the registry was last empty.
bool has_listed_players(Registry& registry, const std::string& zone);
void note_players_listed(Registry& registry, const std::string& zone);

}  // namespace hearsay::cluster
