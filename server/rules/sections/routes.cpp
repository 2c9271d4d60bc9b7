#include <algorithm>

#include "core/text/user_text.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

std::vector<Vec2> drawn_route(const Value& name, const MapObjectIndex& objects) {
    const std::string& wanted = name.node().text;
    if (const auto found = objects.polylines.find(wanted); found != objects.polylines.end()) {
        if (found->second.size() > 1)
            name.error("the map has several polylines named " + in_quotes(wanted) + "; give each a name of its own");
        return found->second.back()->line;
    }
    std::vector<std::string> names;
    names.reserve(objects.polylines.size());
    for (const auto& [other, lines] : objects.polylines) names.emplace_back(other);
    const bool is_drawn = std::ranges::find(objects.all, wanted, &MapObject::name) != objects.all.end();
    name.error(is_drawn ? "the map's object " + in_quotes(wanted) + " is not a polyline"
                        : "the map has no polyline named " + in_quotes(wanted) + suggestion(wanted, names));
    return {};
}

}  // namespace

std::vector<Position> route_along(const std::vector<Vec2>& line) {
    std::vector<Position> route(line.size());
    std::ranges::transform(line, route.begin(), Position::on_tiles);
    return route;
}

void read_route(const Value& route, const MapObjectIndex& objects, Spawn& spawn) {
    if (route.is(YamlNode::Type::scalar)) {
        spawn.route = route_along(drawn_route(route, objects));
    } else if (!route.is(YamlNode::Type::list) || route.node().entries.empty()) {
        route.must_be("points, as in [[4, 2], [14, 2]], or the name of a polyline in the map");
    } else {
        for (const Value& written : route.list())
            if (const auto point = written.point(spawn.route_heights.emplace_back()))
                spawn.route.push_back(Position::on_tiles(*point));
    }
}

}  // namespace hearsay::loading
