#include "cluster/directory.hpp"

#include <fmt/format.h>

#include "cluster/zone_options.hpp"
#include "core/spelling.hpp"

namespace hearsay::cluster {
namespace {

std::string number_key(uint32_t number) { return fmt::format("number.{}", number); }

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
    const std::string mine = fmt::format("{} {:016x}", zone.name, zone.history);
    if (const std::string owner = registry.claim(number_key(zone.number), mine); owner != mine)
        throw number_is_taken(zone.number, owner);
}

std::string list_player(Registry& registry, const std::string& player, const std::string& zone) {
    std::string key = "player.";  // In hexadecimal, since a key may hold few of the characters that a name may.
    for (const char letter : player) key += fmt::format("{:02x}", static_cast<unsigned char>(letter));
    return registry.claim(key, zone);
}

bool has_listed_players(Registry& registry, const std::string& zone) {
    return registry.get("listed." + zone).revision != 0;
}

void note_players_listed(Registry& registry, const std::string& zone) { registry.claim("listed." + zone, "yes"); }

}  // namespace hearsay::cluster
