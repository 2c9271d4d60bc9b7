#include "rules/digests.hpp"

#include "core/hasher.hpp"
#include "rules/rulebook.hpp"
#include "rules/sections/world_files.hpp"

namespace hearsay {
namespace loading {
namespace {

void hash_node(const YamlNode& node, Hasher& hasher) {
    hasher.add(node.type, node.text.size(), node.entries.size());
    for (const char letter : node.text) hasher.add(static_cast<unsigned char>(letter));
    for (const YamlEntry& entry : node.entries)
        for (const YamlNode* part : {entry.key, entry.value})
            if (part != nullptr) hash_node(*part, hasher);
}

uint64_t digest_of(const std::vector<Value>& values) {
    Hasher hasher;
    for (const Value& value : values)
        if (value) hash_node(value.node(), hasher);
    return hasher.value();
}

}  // namespace

Digests digest_world(const WorldFiles& world) {
    Digests digests;
    for (const std::string role : {"stat", "concept", "action", "consideration", "behavior", "task", "kind"}) {
        const std::string section = role + "s";
        for (const Definition& entry : world.definitions(section))
            digests[role + " " + entry.name()] = digest_of({entry.value});
    }
    for (const char* key : {"day_length", "start_hour", "players"})
        if (const Value value = world.single(key)) digests[key] = digest_of({value});
    digests["spawn"] = digest_of(world.list("spawn"));
    if (const std::vector<Value> portals = world.list("portals"); !portals.empty())
        digests["portals"] = digest_of(portals);
    return digests;
}

void digest_routes(const Rulebook& rules, Digests& digests) {
    Hasher hasher;
    for (const Spawn& spawn : rules.spawns) {
        if (spawn.route.empty()) continue;
        for (const Vec2 point : spawn.route) hasher.add(point);
        digests["routes"] = hasher.value();
    }
}

}  // namespace loading

std::vector<std::string> list_edits(const Digests& before, const Digests& after) {
    std::vector<std::string> edits;
    for (const auto& [name, digest] : after) {
        const auto old = before.find(name);
        if (old == before.end() || old->second != digest)
            edits.push_back((old == before.end() ? "added " : "changed ") + name);
    }
    for (const auto& [name, digest] : before)
        if (!after.contains(name)) edits.push_back("removed " + name);
    return edits;
}

}  // namespace hearsay
