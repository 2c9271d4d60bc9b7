#include "space/mesh/level_geometry.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hearsay {

uint32_t LevelGeometry::add_label(std::string_view name, uint32_t parent) {
    if (name.empty()) return parent;
    labels_.push_back({std::string(name), parent});
    return static_cast<uint32_t>(labels_.size() - 1);
}

void LevelGeometry::label_next_triangles(Labels labels) {
    if (labels != runs_.back().labels) runs_.push_back({triangles.size(), labels});
}

LevelGeometry::Labels LevelGeometry::labels_of(size_t triangle) const {
    return std::prev(std::ranges::upper_bound(runs_, triangle, {}, &Run::first_triangle))->labels;
}

std::string_view LevelGeometry::material_of(size_t triangle) const {
    const uint32_t material = labels_of(triangle).material;
    return material == no_label ? std::string_view() : labels_[material].name;
}

std::vector<std::string_view> LevelGeometry::nodes_of(size_t triangle) const {
    std::vector<std::string_view> names;
    for (uint32_t at = labels_of(triangle).node; at != no_label; at = labels_[at].parent)
        names.emplace_back(labels_[at].name);
    return names;
}

size_t LevelGeometry::end_of_labels(size_t triangle) const {
    const auto next = std::ranges::upper_bound(runs_, triangle, {}, &Run::first_triangle);
    return next == runs_.end() ? triangles.size() : next->first_triangle;
}

void LevelGeometry::check_room_for(double more, const Limits& limits, const Location& where) const {
    const uint64_t limit = limits.map_tiles / 16;
    const double total = static_cast<double>(triangles.size()) + more;
    if (total <= static_cast<double>(limit)) return;
    throw InputError(where, fmt::format("the level would have {:.0f} triangles, over the limit of {}; simplify it, or "
                                        "raise --max-map-tiles, of which the limit is a sixteenth",
                                        total, limit));
}

std::optional<Vec3> level_point(Transform::Point point) {
    if (!std::ranges::all_of(point, [](double it) { return std::abs(it) <= max_distance_from_origin_m; }))
        return std::nullopt;
    return Vec3{static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

}  // namespace hearsay
