#include <algorithm>
#include <limits>
#include <map>

#include "core/text/user_text.hpp"
#include "rules/language/literals.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

Placement read_placement(const Value& body, const Fields& fields) {
    fields.at_most_one({"at", "area"});
    std::optional<float> z;
    Placement placement{.where = (fields["at"] ? fields["at"] : body).where()};
    if (const std::optional<Vec2> at = fields["at"].point(z)) placement.at = Position::on_tiles(*at);
    if (z) placement.heights = {*z, *z};
    placement.area = read_area(fields["area"], placement.heights);
    if (!placement.area) return placement;
    if (const auto [low, high] = *placement.area; low.x > high.x || low.y > high.y)
        fields["area"].error("'area' is two corners, [x0, y0, x1, y1], with x0 <= x1 and y0 <= y1");
    placement.where = fields["area"].where();
    return placement;
}

uint32_t read_count(const Value& count) {
    // A count that saturates here is still refused by the limit on entities.
    const int64_t wanted = count.integer({0, 1e18}).value_or(1);
    return static_cast<uint32_t>(std::min<int64_t>(wanted, std::numeric_limits<uint32_t>::max()));
}

void read_spawn_stat(const Definition& entry, Spawn& spawn, RulesBuilder& builder) {
    const auto stat = builder.id<StatId>(SymbolKind::stat, entry.key);
    NumberOrExpression amount = builder.amount(entry.value, any_amount, 0, scopes::start);
    const StatValue start{stat, amount.constant};
    if (start.stat == none<StatId> || spawn.kind == none<KindId>) return;
    const Kind& kind = builder.rules.kinds[spawn.kind];
    if (!kind.stats[start.stat])
        entry.key.error(in_quotes(kind.name) + " has no stat " + in_quotes(entry.name()) +
                        "; add it to the kind's 'stats'");
    spawn.stats.push_back(start);
    if (!amount.rule.empty()) spawn.start_rules.push_back({stat, std::move(amount.rule)});
}

constexpr Range headings{-3600, 3600};

void read_spawn_name(const Value& value, Spawn& spawn, RulesBuilder& builder) {
    const std::optional<std::string_view> name = value.text("a name");
    if (!name) return;
    if (!is_identifier(*name)) {
        value.error(
            "a spawn's name is used in expressions, so it is letters, digits and '_', and starts with no digit");
    } else if (is_reserved_word(*name)) {
        value.error(in_quotes(*name) + " has a meaning in expressions, and cannot name a spawn");
    } else if (!builder.names.add(SymbolKind::spawn_name, value.node().text, builder.rules.spawn_names.size())) {
        value.error("another spawn is already named " + in_quotes(*name));
    } else {
        spawn.name = builder.add_row(builder.rules.spawn_names, Named{value.node().text}, value);
        if (spawn.count != 1) value.error("a name is for one entity, so 'count' must be 1");
    }
}

Spawn read_spawn(const Value& body, const MapObjectIndex& objects, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("spawn"));
    Spawn spawn{.kind = builder.id<KindId>(SymbolKind::kind, fields.required("kind")),
                .count = read_count(fields["count"]),
                .placement = read_placement(body, fields),
                .facing_degrees = fields["facing"].number(headings, 0),
                .respawn = builder.ticks(fields["respawn"], TimeConstraint::or_forever, forever),
                .where = body.where()};
    read_route(fields["route"], objects, spawn);
    spawn.route_where = fields["route"].where();
    if (fields["facing"]) spawn.gives_facing = builder.rules.uses.spawn_facing = true;
    read_spawn_name(fields["name"], spawn, builder);
    for (const Definition& entry : fields["stats"].definitions()) read_spawn_stat(entry, spawn, builder);
    return spawn;
}

/// An unknown property may be the game's own, so it is ignored unless it looks like a typo.
void read_property(const std::string& key, const std::string& text, const MapObjectIndex& objects, Spawn& spawn,
                   RulesBuilder& builder) {
    const YamlNode key_node{.type = YamlNode::Type::scalar, .text = key, .outside_yaml = &spawn.where};
    const YamlNode text_node{.type = YamlNode::Type::scalar, .text = text, .outside_yaml = &spawn.where};
    const Value value(&text_node, key, builder.sink, RandomKey(builder.names.find(SymbolKind::stat, key).value_or(0)));
    if (key == "count") {
        spawn.count = read_count(value);
    } else if (key == "respawn") {
        spawn.respawn = builder.ticks(value, TimeConstraint::or_forever, forever);
    } else if (key == "facing") {
        spawn.facing_degrees = value.number(headings, 0);
        spawn.gives_facing = builder.rules.uses.spawn_facing = true;
    } else if (builder.names.find(SymbolKind::stat, key)) {
        read_spawn_stat({Value(&key_node, "", builder.sink), value}, spawn, builder);
    } else if (key == "route") {
        if (objects.polylines.contains(text)) {
            read_route(value, objects, spawn);
        } else {
            builder.sink.warn(spawn.where, "the property 'route' is ignored: no polyline is named " + in_quotes(text));
        }
    } else {
        std::vector<std::string> known = builder.names.names_of(SymbolKind::stat);
        known.insert(known.end(), {"count", "respawn", "facing", "route"});
        if (const std::string nearest = suggestion(key, known); !nearest.empty())
            builder.sink.warn(spawn.where, "the property " + in_quotes(key) + " is ignored" + nearest);
    }
}

