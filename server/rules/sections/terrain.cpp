// The map's terrains, and what they cost each kind.
#include "core/text/user_text.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

constexpr Range path_cost{0.01, 1000};

void add_terrain(const Value& name, TerrainType type, TerrainTypes& terrains) {
    if (terrains.rows.size() == max_terrains)
        return name.error("a map may have at most " + std::to_string(max_terrains - low_terrain - 1) +
                          " terrains and types of link");
    type.name = name.node().text;
    terrains.rows.push_back(std::move(type));
}

std::vector<std::string> read_drawn_as(const Value& body) {
    std::vector<std::string> names;
    for (const Value& entry : body.is(YamlNode::Type::scalar) ? std::vector{body} : body.list())
        if (const auto name = entry.text("a letter, or the name of a layer, a material or a node"))
            names.emplace_back(*name);
    return names;
}

/// Whether the map already makes what a terrain is drawn as stop walking.
bool is_drawn_low(const std::string& drawn_as, const Value& map) {
    if (map.peek("rows")) return drawn_as.find('~') != std::string::npos;
    const Value layers = map.peek("solid").peek("low_layers");
    return layers.is(YamlNode::Type::list) &&
           std::ranges::any_of(layers.list(), [&](const Value& layer) { return layer.is_word(drawn_as); });
}

void declare_ground(const Value& map, TerrainTypes& terrains) {
    for (const Definition& entry : map.peek("terrain").definitions()) {
        if (!check_name(entry.key)) continue;
        if (terrains.find(entry.name())) {
            entry.key.error(in_quotes(entry.name()) + " is ground that has no terrain; give this one another name");
            continue;
        }
        TerrainType type{.drawn_as = read_drawn_as(entry.value), .where = entry.key.where()};
        for (const std::string& name : type.drawn_as) {
            type.is_low = type.is_low || is_drawn_low(name, map);
            if (const std::optional<TerrainId> other = terrains.drawn_as(name))
                entry.key.error(in_quotes(name) + " is already the terrain " + in_quotes(terrains.rows[*other].name));
        }
        add_terrain(entry.key, std::move(type), terrains);
    }
}

/// The reader of `links` reports what is wrong with their shape.
void declare_link_types(const Value& links, TerrainTypes& terrains) {
    if (!links.is(YamlNode::Type::list)) return;
    for (const Value& link : links.list()) {
        const Value type = link.peek("type");
        if (!type || !check_name(type) || terrains.find(type.node().text)) continue;
        add_terrain(type, {.is_link = true, .where = type.where()}, terrains);
    }
}

/// Each takes a copy of the map, so there are few.
uint8_t number_of(Mobility mobility, const Value& cause, MapSource& map) {
    constexpr size_t max_mobilities = 16;
    if (mobility.closed == map.terrains.low()) return 0;
    std::vector<Mobility>& all = map.mobilities;
    const auto index = static_cast<size_t>(std::ranges::find(all, mobility) - all.begin());
    if (index == max_mobilities) {
        cause.error("the kinds' 'travels' may close at most " + std::to_string(max_mobilities) +
                    " different sets of terrains; give the others a high cost in place of closing them");
        return 0;
    }
    if (index == all.size()) all.push_back(mobility);
    return static_cast<uint8_t>(index + 1);
}

/// Infinite for `closed`.
float read_travel_cost(const Value& cost) { return cost.is_word("closed") ? infinity : cost.number(path_cost, 1.F); }

}  // namespace

void declare_terrains(const Value& map, RulesBuilder& builder) {
    TerrainTypes& terrains = builder.rules.map.terrains;
    declare_ground(map, terrains);
    std::vector<std::string> names;
    names.reserve(terrains.rows.size());
    for (const TerrainType& type : terrains.rows) names.push_back(type.name);
    for (const Value& entry : map.peek("low").list()) {
        const std::optional<std::string_view> name = entry.text("a terrain's name");
        if (!name) continue;
        if (const std::optional<TerrainId> id = terrains.find(*name); id && id != floor_terrain) {
            terrains.rows[*id].is_low = true;
        } else {
            entry.error(in_quotes(*name) + " is not in this map's 'terrain'" + (id ? "" : suggestion(*name, names)));
        }
    }
    declare_link_types(map.peek("links"), terrains);
}

void read_travels(const Value& body, Kind& kind, RulesBuilder& builder) {
    std::array<std::optional<float>, max_terrains> written;
    if (!body) written[floor_terrain] = 1;
    for (const Definition& entry : body.definitions()) {
        const float cost = read_travel_cost(entry.value);
        if (const auto id = builder.id<TerrainName>(SymbolKind::terrain_or_link, entry.key); id != none<TerrainName>)
            written[raw(id)] = cost;
    }
    const TerrainTypes& terrains = builder.rules.map.terrains;
    TravelCosts travels{.per_m = {}, .closed = 0, .least = infinity};
    float most = 0;
    for (size_t id = 0; id < terrains.rows.size(); ++id) {
        const TerrainId usual = terrains.rows[id].is_low ? low_terrain : floor_terrain;
        const float cost = travels.per_m[id] = written[id].value_or(written[usual].value_or(infinity));
        if (cost == infinity) {
            travels.closed |= terrain_bit(static_cast<TerrainId>(id));
        } else {
            travels.least = std::min(travels.least, cost);
            most = std::max(most, cost);
        }
    }
    if (travels.least == infinity)
        return body.error("'travels' closes every terrain to this kind; give it one, as in {floor: 1}");
    travels.varies = most > travels.least;
    kind.travels = travels;
    kind.mobility = number_of({travels.closed}, body, builder.rules.map);
    if (travels.varies || kind.mobility != 0) builder.rules.uses.travels = true;
}

void read_avoids(const Value& body, Kind& kind, RulesBuilder& builder) {
    for (const Definition& entry : body.definitions()) {
        const Fields fields = entry.value.fields(keys_of("avoided"));
        const Avoided usual;
        const Avoided avoided{.label = builder.id<LabelId>(SymbolKind::label, entry.key),
                              .radius_m = fields["radius"].number({0.01, 1000}, usual.radius_m),
                              .cost = fields["cost"].number(path_cost, usual.cost)};
        if (avoided.label == none<LabelId>) continue;
        const bool is_parent = builder.parents.contains(builder.rules.kinds.id_of(kind));
        if (!kind.is_agent) {
            if (!is_parent) entry.key.error("'avoids' acts on beliefs, so the kind needs 'sight' or a 'behavior'");
        } else if (builder.rules.labels[avoided.label].is_criterion && kind.criteria[avoided.label].condition.empty()) {
            if (!is_parent) entry.key.error(in_quotes(kind.name) + " has no criterion " + in_quotes(entry.name()));
        } else {
            kind.avoids.push_back(avoided);
            builder.rules.uses.avoids = true;
        }
    }
}

}  // namespace hearsay::loading
