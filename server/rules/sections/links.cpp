// The map's `links`.
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

Vec3 read_link_end(const Value& end) {
    const std::vector<float> point = end.numbers(3, coordinate, "[x, y, z]");
    return point.empty() ? Vec3{} : Vec3{point[0], point[1], point[2]};
}

MapLink read_link(const Value& body, const RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("link"));
    MapLink link{.from = read_link_end(fields.required("from")),
                 .to = read_link_end(fields.required("to")),
                 .type = std::string(fields["type"].text("a name, such as ladder").value_or("")),
                 .time_s = static_cast<float>(builder.seconds(fields["time"], TimeConstraint::finite).value_or(0)),
                 .both_ways = fields["both_ways"].flag(false),
                 .from_where = fields["from"].where(),
                 .to_where = fields["to"].where()};
    if (link.type == "push")
        fields["type"].error("clients know a knockback by the type 'push'; give this link another");
    link.terrain = builder.rules.map.terrains.find(link.type).value_or(floor_terrain);
    if (fields["time"] && link.time_s == 0) link.time_s = std::numeric_limits<float>::min();
    return link;
}

}  // namespace

void read_links(const Value& links, RulesBuilder& builder) {
    MapSource& map = builder.rules.map;
    if (links && !map.is_3d())
        return links.error("'links' is for a 3D level; on tiles, give an entity an 'on_use' with 'teleport'");
    for (const Value& link : links.list()) map.links.push_back(read_link(link, builder));
}

}  // namespace hearsay::loading
