#include "cluster/directory.hpp"

#include <fmt/format.h>

#include "cluster/zone_options.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cluster {
namespace {

std::string number_key(uint32_t number) { return fmt::format("number.{}", number); }

/// Hex-encoded, since keys allow fewer characters than player names.
std::string as_key(const std::string& player) {
    std::string key;
    for (const char letter : player) key += fmt::format("{:02x}", static_cast<unsigned char>(letter));
    return key;
}

/// Tombstone for an unlisted player. Not a valid zone name.
constexpr std::string_view no_zone = "?";

std::string player_key(const std::string& player) { return "player." + as_key(player); }
std::string resident_key(const std::string& player) { return "resident." + as_key(player); }

std::string world_of(const ZoneIdentity& zone) { return fmt::format("{} {:016x}", zone.name, zone.history); }

ZoneError number_is_taken(uint32_t number, const std::string& owner) {
    return ZoneError(fmt::format(
        "zone number {} belongs to another world, of the zone '{}', so their ids would clash. Serve that world's "
        "--data, or begin a new world with another --zone-number",
        number, printable(owner.substr(0, owner.find(' ')))));
}

}  // namespace

void check_number_is_free(KeyValueStore& kv_store, uint32_t number) {
    if (const KeyValueStore::Entry entry = kv_store.get(number_key(number)); entry.revision != 0)
        throw number_is_taken(number, entry.value);
}

void claim_number(KeyValueStore& kv_store, const ZoneIdentity& zone) {
    const std::string mine = world_of(zone);
    if (const std::string owner = kv_store.claim(number_key(zone.number), mine); owner != mine)
        throw number_is_taken(zone.number, owner);
}

std::string list_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone) {
    const std::string key = player_key(player);
    while (true) {
        if (std::string listed = kv_store.claim(key, zone); listed != no_zone) return listed;
        if (const KeyValueStore::Entry entry = kv_store.get(key); entry.value == no_zone)
            kv_store.swap(key, zone, entry.revision);
    }
}

void unlist_player(KeyValueStore& kv_store, const std::string& player, const std::string& zone) {
    const std::string key = player_key(player);
    if (const KeyValueStore::Entry entry = kv_store.get(key); entry.value == zone)
        kv_store.swap(key, std::string(no_zone), entry.revision);
}

void note_resident(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& zone) {
    const std::string key = resident_key(player);
    kv_store.swap(key, world_of(zone), kv_store.get(key).revision);
}

std::string find_player(KeyValueStore& kv_store, const std::string& player, const ZoneIdentity& asker) {
    std::string listed = list_player(kv_store, player, asker.name);
    const KeyValueStore::Entry last = kv_store.get(resident_key(player));
    if (last.value == world_of(asker)) {
        // A crash or a restore has undone that arrival.
        kv_store.swap(resident_key(player), "unknown", last.revision);
        return listed;
    }
    // If this is the asker's own name, the avatar was lost with an earlier world of that name.
    const size_t name_end = last.value.find(' ');
    return name_end == std::string::npos ? listed : last.value.substr(0, name_end);
}

bool has_listed_players(KeyValueStore& kv_store, const std::string& zone) {
    return kv_store.get("listed." + zone).revision != 0;
}

void note_players_listed(KeyValueStore& kv_store, const std::string& zone) { kv_store.claim("listed." + zone, "yes"); }

}  // namespace hearsay::cluster
