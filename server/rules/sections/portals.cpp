#include "core/zone_name.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {

void read_portals(const WorldFiles& world, Draft& draft) {
    for (const Value& body : world.list("portals")) {
        const Fields fields = body.fields(keys_of("portal"));
        Portal portal{.zone = std::string(fields.required("zone").text("a zone's name").value_or("?")),
                      .where = fields["area"].where()};
        const Value at = fields.required("at");
        const bool has_height = at.is(YamlNode::Type::list) && at.node().entries.size() == 3;
        if (const std::vector<float> point = at.numbers(has_height ? 3 : 2, coordinate, "[x, y] or [x, y, z]");
            !point.empty()) {
            portal.at = {point[0], point[1]};
            portal.height = has_height ? point[2] : 0;
        }
        if (fields["zone"].is(YamlNode::Type::scalar) && !is_zone_name(portal.zone))
            fields["zone"].must_be(zone_name_rule);
        const std::vector<float> corners = read_area(fields.required("area"), portal.heights);
        if (corners.empty()) continue;
        if (corners[0] >= corners[2] || corners[1] >= corners[3])
            fields["area"].error("'area' is two corners, [x0, y0, x1, y1], with x0 < x1 and y0 < y1");
        portal.area = {{corners[0], corners[1]}, {corners[2], corners[3]}};
        draft.rules.portals.push_back(std::move(portal));
    }
}

}  // namespace hearsay::loading
