#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.hpp"
#include "core/map_object.hpp"
#include "space/mesh/transform.hpp"
#include "space/mesh/triangle.hpp"

namespace hearsay {

/// What the files of a 3D level hold, in the world's axes and metres. Each reader adds to it.
class LevelGeometry {
public:
    static constexpr uint32_t no_label = UINT32_MAX;

    /// Results of `add_label`.
    struct Labels {
        uint32_t material = no_label, node = no_label;

        friend bool operator==(Labels, Labels) = default;
    };

    std::vector<Triangle> triangles;
    std::vector<MapObject> objects;
    std::vector<Diagnostic> warnings;

    /// Keeps the name of a material, or of a node within the node `parent`.
    uint32_t add_label(std::string_view name, uint32_t parent = no_label);
    /// Holds for the triangles that are added from here on.
    void label_next_triangles(Labels labels);

    /// Empty when it has none.
    std::string_view material_of(size_t triangle) const;
    /// The names of its node and of that node's ancestors, innermost first. In OBJ, its groups and its object.
    std::vector<std::string_view> nodes_of(size_t triangle) const;
    /// The first later triangle whose labels may differ, or the number of triangles.
    size_t end_of_labels(size_t triangle) const;

    /// Throws InputError if that many more triangles would pass the limit. Call it before making them.
    void check_room_for(double more, const Limits& limits, const Location& where) const;

private:
    struct Label {
        std::string name;
        uint32_t parent;
    };
    struct Run {
        size_t first_triangle;
        Labels labels;
    };

    Labels labels_of(size_t triangle) const;

    std::vector<Label> labels_;
    std::vector<Run> runs_{{0, {}}};
};

/// Along each axis. Up to here a float is within 4 mm of any point.
constexpr float max_distance_from_origin_m = 131'000;

/// Nothing for a point that is not finite, or is further from the origin than a level may lie.
std::optional<Vec3> level_point(Transform::Point point);

/// Follows the subject of an error.
constexpr std::string_view too_far_from_origin =
    "is more than 131 km from the origin; move the level nearer to it, or if the file is not in metres, set the map's "
    "'scale'";

}  // namespace hearsay