void follow_route_reference(int64_t id, const MapObjectIndex& objects, Spawn& spawn, RulesBuilder& builder) {
    if (id == 0) return;
    const auto found = objects.by_id.find(id);
    if (found == objects.by_id.end() || found->second->line.empty()) {
        builder.sink.warn(spawn.where,
                          "the property 'route' is ignored: object " + std::to_string(id) +
                              (found == objects.by_id.end() ? " is not in the map" : " is not a polyline"));
        return;
    }
    spawn.route = route_along(found->second->line);
    spawn.is_route_a_reference = true;
}

void read_objects(const MapObjectIndex& objects, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    const std::vector<std::string> kind_names = builder.names.names_of(SymbolKind::kind);
    std::map<std::string_view, int> uses;
    for (const MapObject& object : objects.all)
        if (builder.names.find(SymbolKind::kind, object.class_name)) ++uses[object.name];

    for (const MapObject& object : objects.all) {
        const std::optional<uint16_t> kind = builder.names.find(SymbolKind::kind, object.class_name);
        if (!kind) {
            if (const std::string nearest = suggestion(object.class_name, kind_names); !nearest.empty())
                builder.sink.warn(object.where, "the class " + in_quotes(object.class_name) +
                                                    " is no kind, so this object spawns nothing" + nearest);
            continue;
        }
        Spawn spawn{
            .kind = KindId{*kind},
            .placement = {.area = object.area, .where = object.where, .outline = object.outline, .is_drawn = true},
            .facing_degrees = object.facing_degrees,
            .where = object.where,
            .route_where = object.where};
        if (object.facing_degrees != 0) spawn.gives_facing = rules.uses.spawn_facing = true;
        for (const auto& [key, text] : object.properties) {
            if (key == "route" && object.route_id)
                follow_route_reference(*object.route_id, objects, spawn, builder);
            else
                read_property(key, text, objects, spawn, builder);
        }
        if (!object.area || spawn.count == 1) spawn.placement.at = Position::on_tiles(object.at);
        if (object.z) spawn.placement.heights = {*object.z, *object.z};
        const bool can_be_named =
            spawn.count == 1 && uses[object.name] == 1 && is_identifier(object.name) && !is_reserved_word(object.name);
        if (can_be_named && builder.names.add(SymbolKind::spawn_name, object.name, rules.spawn_names.size()))
            spawn.name = rules.spawn_names.add({object.name});
        rules.spawns.push_back(std::move(spawn));
    }
}

std::vector<StatId> read_reset(const Value& reset, const RulesBuilder& builder) {
    std::vector<StatId> stats;
    if (reset.is_word("all")) {
        for (const Stat& stat : builder.rules.stats) stats.push_back(builder.rules.stats.id_of(stat));
    } else if (reset.is(YamlNode::Type::scalar)) {
        reset.must_be("a list of stats, such as [mana, poison], or 'all'");
    } else {
        for (const Value& name : reset.list()) stats.push_back(builder.id<StatId>(SymbolKind::stat, name));
    }
    return stats;
}

}  // namespace

std::optional<Aabb2> read_area(const Value& area, std::optional<Placement::Heights>& heights) {
    const bool has_z = area.is(YamlNode::Type::list) && area.node().entries.size() == 6;
    const std::vector<float> corners =
        area.numbers(has_z ? 6 : 4, coordinate, "[x0, y0, x1, y1] or [x0, y0, z0, x1, y1, z1]");
    if (corners.empty()) return std::nullopt;
    if (!has_z) return Aabb2{{corners[0], corners[1]}, {corners[2], corners[3]}};
    if (corners[2] > corners[5]) area.error("'area' is two corners, [x0, y0, z0, x1, y1, z1], with z0 <= z1");
    heights = {corners[2], corners[5]};
    return Aabb2{{corners[0], corners[1]}, {corners[3], corners[4]}};
}

void read_spawns(const WorldFiles& world, std::span<const MapObject> objects, RulesBuilder& builder) {
    const MapObjectIndex index(objects);
    for (const Value& body : world.list("spawn")) builder.rules.spawns.push_back(read_spawn(body, index, builder));
    read_objects(index, builder);
}

void read_players(const Value& body, RulesBuilder& builder) {
    if (!body) return;
    const Fields fields = body.fields(keys_of("players"));
    Players players{.kind = builder.id<KindId>(SymbolKind::kind, fields.required("kind")),
                    .placement = read_placement(body, fields),
                    .respawn = builder.ticks(fields["respawn"], TimeConstraint::or_forever, builder.rules.ticks(5))};
    for (const Value& name : fields["can"].list()) players.can.push_back(builder.performable(name));
    players.reset = read_reset(fields["reset"], builder);
    builder.rules.players = std::move(players);
}

}  // namespace hearsay::loading
