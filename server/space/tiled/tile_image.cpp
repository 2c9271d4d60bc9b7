#include "space/tiled/tile_image.hpp"

#include <algorithm>

namespace hearsay::tiled {
namespace {

constexpr uint32_t flipped_across = 0x80000000U, flipped_down = 0x40000000U, flipped_diagonally = 0x20000000U;

/// A tile of an image collection has a size of its own.
Point image_size_of(const TileInfo& info) {
    const auto side = [&](const std::string& name) {
        double pixels = info.tileset->number("tile" + name, 0);
        if (const Element* tile = info.tile) {
            if (const Element* image = tile->child("image")) pixels = image->number(name, pixels);
            pixels = tile->number(name, tile->number("image" + name, pixels));
        }
        return std::max(pixels, 1.);
    };
    return {side("width"), side("height")};
}

}  // namespace

Point anchor_of(const Element& tileset, bool is_isometric) {
    const std::string_view alignment = tileset.get("objectalignment");
    if (alignment.empty() || alignment == "unspecified") return {is_isometric ? 0.5 : 0, 1};
    const auto share = [](bool first, bool last) { return first ? 0 : last ? 1 : 0.5; };
    return {share(alignment.ends_with("left"), alignment.ends_with("right")),
            share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

TileImage TileImage::in_cell(const TileInfo& tile, uint32_t gid, const Layout& layout) {
    const Point cell = layout.tile_pixels();
    const Point size = tile.tileset->get("tilerendersize") == "grid" ? cell : image_size_of(tile);
    return {tile, gid, {layout.is_isometric() ? -cell.x / 2 : 0, cell.y - size.y}, size};
}

TileImage TileImage::of_object(const TileInfo& tile, const Element& object, const Layout& layout) {
    const Point image = image_size_of(tile);
    const Point size{object.number("width", image.x), object.number("height", image.y)};
    const Point anchor = anchor_of(*tile.tileset, layout.is_isometric());
    return {tile, static_cast<uint32_t>(object.integer("gid")), {-anchor.x * size.x, -anchor.y * size.y}, size};
}

TileImage::TileImage(const TileInfo& tile, uint32_t gid, Point top_left, Point size)
    : gid_(gid), image_(image_size_of(tile)), scale_{size.x / image_.x, size.y / image_.y} {
    if (tile.grid != nullptr && tile.grid->get("orientation") == "isometric") isometric_grid_ = tile.grid;
    if (tile.tileset->get("fillmode") == "preserve-aspect-fit") scale_.x = scale_.y = std::min(scale_.x, scale_.y);
    if (tile.offset != nullptr)
        offset_ = {tile.offset->number("x", 0) * scale_.x, tile.offset->number("y", 0) * scale_.y};
    // A diagonal flip swaps width and height, and keeps the bottom left corner fixed.
    const Point half = (gid & flipped_diagonally) != 0 ? Point{size.y / 2, size.x / 2} : Point{size.x / 2, size.y / 2};
    centre_ = top_left + Point{half.x, size.y - half.y} + offset_;
}

Point TileImage::position_of(Point point, const Element& shape) const {
    Point origin{shape.number("x", 0), shape.number("y", 0)};
    if (isometric_grid_ != nullptr) {
        const Point grid{isometric_grid_->number("width", 1), std::max(isometric_grid_->number("height", 1), 1.)};
        const auto projected = [&](Point it) { return Point{(it.x - it.y) * grid.x / grid.y / 2, (it.x + it.y) / 2}; };
        origin = projected(origin) + Point{grid.x / 2, image_.y - grid.y};
        point = projected(point);
    }
    const Point in_image = origin + rotated(point, shape.number("rotation", 0));
    Point out{(in_image.x - image_.x / 2) * scale_.x, (in_image.y - image_.y / 2) * scale_.y};
    if ((gid_ & flipped_diagonally) != 0) std::swap(out.x, out.y);
    if ((gid_ & flipped_across) != 0) out.x = -out.x;
    if ((gid_ & flipped_down) != 0) out.y = -out.y;
    return centre_ + out;
}

}  // namespace hearsay::tiled
