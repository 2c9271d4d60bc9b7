#pragma once

#include <string>
#include <vector>

#include "space/tiled/element.hpp"

namespace hearsay::tiled {

struct Point {
    double x = 0, y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
};

/// Clockwise, about the origin.
Point rotated(Point pixels, double degrees);

/// A rectangle of tile ids: a whole layer, or one chunk of it.
struct Patch {
    const Element* element;
    int64_t x, y, width, height;  ///< In tiles from the map's top left corner.
};

/// A tile layer or an object layer, taken out of its groups.
struct Layer {
    const Element* element;
    std::vector<const Element*> ancestry;  ///< Its groups, and last itself.
    Point origin;                          ///< Where its (0, 0) is, in tiles from the map's top left corner.
    std::vector<Patch> patches;

    std::string_view name() const { return element->get("name"); }
};

/// A map's grid, and where each layer lies on it.
class Layout {
public:
    /// Throws InputError for a map that is not supported or is too large.
    Layout(const Element& map, const Limits& limits);

    int width() const { return width_; }
    int height() const { return height_; }
    bool is_isometric() const { return is_isometric_; }
    Point tile_pixels() const { return tile_pixels_; }
    const std::vector<Layer>& layers() const { return layers_; }

    /// The editor's coordinates of the top left tile, which only an infinite map has anywhere but at (0, 0).
    Point corner() const { return corner_; }

    /// From the pixels in which objects are placed and sized.
    Point in_tiles(Point pixels) const;

    /// From the pixels in which the map is drawn, which differ from those on an isometric map.
    Point from_screen(Point pixels) const;

    /// An offset in tiles, turned clockwise as the editor draws it.
    Point turned(Point offset, double degrees) const;

private:
    void add_layers(const Element& group, const Layer& outer);
    void add_patches(Layer& layer) const;
    void fit_to_patches(const Element& map);

    const Limits& limits_;
    bool is_isometric_ = false, is_infinite_ = false;
    Point tile_pixels_;
    Point corner_;
    int width_ = 0, height_ = 0;
    std::vector<Layer> layers_;
};

/// A small file can describe any number of full layers and huge shapes. This bounds the work on them all together.
class WorkBudget {
public:
    explicit WorkBudget(const Limits& limits) : limit_(limits.map_tiles) {}

    /// Throws InputError at `element` when the budget is used up.
    void spend(double tiles, const Element& element);

private:
    uint64_t limit_;
    double spent_ = 0;
};

}  // namespace hearsay::tiled
