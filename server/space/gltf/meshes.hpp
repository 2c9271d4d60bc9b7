#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <span>

#include "space/gltf/accessors.hpp"

namespace hearsay::gltf {

/// A list of triangles, in its mesh's own coordinates.
struct Primitive {
    std::span<const double> positions;  ///< Three for each vertex.
    std::vector<uint32_t> corners;      ///< Three for each triangle. All are in range.
    int material = -1;
};

/// Decodes each mesh once, however many nodes share it.
class Meshes {
public:
    Meshes(Container& file, Accessors& accessors) : file_(file), accessors_(accessors) {}

    /// Leaves out points and lines. Throws InputError.
    const std::vector<Primitive>& primitives_of(int mesh);

private:
    Primitive decode(const tinygltf::Primitive& written, const std::string& what);
    std::vector<uint32_t> indices_of(const tinygltf::Primitive& written, size_t vertices, const std::string& what);

    Container& file_;
    Accessors& accessors_;
    std::map<int, std::vector<Primitive>> meshes_;
    std::deque<std::vector<double>> draco_positions_;
};

}  // namespace hearsay::gltf
