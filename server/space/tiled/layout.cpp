#include "space/tiled/layout.hpp"

#include <algorithm>
#include <limits>

#include "core/math/exact_math.hpp"
#include "space/map_text.hpp"

namespace hearsay::tiled {

Point rotated(Point pixels, double degrees) {
    if (degrees == 0) return pixels;
    const Vec2 turn = exact::direction(static_cast<float>(degrees));
    return {pixels.x * turn.x - pixels.y * turn.y, pixels.x * turn.y + pixels.y * turn.x};
}

Layout::Layout(const Element& map, const Limits& limits) : limits_(limits) {
    const std::string orientation = lower_case(map.get("orientation"));
    is_isometric_ = orientation == "isometric";
    if (orientation.empty()) map.refuse("this map has no 'orientation'");
    if (orientation != "orthogonal" && !is_isometric_)
        map.refuse(in_quotes(orientation) + " maps are not supported, only orthogonal and isometric ones");
    tile_pixels_ = {map.number("tilewidth"), map.number("tileheight")};
    if (tile_pixels_.x < 1 || tile_pixels_.y < 1) map.refuse("'tilewidth' and 'tileheight' must be at least 1");

    is_infinite_ = map.get("infinite") == "1" || lower_case(map.get("infinite")) == "true";
    add_layers(map, {});
    const bool has_patches = std::ranges::any_of(layers_, [](const Layer& layer) { return !layer.patches.empty(); });
    if (is_infinite_ && has_patches) {
        fit_to_patches(map);
        return;
    }
    check_map_size(map.number("width"), map.number("height"), limits, map.where());
    width_ = static_cast<int>(map.integer("width"));
    height_ = static_cast<int>(map.integer("height"));
}

Point Layout::in_tiles(Point pixels) const {
    return {pixels.x / (is_isometric_ ? tile_pixels_.y : tile_pixels_.x), pixels.y / tile_pixels_.y};
}

Point Layout::from_screen(Point pixels) const {
    const Point tiles{pixels.x / tile_pixels_.x, pixels.y / tile_pixels_.y};
    return is_isometric_ ? Point{tiles.y + tiles.x, tiles.y - tiles.x} : tiles;
}

Point Layout::turned(Point offset, double degrees) const {
    if (degrees == 0) return offset;
    if (is_isometric_) offset = {(offset.x - offset.y) / 2, (offset.x + offset.y) / 2};
    return from_screen(rotated({offset.x * tile_pixels_.x, offset.y * tile_pixels_.y}, degrees));
}

void Layout::add_layers(const Element& group, const Layer& outer) {
    for (const Element& element : group.children) {
        if (element.tag != "layer" && element.tag != "objectgroup" && element.tag != "group") continue;
        const Point offset = from_screen({element.number("offsetx", 0), element.number("offsety", 0)});
        Layer layer{&element, outer.ancestry, outer.origin + offset};
        layer.ancestry.push_back(&element);
        if (element.tag == "layer") add_patches(layer);
        if (element.tag == "group")
            add_layers(element, layer);
        else
            layers_.push_back(std::move(layer));
    }
}

void Layout::add_patches(Layer& layer) const {
    const auto add = [&](const Element& element) {
        check_map_size(element.number("width"), element.number("height"), limits_, element.where());
        layer.patches.push_back({&element, element.integer("x", 0) + std::llround(layer.origin.x),
                                 element.integer("y", 0) + std::llround(layer.origin.y), element.integer("width"),
                                 element.integer("height")});
    };
    for (const Element& chunk : layer.element->children)
        if (chunk.tag == "chunk") add(chunk);
    const bool may_be_empty = is_infinite_ && trimmed(layer.element->text).empty();
    if (layer.patches.empty() && !may_be_empty) add(*layer.element);
}

void Layout::fit_to_patches(const Element& map) {
    int64_t left = std::numeric_limits<int64_t>::max();
    int64_t top = left;
    int64_t right = -left;
    int64_t bottom = -left;
    for (const Layer& layer : layers_) {
        for (const Patch& patch : layer.patches) {
            left = std::min(left, patch.x);
            top = std::min(top, patch.y);
            right = std::max(right, patch.x + patch.width);
            bottom = std::max(bottom, patch.y + patch.height);
        }
    }
    check_map_size(static_cast<double>(right - left), static_cast<double>(bottom - top), limits_, map.where());
    width_ = static_cast<int>(right - left);
    height_ = static_cast<int>(bottom - top);
    corner_ = {static_cast<double>(left), static_cast<double>(top)};
    for (Layer& layer : layers_) {
        layer.origin = layer.origin + Point{-corner_.x, -corner_.y};
        for (Patch& patch : layer.patches) {
            patch.x -= left;
            patch.y -= top;
        }
    }
}

void WorkBudget::spend(double tiles, const Element& element) {
    constexpr int full_layers = 16;
    constexpr double always_allowed = 1e6;
    spent_ += tiles;
    if (spent_ <= std::max(full_layers * static_cast<double>(limit_), always_allowed)) return;
    element.refuse("the map's layers and shapes together hold over " + std::to_string(full_layers) +
                   " times the limit of " + std::to_string(limit_) + " tiles; raise it with --max-map-tiles");
}

}  // namespace hearsay::tiled
