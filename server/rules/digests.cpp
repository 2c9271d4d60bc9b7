#include "rules/digests.hpp"

#include "core/map_object.hpp"
#include "core/math/hasher.hpp"
#include "rules/rulebook.hpp"
#include "rules/sections/world_files.hpp"

namespace hearsay {
namespace loading {
namespace {

void hash_text(std::string_view text, Hasher& hasher) {
    hasher.add(text.size());
    for (const char letter : text) hasher.add(static_cast<unsigned char>(letter));
}

void hash_object(const MapObject& object, Hasher& hasher) {
    const Aabb2 area = object.area.value_or(Aabb2{});
    hasher.add(object.at, area.low, area.high, object.facing_degrees, object.properties.size());
    for (const Vec2 corner : object.outline) hasher.add(corner);
    if (object.z) hasher.add(*object.z);
    hash_text(object.name, hasher);
    hash_text(object.class_name, hasher);
    for (const auto& [key, value] : object.properties) {
        hash_text(key, hasher);
        hash_text(value, hasher);
    }
}

void hash_node(const YamlNode& node, Hasher& hasher) {
    hasher.add(node.type, node.entries.size());
    hash_text(node.text, hasher);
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
    for (const char* key : {"day_length", "start_hour", "players", "detail"})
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
        for (const Position point : spawn.route) hasher.add(point);
        digests["routes"] = hasher.value();
    }
}

Digests digest_future(const WorldFiles& world, std::span<const MapObject> objects) {
    Hasher hasher;
    for (const MapObject& object : objects) hash_object(object, hasher);
    return {{"objects in the map", hasher.value()}, {"script", digest_of(world.list("script"))}};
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
