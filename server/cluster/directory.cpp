#include "cluster/directory.hpp"

#include <fmt/format.h>

#include "cluster/zone_options.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cluster {
namespace {

std::string number_key(uint32_t number) { return fmt::format("number.{}", number); }

/// In hexadecimal, since a key may hold few of the characters that a name may.
std::string as_key(const std::string& player) {
    std::string key;
    for (const char letter : player) key += fmt::format("{:02x}", static_cast<unsigned char>(letter));
    return key;
}

/// In place of a zone's name, which cannot be this.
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

void check_number_is_free(Registry& registry, uint32_t number) {
    if (const Registry::Entry entry = registry.get(number_key(number)); entry.revision != 0)
        throw number_is_taken(number, entry.value);
}

void claim_number(Registry& registry, const ZoneIdentity& zone) {
    const std::string mine = world_of(zone);
    if (const std::string owner = registry.claim(number_key(zone.number), mine); owner != mine)
        throw number_is_taken(zone.number, owner);
}

std::string list_player(Registry& registry, const std::string& player, const std::string& zone) {
    const std::string key = player_key(player);
    while (true) {
        if (std::string listed = registry.claim(key, zone); listed != no_zone) return listed;
        if (const Registry::Entry entry = registry.get(key); entry.value == no_zone)
            registry.swap(key, zone, entry.revision);
    }
}

void unlist_player(Registry& registry, const std::string& player, const std::string& zone) {
    const std::string key = player_key(player);
    if (const Registry::Entry entry = registry.get(key); entry.value == zone)
        registry.swap(key, std::string(no_zone), entry.revision);
}

void note_resident(Registry& registry, const std::string& player, const ZoneIdentity& zone) {
    const std::string key = resident_key(player);
    registry.swap(key, world_of(zone), registry.get(key).revision);
}

std::string find_player(Registry& registry, const std::string& player, const ZoneIdentity& asker) {
    std::string listed = list_player(registry, player, asker.name);
    const Registry::Entry last = registry.get(resident_key(player));
    if (last.value == world_of(asker)) {
        // A crash or a restore has undone that arrival.
        registry.swap(resident_key(player), "unknown", last.revision);
        return listed;
    }
    // If this is the asker's own name, the avatar was lost with an earlier world of that name.
    const size_t name_end = last.value.find(' ');
    return name_end == std::string::npos ? listed : last.value.substr(0, name_end);
}

bool has_listed_players(Registry& registry, const std::string& zone) {
    return registry.get("listed." + zone).revision != 0;
}

void note_players_listed(Registry& registry, const std::string& zone) { registry.claim("listed." + zone, "yes"); }

}  // namespace hearsay::cluster
