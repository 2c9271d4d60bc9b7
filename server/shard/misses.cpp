#include "shard/misses.hpp"

#include "core/spelling.hpp"

namespace hearsay::shard {

std::string advice_on_name(const std::string& written, const Simulation& simulation) {
    constexpr int most_ids = 3;
    const KindId kind = simulation.rules().kinds.find(written);
    std::string ids;
    int listed = 0;
    const std::vector<Body>& bodies = simulation.scene().bodies;
    for (auto body = bodies.begin(); kind != none<KindId> && body != bodies.end() && listed < most_ids; ++body)
        if (body->id != nobody && body->kind == kind)
            ids += (listed++ == 0 ? "" : ", ") + std::to_string(raw(body->id));
    if (listed > 0) return "; that is a kind, so try the id of one: " + ids;
    std::vector<std::string> names;
    for (const Named& named : simulation.rules().spawn_names)
        if (named.name != written) names.push_back(named.name);
    return suggestion(written, names);
}

std::string has_no_mind(const std::string& written, const Simulation& simulation) {
    const Scene& scene = simulation.scene();
    const KindId kind = scene.bodies[scene.slot_of(simulation.find(written))].kind;
    return "'" + printable(written) + "' has no mind to read; its kind is '" + simulation.rules().kinds[kind].name +
           "'";
}

}  // namespace hearsay::shard
