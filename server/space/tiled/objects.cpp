#include "space/tiled/objects.hpp"

#include <algorithm>
#include <sstream>

#include "core/exact_math.hpp"
#include "space/map_text.hpp"

namespace hearsay::tiled {
namespace {

using Form = Outline::Form;

std::vector<Point> listed_points(const Element& shape) {
    std::vector<Point> points;
    std::istringstream text{std::string(shape.get("points"))};
    for (std::string pair; text >> pair;) {
        const size_t comma = pair.find(',');
        const auto x = number_in<double>(std::string_view(pair).substr(0, comma));
        const auto y = number_in<double>(comma == std::string::npos ? "" : std::string_view(pair).substr(comma + 1));
        if (!x || !y || !(std::abs(*x) + std::abs(*y) <= largest_number))
            shape.refuse(in_quotes(pair) + " is not a point; it should be like '16,32'");
        points.push_back({*x, *y});
    }
    if (points.empty()) shape.refuse("this " + shape.tag + " has no points");
    return points;
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
std::vector<Point> rounded_box(Point size, Point radii) {
    constexpr int steps = 32;
    std::vector<Point> points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Point centre{quarter % 3 == 0 ? size.x - radii.x : radii.x, quarter < 2 ? size.y - radii.y : radii.y};
        for (int step = 0; step <= steps; ++step) {
            const Vec2 out = exact::direction(90.F * static_cast<float>(quarter * steps + step) / steps);
            points.push_back(centre + Point{out.x * radii.x, out.y * radii.y});
        }
    }
    return points;
}

/// Where in its picture a tile object is anchored, from (0, 0) at the top left to (1, 1).
Point anchor_of(const Element& tileset) {
    const std::string_view alignment = tileset.get("objectalignment");
    if (alignment.empty() || alignment == "unspecified") return {0, 1};
    const auto share = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// In pixels from the object's own place, before it is turned.
Outline drawn_outline(const Element& object, const TileFacts& tile, bool is_isometric) {
    if (const Element* line = object.child("polyline")) return {Form::line, listed_points(*line)};
    if (const Element* polygon = object.child("polygon")) return {Form::closed, listed_points(*polygon)};
    const auto side = [&](const char* own, const char* of_tile) {
        return object.number(own, tile.tileset != nullptr ? tile.tileset->number(of_tile, 0) : 0);
    };
    const Point size{side("width", "tilewidth"), side("height", "tileheight")};
    // On an isometric map a tile object stands upright, and takes up no ground.
    const bool is_upright = tile.tileset != nullptr && is_isometric;
    if (object.child("point") != nullptr || is_upright || (size.x == 0 && size.y == 0)) return {Form::point, {Point{}}};
    if (object.child("ellipse") != nullptr) return {Form::closed, rounded_box(size, {size.x / 2, size.y / 2})};
    const double radius = std::min(size.x, size.y) / 2;
    if (object.child("capsule") != nullptr) return {Form::closed, rounded_box(size, {radius, radius})};
    const Point anchor = tile.tileset != nullptr ? anchor_of(*tile.tileset) : Point{};
    const Point low{-anchor.x * size.x, -anchor.y * size.y};
    return {Form::closed, {low, low + Point{size.x, 0}, low + size, low + Point{0, size.y}}};
}

std::string_view class_of(const Element& element) {
    return trimmed(element.get(element.get("class").empty() ? "type" : "class"));
}

/// What the map says of an object, over what its template says.
Element with_template(const Element& written, const Element& template_root) {
    const Element* base = template_root.child("object");
    if (base == nullptr) template_root.refuse("this template has no object");
    Element object = written;
    object.attributes = base->attributes;
    override_values(object.attributes, written.attributes);
    if (!class_of(written).empty()) override_values(object.attributes, {{"class", std::string(class_of(written))}});
    const auto is_shape = [](const Element& child) { return child.tag != "property"; };
    const bool has_own_shape = std::ranges::any_of(written.children, is_shape);
    object.children = base->children;
    if (has_own_shape) std::erase_if(object.children, is_shape);
    object.children.insert(object.children.end(), written.children.begin(), written.children.end());
    return object;
}

void place(MapObject& object, const Outline& outline, double tile_size_m) {
    Box bounds{{infinity, infinity}, {-infinity, -infinity}};
    for (const Point point : outline.points) {
        const Vec2 at{static_cast<float>(point.x * tile_size_m), static_cast<float>(point.y * tile_size_m)};
        bounds.low = {std::min(bounds.low.x, at.x), std::min(bounds.low.y, at.y)};
        bounds.high = {std::max(bounds.high.x, at.x), std::max(bounds.high.y, at.y)};
        if (outline.form == Form::line) object.line.push_back(at);
    }
    object.at = outline.form == Form::line ? object.line.front() : (bounds.low + bounds.high) * 0.5F;
    if (outline.form == Form::closed) object.area = bounds;
}

}  // namespace

PlacedObject ObjectReader::read(const Element& written, const Layer& layer) {
    const Element* template_root =
        written.has("template") ? &documents_.follow(written, "template", "template") : nullptr;
    const Element object = template_root != nullptr ? with_template(written, *template_root) : written;
    const Tilesets& tilesets =
        template_root != nullptr && !written.has("gid") ? tilesets_of(*template_root) : tilesets_;
    const TileFacts tile = tilesets.find(static_cast<uint32_t>(object.whole("gid", 0)));

    PlacedObject placed{.outline = outline_of(object, tile, layer)};
    MapObject& result = placed.object;
    result.name = trimmed(object.get("name"));
    result.class_name = class_of(object).empty() && tile.tile != nullptr ? class_of(*tile.tile) : class_of(object);
    if (tile.tile != nullptr) result.properties = tile.tile->properties();
    override_values(result.properties, object.properties());
    const double rotation = object.number("rotation", 0);
    result.facing_degrees = static_cast<float>(rotation - 360 * std::floor(rotation / 360));
    result.where = written.where();
    place(result, placed.outline, tile_size_m_);
    return placed;
}

const Tilesets& ObjectReader::tilesets_of(const Element& template_root) {
    return template_tilesets_.try_emplace(&template_root, template_root, documents_).first->second;
}

Outline ObjectReader::outline_of(const Element& object, const TileFacts& tile, const Layer& layer) const {
    Outline outline = drawn_outline(object, tile, layout_.is_isometric());
    const Point origin = layer.origin + layout_.in_tiles({object.number("x", 0), object.number("y", 0)});
    const double rotation = object.number("rotation", 0);
    for (Point& point : outline.points) point = origin + layout_.turned(layout_.in_tiles(point), rotation);
    return outline;
}

}  // namespace hearsay::tiled
