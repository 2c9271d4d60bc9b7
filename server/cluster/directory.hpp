#pragma once

#include <string>

#include "cluster/key_value_store.hpp"
#include "sim/zone_transfer_state.hpp"

// What the registry says of zones and players. Each zone can write its own part again, from its saved world.
namespace hearsay::cluster {

/// Throws ZoneError if a world that is about to begin would share its number with another.
void check_number_is_free(KeyValueStore& kv_store, uint32_t number);

/// Throws ZoneError if another world has the number.
void claim_number(KeyValueStore& kv_store, const ZoneIdentity& zone);

/// Notes a zone that knows where the player is, unless one is noted already, and returns the one that is noted.
std::string list_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone);

/// Takes that back, if it is this zone that is noted: the player was to begin there, and could not.
void unlist_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone);

/// Notes the world that the player's avatar has come to. That is what is left of the trail if a zone loses its data.
void note_resident(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& zone);

/// For a zone that does not know the player: the zone to send them to, or its own name if they are to begin there.
std::string find_player(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& asker);

/// Whether the zone has listed all of its players since the registry was last empty.
bool has_listed_players(KeyValueStore& kv_store, const std::string& zone);
void note_players_listed(KeyValueStore& kv_store, const std::string& zone);

}  // namespace hearsay::cluster
