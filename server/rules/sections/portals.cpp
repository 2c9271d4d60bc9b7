#include "core/zone_name.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {

void read_portals(const WorldFiles& world, RulesBuilder& builder) {
    for (const Value& body : world.list("portals")) {
        const Fields fields = body.fields(keys_of("portal"));
        Portal portal{.zone = std::string(fields.required("zone").text("a zone's name").value_or("?")),
                      .where = fields["area"].where()};
        std::optional<float> z;
        portal.at = fields.required("at").point(z).value_or(Vec2{});
        portal.height = z.value_or(0);
        if (fields["zone"].is(YamlNode::Type::scalar) && !is_zone_name(portal.zone))
            fields["zone"].must_be(zone_name_rule);
        const std::optional<Aabb2> area = read_area(fields.required("area"), portal.heights);
        if (!area) continue;
        if (area->low.x >= area->high.x || area->low.y >= area->high.y)
            fields["area"].error("'area' is two corners, [x0, y0, x1, y1], with x0 < x1 and y0 < y1");
        portal.area = *area;
        builder.rules.portals.push_back(std::move(portal));
    }
}

}  // namespace hearsay::loading
