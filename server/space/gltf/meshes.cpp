#include "space/gltf/meshes.hpp"

#include <numeric>

#include "space/gltf/draco.hpp"

namespace hearsay::gltf {
namespace {

/// Leaves out the triangles that repeat a vertex, which only join one strip to the next.
std::vector<uint32_t> unrolled(const std::vector<uint32_t>& indices, bool is_fan) {
    std::vector<uint32_t> corners;
    for (size_t at = 2; at < indices.size(); ++at) {
        const uint32_t a = indices[is_fan ? 0 : at - 2];
        uint32_t b = indices[at - 1];
        uint32_t c = indices[at];
        if (!is_fan && at % 2 == 1) std::swap(b, c);
        if (a != b && b != c && c != a) corners.insert(corners.end(), {a, b, c});
    }
    return corners;
}

}  // namespace

std::vector<uint32_t> Meshes::indices_of(const tinygltf::Primitive& written, size_t vertices, const std::string& what) {
    const bool is_indexed = written.indices != -1;
    const auto numbers = is_indexed ? accessors_.numbers(written.indices, 1) : std::span<const double>();
    const size_t count = is_indexed ? numbers.size() : vertices;
    file_.reserve(static_cast<double>(count) * sizeof(uint32_t) * (written.mode == TINYGLTF_MODE_TRIANGLES ? 1 : 3));
    std::vector<uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0U);
    for (size_t at = 0; at < numbers.size(); ++at) {
        if (!(numbers[at] >= 0 && numbers[at] < static_cast<double>(vertices)))
            file_.refuse(what + " has an index past the last of its " + std::to_string(vertices) + " vertices");
        indices[at] = static_cast<uint32_t>(numbers[at]);
    }
    return indices;
}

Primitive Meshes::decode(const tinygltf::Primitive& written, const std::string& what) {
    const int position = written.attributes.at("POSITION");
    if (const auto draco = written.extensions.find("KHR_draco_mesh_compression"); draco != written.extensions.end()) {
        DracoMesh mesh = decode_draco(file_, accessors_.view(integer_in(draco->second, "bufferView")),
                                      attribute_in(draco->second, "POSITION"),
                                      file_.at(file_.model().accessors, position, "accessor").normalized, what);
        return {draco_positions_.emplace_back(std::move(mesh.positions)), std::move(mesh.corners), written.material};
    }
    const std::span<const double> positions = accessors_.numbers(position, 3);
    std::vector<uint32_t> indices = indices_of(written, positions.size() / 3, what);
    if (written.mode != TINYGLTF_MODE_TRIANGLES)
        indices = unrolled(indices, written.mode == TINYGLTF_MODE_TRIANGLE_FAN);
    if (indices.size() % 3 != 0) file_.refuse(what + " is cut short: its corners do not make whole triangles");
    return {positions, std::move(indices), written.material};
}

const std::vector<Primitive>& Meshes::primitives_of(int mesh) {
    const tinygltf::Mesh& written = file_.at(file_.model().meshes, mesh, "mesh");
    const auto [entry, is_new] = meshes_.try_emplace(mesh);
    if (!is_new) return entry->second;
    const std::string what = "mesh " + std::to_string(mesh);
    for (const tinygltf::Primitive& primitive : written.primitives) {
        if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
            file_.refuse(what + " has a 'mode' that glTF does not allow");
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) continue;
        if (Primitive decoded = decode(primitive, what); !decoded.corners.empty())
            entry->second.push_back(std::move(decoded));
    }
    return entry->second;
}

}  // namespace hearsay::gltf
