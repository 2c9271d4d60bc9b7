#include "space/tiled/inferred_walls.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/text/user_text.hpp"
#include "space/tiled/layer_data.hpp"

namespace hearsay::tiled {
namespace {

constexpr TileRun own_cell{0, 0, 1};

std::string title_of(const TileInfo& tile) {
    return "tile " + printable(tile.tile->get("id")) + " of the tileset " + in_quotes(tile.tileset->get("name"));
}

}  // namespace

InferredWalls::InferredWalls(const Layout& layout, const Tilesets& tilesets, Classes classes, WorkBudget& budget,
                             Warnings& warnings)
    : layout_(layout),
      tilesets_(tilesets),
      classes_(std::move(classes)),
      budget_(budget),
      warnings_(warnings),
      walls_(static_cast<size_t>(layout.width()) * layout.height()) {}

std::optional<bool> InferredWalls::said_of(const Element* element) {
    if (element == nullptr) return std::nullopt;
    const auto [entry, is_new] = said_.try_emplace(element);
    if (is_new) entry->second = classes_.collides(*element);
    return entry->second;
}

std::optional<bool> InferredWalls::collides(const TileInfo& tile) {
    const std::optional<bool> said = said_of(tile.tile);
    return said.has_value() ? said : said_of(tile.tileset);
}

void InferredWalls::start_layer(const Layer& layer, bool is_solid) {
    layer_ = &layer;
    is_solid_ = is_solid;
    stamps_.clear();
    for (const Element* element : std::views::reverse(layer.ancestry)) {
        const NameHint hint = hint_in(element->get("name"));
        const std::string title =
            (element->tag == "group" ? "the group " : "the layer ") + in_quotes(element->get("name"));
        layer_source_ = "what is on " + title;
        layer_collides_ = said_of(element);
        if (!layer_collides_.has_value() && (hint == NameHint::collides || hint == NameHint::denies))
            layer_collides_ = hint == NameHint::collides;
        if (is_solid && element == layer.element && (layer_collides_ == false || hint == NameHint::senses)) {
            warnings_.add(
                element->where(),
                title + " is solid, since it has 'collision' in its name; rename it if it is not meant to be");
        }
        if (layer_collides_.has_value()) return;
        if (is_solid) continue;
        if (hint == NameHint::senses)
            warnings_.add(element->where(),
                          title + " is not taken as solid; give it the property 'collides' to say whether it is");
        warn_if_hinted(*element, title);
    }
}

void InferredWalls::warn_if_hinted(const Element& element, const std::string& title) {
    const NameHint hint = hint_in(element.class_name());
    const std::string property = property_like_collides(element);
    if (property.empty() && hint != NameHint::obstacle && hint != NameHint::senses) return;
    warnings_.add(element.where(), title + " is not taken as solid for its " +
                                       (property.empty() ? "class " + in_quotes(element.class_name())
                                                         : "property " + in_quotes(property)) +
                                       "; give it the property 'collides' to say whether it is");
}

void InferredWalls::mark(const TileRun& run) {
    if (run.y < 0 || run.y >= layout_.height()) return;
    for (int64_t x = std::max<int64_t>(run.first, 0); x < std::min<int64_t>(run.end, layout_.width()); ++x)
        walls_[run.y * layout_.width() + x] = true;
}

std::vector<TileRun> InferredWalls::runs_of_shapes(const TileInfo& tile, const TileImage& picture,
                                                   const std::function<Point(Point)>& in_tiles, bool warns) {
    // Half tiles and slopes have an edge exactly through the centre. This margin makes them count in any orientation.
    constexpr double epsilon = 1e-4;
    // An image may extend beyond its cell in any direction, so the grid is padded by the map's size on every side.
    const int width = layout_.width();
    const int height = layout_.height();
    std::vector<TileRun> runs;
    bool has_shapes = false;
    for (const Element& shape : tile.shapes->children) {
        if (shape.tag != "object" || said_of(&shape) == false) continue;
        Outline outline = drawn_outline(shape, {}, false);
        budget_.spend(static_cast<double>(outline.points.size()), shape);
        const NameHint hint = hint_in(shape.class_name());
        if (outline.form == Outline::Form::point) continue;
        has_shapes = true;
        if (outline.form == Outline::Form::line) continue;
        if (warns && !said_of(&shape).has_value() && !shape.class_name().empty() && hint != NameHint::obstacle) {
            warnings_.add(shape.where(),
                          "a shape of the class " + in_quotes(shape.class_name()) + " on " + title_of(tile) +
                              " is taken as solid; give it the property 'collides' to say whether it is");
        }
        for (Point& point : outline.points) point = in_tiles(picture.position_of(point, shape));
        for (const Point nudge : {Point{epsilon, epsilon / 2},
                                  {-epsilon / 2, epsilon},
                                  {-epsilon, -epsilon / 2},
                                  {epsilon / 2, -epsilon}}) {
            std::vector<Point> moved = outline.points;
            for (Point& point : moved) point = point + nudge + Point{1. * width, 1. * height};
            for (const TileRun& run : covered_runs(moved, 3 * width, 3 * height, budget_, shape))
                runs.push_back({run.y - height, run.first - width, run.end - width});
        }
    }
    if (warns && has_shapes && runs.empty()) {
        warnings_.add(tile.shapes->where(), "the collision shapes of " + title_of(tile) +
                                                " stop nothing, since they cover no tile's centre; give the tile the "
                                                "property 'collides' to make all of it solid");
    }
    if (!runs.empty()) sources_.insert("shapes from the tile collision editor");
    std::ranges::sort(runs);
    runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
    return runs;
}

InferredWalls::Stamp InferredWalls::stamp_of(uint32_t gid) {
    const TileInfo tile = tilesets_.find(gid);
    const std::optional<bool> said = collides(tile);
    if (said == false) return {};
    const bool is_whole = is_solid_ || said == true || layer_collides_ == true;
    Stamp stamp;
    if (tile.shapes != nullptr) {
        const auto in_tiles = [&](Point pixels) { return layout_.from_screen(pixels); };
        stamp = runs_of_shapes(tile, TileImage::in_cell(tile, gid, layout_), in_tiles, !is_whole);
    } else if (!is_whole && tile.tile != nullptr) {
        warn_if_hinted(*tile.tile, title_of(tile));
    }
    if (!is_whole || is_solid_ || tile.collides) return stamp;
    sources_.insert(said.has_value() ? "tiles whose class or tileset collides" : layer_source_);
    stamp.push_back(own_cell);
    return stamp;
}

bool InferredWalls::add_patch(const Patch& patch, std::span<const uint32_t> gids) {
    if (layer_collides_ == false) return false;
    bool has_solids = false;
    uint32_t last_gid = 0;
    const Stamp* stamp = nullptr;
    for (int64_t at = 0; at < std::ssize(gids); ++at) {
        const uint32_t gid = gids[at];
        if (unflipped(gid) == 0) continue;
        if (gid != std::exchange(last_gid, gid)) {
            const auto [entry, is_new] = stamps_.try_emplace(gid);
            if (is_new) entry->second = stamp_of(gid);
            stamp = &entry->second;
        }
        if (stamp->empty()) continue;
        has_solids = true;
        const int64_t x = patch.x + at % patch.width;
        const int64_t y = patch.y + at / patch.width;
        for (const TileRun& run : *stamp) {
            if (run != own_cell) budget_.spend(static_cast<double>(run.end - run.first), *patch.element);
            mark({y + run.y, x + run.first, x + run.end});
        }
    }
    return has_solids;
}

bool InferredWalls::add_tile_object_shapes(const PlacedObject& placed, bool warns) {
    if (placed.tile.shapes == nullptr) return false;
    const double rotation = placed.element.number("rotation", 0);
    const auto in_tiles = [&](Point pixels) { return placed.origin + layout_.from_screen(rotated(pixels, rotation)); };
    const std::vector<TileRun> runs =
        runs_of_shapes(placed.tile, TileImage::of_object(placed.tile, placed.element, layout_), in_tiles, warns);
    for (const TileRun& run : runs) mark(run);
    return !runs.empty();
}

void InferredWalls::add_outline(const PlacedObject& placed) {
    if (placed.tile.tileset != nullptr && layout_.is_isometric()) {
        // It stands on the bottom corner of its tile, or within it.
        const auto before = [](double at) { return static_cast<int64_t>(std::ceil(at)) - 1; };
        mark({before(placed.origin.y), before(placed.origin.x), before(placed.origin.x) + 1});
        return;
    }
    for (const TileRun& run : runs_of_object(placed, layout_, budget_, warnings_)) mark(run);
}

void InferredWalls::add_object(const PlacedObject& placed, bool spawns) {
    const MapObject& object = placed.object;
    std::optional<bool> said = classes_.collides(placed.element);
    if (!said.has_value()) said = collides(placed.tile);
    const std::string title = object.name.empty() ? "this object" : "the object " + in_quotes(object.name);
    const bool by_layer = is_solid_ || (!said.has_value() && layer_collides_ == true);
    if (spawns && !is_solid_) {
        if (said == true || by_layer) {
            warnings_.add(object.where, title + " spawns as " + in_quotes(object.class_name) +
                                            ", so it is no wall; a kind shuts its tile with 'blocks'");
        }
        return;
    }
    const bool is_unclear =
        !said.has_value() && !object.class_name.empty() && hint_in(object.class_name) != NameHint::obstacle;
    if (by_layer && placed.outline.form == Outline::Form::closed && (is_unclear || said == false)) {
        warnings_.add(object.where,
                      title +
                          (is_unclear ? " of the class " + in_quotes(object.class_name) : " has 'collides' off, but") +
                          " is solid, since it is on the layer " + in_quotes(layer_->name()) +
                          "; move it to another if it is not meant to be");
    }
    if (is_solid_ || !said.value_or(layer_collides_.value_or(true))) return;
    const bool is_whole = said.has_value() || by_layer;
    if (add_tile_object_shapes(placed, !is_whole)) return;
    if (!is_whole) {
        warn_if_hinted(placed.element, title);
        return;
    }
    sources_.insert(by_layer ? layer_source_ : "objects that collide");
    add_outline(placed);
}

}  // namespace hearsay::tiled
