#include "space/gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "core/text/user_text.hpp"

namespace hearsay::gltf {
namespace {

/// The vertices and faces that a stream declares, together. Draco allocates for them before it reads them. Nothing
/// unless it starts as a mesh of bitstream 2.2, which is the one that glTF uses.
std::optional<double> declared_elements(draco::DecoderBuffer buffer) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || header.version_major != 2 ||
        header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH)
        return std::nullopt;
    draco::GeometryMetadata metadata;
    if ((header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return std::nullopt;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) buffer.Advance(1);  // The type of traversal.
    uint32_t first = 0;
    uint32_t second = 0;
    if (!draco::DecodeVarint(&first, &buffer) || !draco::DecodeVarint(&second, &buffer)) return std::nullopt;
    return static_cast<double>(first) + second;
}

}  // namespace

DracoMesh decode_draco(Container& file, std::string_view bytes, int attribute, bool is_normalized,
                       const std::string& what) {
    const std::string damaged = "the Draco data of " + what + " is damaged or cut short";
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const std::optional<double> elements = declared_elements(buffer);
    if (!elements) file.refuse(damaged + ", or is not of bitstream version 2.2");
    constexpr double element_bytes = 64;
    file.reserve(*elements * element_bytes);
    draco::Mesh mesh;
    try {
        if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok())
            file.refuse(damaged + ": " + printable(status.error_msg_string()));
    } catch (const std::bad_alloc&) {
        file.refuse(damaged + ": it asks for more memory than there is");
    }
    const int id = mesh.GetAttributeIdByUniqueId(static_cast<uint32_t>(attribute));
    if (id < 0) file.refuse("the Draco data of " + what + " has no positions");
    draco::PointAttribute& positions = *mesh.attribute(id);
    positions.set_normalized(is_normalized);

    DracoMesh decoded{std::vector<double>(size_t{3} * mesh.num_points())};
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = positions.mapped_index(point);
        if (value.value() >= positions.size() ||
            !positions.ConvertValue(value, 3, &decoded.positions[size_t{3} * point.value()]))
            file.refuse(damaged);
    }
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            if (corner >= mesh.num_points()) file.refuse(damaged);
            decoded.corners.push_back(corner.value());
        }
    }
    return decoded;
}

}  // namespace hearsay::gltf
