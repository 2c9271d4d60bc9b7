#pragma once

#include <set>
#include <span>

#include "core/map_object.hpp"
#include "space/gltf/accessors.hpp"
#include "space/mesh/transform.hpp"

namespace hearsay::gltf {

/// "the node 'Gate'", or "node 3" for one with no name.
std::string title_of(const tinygltf::Node& node, int index);

/// From the node's coordinates to its parent's. Throws InputError.
Transform transform_of(const Container& file, int node);

/// The copies that EXT_mesh_gpu_instancing makes of a node's mesh. Without it there is one, at the node.
class Instances {
public:
    /// Throws InputError.
    Instances(const Container& file, Accessors& accessors, int node);

    size_t size() const { return size_; }
    /// To the node's coordinates.
    Transform operator[](size_t index) const;

private:
    size_t size_ = 1;
    std::span<const double> translations_, rotations_, scales_;
};

/// The node's name, class and properties, if it has `extras.kind` or is named for one of `kinds`.
std::optional<MapObject> object_for(const tinygltf::Node& node, const std::set<std::string>& kinds);

}  // namespace hearsay::gltf
