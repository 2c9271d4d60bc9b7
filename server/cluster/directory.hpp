#pragma once

#include <string>

#include "cluster/key_value_store.hpp"
#include "sim/zone_transfer_state.hpp"

// The cluster directory, in the key-value store: who owns each zone number, and which zone knows each player. If it is
// lost, each zone rebuilds its own entries from its saved world.
namespace hearsay::cluster {

/// For a new world. Throws ZoneError if another world has the number.
void check_number_is_free(KeyValueStore& kv_store, uint32_t number);

/// Throws ZoneError if another world has the number.
void claim_number(KeyValueStore& kv_store, const ZoneIdentity& zone);

/// Lists `zone` as knowing where the player is, unless a zone is listed already. Returns the listed zone.
std::string list_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone);

/// Undoes `list_player` if this zone is the listed one. For a new player whose join was refused.
void unlist_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone);

/// Records the world that the avatar has arrived in, so that it can be found even if a zone on its way loses its data.
void note_resident(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& zone);

/// For a zone that does not know the player: the zone to redirect to, or its own name if the player starts there.
std::string find_player(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& asker);

/// Whether the zone has listed all its players since the key-value store was last empty.
bool has_listed_players(KeyValueStore& kv_store, const std::string& zone);
void note_players_listed(KeyValueStore& kv_store, const std::string& zone);

}  // namespace hearsay::cluster
