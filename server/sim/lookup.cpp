#include "sim/lookup.hpp"

#include <algorithm>
#include <charconv>

#include "core/text/user_text.hpp"
#include "sim/state.hpp"

namespace hearsay {
namespace {

/// One way to read a query's text.
struct Meaning {
    const char* description;
    const char* problem_report;
    EntityId bearer;  ///< Nobody for a name that has none here just now.
};

EntityId id_in(const EntityQuery& query) {
    if (query.by != Lookup::any && query.by != Lookup::id) return invalid_entity;
    uint64_t number = 0;
    const char* last = query.text.data() + query.text.size();
    const auto [end, error] = std::from_chars(query.text.data(), last, number);
    return error == std::errc{} && end == last ? EntityId{number} : invalid_entity;
}

std::vector<Meaning> meanings_of(const EntityQuery& query, const State& state) {
    const auto may_be = [&](Lookup by) { return query.by == Lookup::any || query.by == by; };
    const World& world = state.world;
    std::vector<Meaning> meanings;
    if (const EntityId id = id_in(query); id != invalid_entity && may_have_existed(id, state))
        meanings.push_back({"an id", "--by id", id});
    if (const SpawnNameId name = state.rules().spawn_names.find(query.text);
        may_be(Lookup::spawn) && name != none<SpawnNameId>)
        meanings.push_back({"a spawn name", "--by spawn", world.named[name]});
    const auto player = world.players.find(query.text);
    const bool is_here = player != world.players.end();
    if (may_be(Lookup::player) && (is_here || state.border.absences.contains(query.text)))
        meanings.push_back({"a player's name", "--by player", is_here ? player->second.id : invalid_entity});
    return meanings;
}

std::string how_to_choose(const std::string& text, const std::vector<Meaning>& meanings) {
    std::string descriptions, problem_reports;
    for (const Meaning& meaning : meanings) {
        descriptions += (descriptions.empty() ? "" : " and ") + std::string(meaning.description);
        problem_reports += (problem_reports.empty() ? "" : " or ") + std::string(meaning.problem_report);
    }
    return "'" + printable(text) + "' is ambiguous: it is " + descriptions +
           "; say which is meant with `by` in a call, or with " + problem_reports;
}

}  // namespace

EntityId bearer_of(const EntityQuery& query, const State& state) {
    const std::vector<Meaning> meanings = meanings_of(query, state);
    if (meanings.empty()) return id_in(query);
    const EntityId bearer = meanings.front().bearer;
    if (std::ranges::any_of(meanings, [&](const Meaning& other) { return other.bearer != bearer; }))
        throw AmbiguousQuery(how_to_choose(query.text, meanings));
    return bearer;
}

EntityId living_bearer_of(const EntityQuery& query, const State& state) {
    const EntityId bearer = bearer_of(query, state);
    return state.world.scene.slot_of(bearer) == no_slot ? invalid_entity : bearer;
}

bool is_known(const EntityQuery& query, const State& state) { return !meanings_of(query, state).empty(); }

// A zone cannot tell which ids the others have given out.
bool may_have_existed(EntityId id, const State& state) {
    const uint32_t zone = zone_number_of(id);
    const bool is_foreign = state.border.is_zone() && zone != state.border.self.number;
    return is_foreign ? zone <= last_zone_number : raw(id) <= state.world.last_id;
}

}  // namespace hearsay
