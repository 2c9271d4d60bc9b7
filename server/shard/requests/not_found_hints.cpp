#include "shard/requests/not_found_hints.hpp"

#include "core/text/user_text.hpp"
#include "sim/api/players.hpp"

namespace hearsay::shard {

std::string not_found_hint(const EntityQuery& query, const Simulation& simulation) {
    const std::string& written = query.text;
    const auto& absences = simulation.transfer_state().absences;
    if (query.by == Lookup::any || query.by == Lookup::player) {
        if (const auto absence = absences.find(written); absence != absences.end())
            return "; that player is in the zone '" + absence->second + "'";
        if (const auto player = find_player(simulation, written))
            return player->online ? "; that player's avatar is dead" : "; that player is offline";
    }
    if (query.by == Lookup::id || query.by == Lookup::player) return {};
    constexpr int max_ids = 3;
    const KindId kind = simulation.rules().kinds.find(written);
    std::string ids;
    int listed = 0;
    const std::vector<Body>& bodies = simulation.scene().bodies;
    for (auto body = bodies.begin(); kind != none<KindId> && body != bodies.end() && listed < max_ids; ++body)
        if (body->id != invalid_entity && body->kind == kind)
            ids += (listed++ == 0 ? "" : ", ") + std::to_string(raw(body->id));
    if (listed > 0) return "; that is a kind, so try the id of one: " + ids;
    std::vector<std::string> names;
    for (const Named& named : simulation.rules().spawn_names)
        if (named.name != written) names.push_back(named.name);
    return suggestion(written, names);
}

std::string has_no_mind(const std::string& written, EntityId entity, const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const KindId kind = scene.bodies[scene.slot_of(entity)].kind;
    return "'" + printable(written) + "' has no mind to read; its kind is '" + simulation.rules().kinds[kind].name +
           "'";
}

}  // namespace hearsay::shard
