#include "space/tiled/objects.hpp"

#include <algorithm>
#include <sstream>

#include "core/math/exact_math.hpp"
#include "space/map_text.hpp"
#include "space/tiled/tile_image.hpp"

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
        if (!x || !y || !(std::abs(*x) + std::abs(*y) <= max_number))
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

/// The template's object, overridden by what the map sets.
Element with_template(const Element& written, const Element& template_root) {
    const Element* base = template_root.child("object");
    if (base == nullptr) template_root.refuse("this template has no object");
    Element object = written;
    object.attributes = base->attributes;
    override_values(object.attributes, written.attributes);
    if (!written.class_name().empty())
        override_values(object.attributes, {{"class", std::string(written.class_name())}});
    const auto is_shape = [](const Element& child) { return child.tag != "property"; };
    const bool has_own_shape = std::ranges::any_of(written.children, is_shape);
    object.children = base->children;
    if (has_own_shape) std::erase_if(object.children, is_shape);
    object.children.insert(object.children.end(), written.children.begin(), written.children.end());
    return object;
}

/// Its centre of area. Nothing when it has no area.
std::optional<Point> centroid_of(const std::vector<Point>& polygon) {
    const Point first = polygon.front();
    double area = 0;
    Point sum;
    for (size_t at = 2; at < polygon.size(); ++at) {
        const Point a{polygon[at - 1].x - first.x, polygon[at - 1].y - first.y};
        const Point b{polygon[at].x - first.x, polygon[at].y - first.y};
        const double part = a.x * b.y - a.y * b.x;
        area += part;
        sum = sum + Point{(a.x + b.x) * part, (a.y + b.y) * part};
    }
    if (std::abs(area) < 1e-6) return std::nullopt;
    return first + Point{sum.x / (3 * area), sum.y / (3 * area)};
}

/// `shift` is in tiles. Only a polygon's centre can differ from that of its bounds.
void set_position(MapObject& object, const Outline& outline, Point shift, bool is_polygon, double tile_size_m) {
    const auto in_metres = [&](Point point) {
        return Vec2{static_cast<float>((point.x + shift.x) * tile_size_m),
                    static_cast<float>((point.y + shift.y) * tile_size_m)};
    };
    std::vector<Vec2> points;
    Aabb2 bounds{{infinity, infinity}, {-infinity, -infinity}};
    for (const Point point : outline.points) {
        const Vec2 at = points.emplace_back(in_metres(point));
        bounds.low = {std::min(bounds.low.x, at.x), std::min(bounds.low.y, at.y)};
        bounds.high = {std::max(bounds.high.x, at.x), std::max(bounds.high.y, at.y)};
    }
    object.at = outline.form == Form::line ? points.front() : (bounds.low + bounds.high) * 0.5F;
    if (outline.form == Form::line) object.line = points;
    if (outline.form != Form::closed) return;
    object.area = bounds;
    if (const std::optional<Point> centre = centroid_of(outline.points); centre && is_polygon)
        object.at = in_metres(*centre);
    const bool is_box = !is_polygon && points.size() == 4 &&
                        (points[0].x == points[1].x || points[0].y == points[1].y) &&
                        (points[1].x == points[2].x || points[1].y == points[2].y);
    if (!is_box && bounds.low.y < bounds.high.y) object.outline = std::move(points);
}

/// The last `route` property wins, so the object's own overrides its template's.
std::optional<int64_t> route_reference_of(const Element& object) {
    std::optional<int64_t> id;
    for (const Element& property : object.children)
        if (property.tag == "property" && property.get("name") == "route")
            id = property.get("type") == "object" ? std::optional(property.integer("value", 0)) : std::nullopt;
    return id;
}

}  // namespace

Outline drawn_outline(const Element& object, const TileInfo& tile, bool is_isometric) {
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
    const Point anchor = tile.tileset != nullptr ? anchor_of(*tile.tileset, false) : Point{};
    const Point low{-anchor.x * size.x, -anchor.y * size.y};
    return {Form::closed, {low, low + Point{size.x, 0}, low + size, low + Point{0, size.y}}};
}

PlacedObject ObjectReader::read(const Element& written, const Layer& layer) {
    const Element* template_root =
        written.has("template") ? &documents_.follow(written, "template", "template") : nullptr;
    PlacedObject placed{.element = template_root != nullptr ? with_template(written, *template_root) : written};
    const Element& object = placed.element;
    const Tilesets& tilesets =
        template_root != nullptr && !written.has("gid") ? tilesets_of(*template_root) : tilesets_;
    const TileInfo& tile = placed.tile = tilesets.find(static_cast<uint32_t>(object.integer("gid", 0)));
    placed.origin = layer.origin + layout_.in_tiles({object.number("x", 0), object.number("y", 0)});
    placed.outline = outline_of(placed);

    MapObject& result = placed.object;
    result.name = trimmed(object.get("name"));
    result.class_name =
        object.class_name().empty() && tile.tile != nullptr ? tile.tile->class_name() : object.class_name();
    if (tile.tile != nullptr) result.properties = tile.tile->properties();
    override_values(result.properties, object.properties());
    const double rotation = object.number("rotation", 0);
    result.facing_degrees = static_cast<float>(rotation - 360 * std::floor(rotation / 360));
    result.where = written.where();
    result.id = number_in<int64_t>(written.get("id")).value_or(0);
    result.route_id = route_reference_of(object);
    // On an isometric map the drawing offset only aligns the image. On an orthogonal one it moves the object.
    const bool is_offset = tile.offset != nullptr && !layout_.is_isometric();
    const Point offset = is_offset ? TileImage::of_object(tile, object, layout_).offset() : Point{};
    set_position(result, placed.outline, layout_.from_screen(rotated(offset, rotation)),
                 object.child("polygon") != nullptr, tile_size_m_);
    return placed;
}

const Tilesets& ObjectReader::tilesets_of(const Element& template_root) {
    return template_tilesets_.try_emplace(&template_root, template_root, documents_).first->second;
}

Outline ObjectReader::outline_of(const PlacedObject& placed) const {
    Outline outline = drawn_outline(placed.element, placed.tile, layout_.is_isometric());
    const double rotation = placed.element.number("rotation", 0);
    for (Point& point : outline.points) point = placed.origin + layout_.turned(layout_.in_tiles(point), rotation);
    return outline;
}

}  // namespace hearsay::tiled
