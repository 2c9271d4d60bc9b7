#include "sim/inspection/lookup.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/user_text.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {
namespace {

/// One way to read a query's text.
struct NameMatch {
    const char* description;
    const char* cli_flag;
    EntityId entity;  ///< `invalid_entity` for a name that has no entity here now.
};

EntityId id_in(const EntityQuery& query) {
    if (query.by != Lookup::any && query.by != Lookup::id) return invalid_entity;
    uint64_t number = 0;
    const char* last = query.text.data() + query.text.size();
    const auto [end, error] = std::from_chars(query.text.data(), last, number);
    return error == std::errc{} && end == last ? EntityId{number} : invalid_entity;
}

std::vector<NameMatch> matches_of(const EntityQuery& query, const SimState& state) {
    const auto may_be = [&](Lookup by) { return query.by == Lookup::any || query.by == by; };
    const World& world = state.world;
    std::vector<NameMatch> matches;
    if (const EntityId id = id_in(query); id != invalid_entity && may_have_existed(id, state))
        matches.push_back({"an id", "--by id", id});
    if (const SpawnNameId name = state.rules().spawn_names.find(query.text);
        may_be(Lookup::spawn) && name != none<SpawnNameId>)
        matches.push_back({"a spawn name", "--by spawn", world.named[name]});
    const auto player = world.players.find(query.text);
    const bool is_here = player != world.players.end();
    if (may_be(Lookup::player) && (is_here || state.transfer_state.absences.contains(query.text)))
        matches.push_back({"a player's name", "--by player", is_here ? player->second.id : invalid_entity});
    return matches;
}

std::string how_to_choose(const std::string& text, const std::vector<NameMatch>& matches) {
    std::string descriptions, cli_flags;
    for (const NameMatch& match : matches) {
        descriptions += (descriptions.empty() ? "" : " and ") + std::string(match.description);
        cli_flags += (cli_flags.empty() ? "" : " or ") + std::string(match.cli_flag);
    }
    return "'" + printable(text) + "' is ambiguous: it is " + descriptions +
           "; say which is meant with `by` in a call, or with " + cli_flags;
}

}  // namespace

EntityId entity_named(const EntityQuery& query, const Simulation& simulation) {
    const std::vector<NameMatch> matches = matches_of(query, simulation.state());
    if (matches.empty()) return id_in(query);
    const EntityId entity = matches.front().entity;
    if (std::ranges::any_of(matches, [&](const NameMatch& other) { return other.entity != entity; }))
        throw AmbiguousQuery(how_to_choose(query.text, matches));
    return entity;
}

EntityId living_entity_named(const EntityQuery& query, const Simulation& simulation) {
    const EntityId entity = entity_named(query, simulation);
    return simulation.scene().slot_of(entity) == no_slot ? invalid_entity : entity;
}

bool is_known(const EntityQuery& query, const Simulation& simulation) {
    return !matches_of(query, simulation.state()).empty();
}

EntityId entity_with_spawn_name(const Simulation& simulation, SpawnNameId name) {
    return simulation.state().world.named[name];
}

// A zone cannot tell which ids the others have given out.
bool may_have_existed(EntityId id, const SimState& state) {
    const uint32_t zone = zone_number_of(id);
    const bool is_foreign = state.transfer_state.is_zone() && zone != state.transfer_state.self.number;
    return is_foreign ? zone <= last_zone_number : raw(id) <= state.world.last_id;
}

}  // namespace hearsay
