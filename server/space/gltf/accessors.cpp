#include "space/gltf/accessors.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace hearsay::gltf {
namespace {

template <class Number>
double component_at(const char* bytes, bool is_normalized) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    const auto value = static_cast<double>(number);
    return is_normalized && std::is_integral_v<Number> ? std::max(value / std::numeric_limits<Number>::max(), -1.0)
                                                       : value;
}

using ComponentReader = double (*)(const char*, bool);

/// Null for a type that glTF does not allow.
ComponentReader reader_of(int component_type) {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return component_at<int8_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return component_at<uint8_t>;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return component_at<int16_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return component_at<uint16_t>;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return component_at<uint32_t>;
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return component_at<float>;
        default:
            return nullptr;
    }
}

size_t components_of(const tinygltf::Accessor& accessor) {
    return static_cast<size_t>(tinygltf::GetNumComponentsInType(accessor.type));
}

std::string text_in(const tinygltf::Value& object, const std::string& key, const std::string& fallback) {
    return object.Has(key) && object.Get(key).IsString() ? object.Get(key).Get<std::string>() : fallback;
}

/// meshoptimizer asserts these, and does not report them.
bool is_valid_meshopt(const std::string& mode, const std::string& filter, int count, int stride) {
    if (count < 1) return false;
    if (mode == "TRIANGLES" || mode == "INDICES")
        return filter == "NONE" && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    if (mode != "ATTRIBUTES" || stride < 4 || stride > 256 || stride % 4 != 0) return false;
    return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

}  // namespace

std::string_view Accessors::slice(std::string_view bytes, size_t offset, size_t size, const std::string& what) const {
    if (offset > bytes.size() || size > bytes.size() - offset) file_.refuse(what + " runs past the end of its buffer");
    return bytes.substr(offset, size);
}

std::string Accessors::decompress(const tinygltf::Value& extension, const std::string& what) {
    const std::string mode = text_in(extension, "mode", "");
    const std::string filter = text_in(extension, "filter", "NONE");
    const int count = integer_in(extension, "count");
    const int stride = integer_in(extension, "byteStride");
    if (!is_valid_meshopt(mode, filter, count, stride))
        file_.refuse(what + " has a meshopt 'mode', 'filter', 'count' or 'byteStride' that is not valid");
    const std::string_view source = slice(file_.buffer(integer_in(extension, "buffer")),
                                          extension.Has("byteOffset") ? integer_in(extension, "byteOffset") : 0,
                                          integer_in(extension, "byteLength"), what);
    file_.reserve(static_cast<double>(count) * stride);
    std::string bytes(static_cast<size_t>(count) * stride, '\0');
    int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0)
        file_.refuse("the meshopt data of " + what + " is damaged or cut short");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

std::string_view Accessors::view(int index) {
    const tinygltf::BufferView& wanted = file_.at(file_.model().bufferViews, index, "buffer view");
    const std::string what = "buffer view " + std::to_string(index);
    const auto meshopt = wanted.extensions.find("EXT_meshopt_compression");
    if (meshopt == wanted.extensions.end())
        return slice(file_.buffer(wanted.buffer), wanted.byteOffset, wanted.byteLength, what);
    const auto [entry, is_new] = decompressed_.try_emplace(index);
    if (is_new) entry->second = decompress(meshopt->second, what);
    return entry->second;
}

void Accessors::read(const tinygltf::Accessor& layout, std::span<double> into, const std::string& what) {
    const ComponentReader component = reader_of(layout.componentType);
    if (component == nullptr) file_.refuse(what + " has a 'componentType' that glTF does not allow");
    if (into.empty()) return;
    const std::string_view whole = view(layout.bufferView);
    const size_t components = components_of(layout);
    const auto size = static_cast<size_t>(tinygltf::GetComponentSizeInBytes(layout.componentType));
    const size_t stride = std::max(file_.model().bufferViews[layout.bufferView].byteStride, components * size);
    const std::string_view bytes =
        slice(whole, layout.byteOffset, (into.size() / components - 1) * stride + components * size, what);
    for (size_t at = 0; at < into.size(); ++at)
        into[at] = component(&bytes[at / components * stride + at % components * size], layout.normalized);
}

void Accessors::apply_sparse(const tinygltf::Accessor& accessor, std::span<double> numbers, const std::string& what) {
    const auto& sparse = accessor.sparse;
    if (sparse.count < 0 || static_cast<size_t>(sparse.count) > accessor.count)
        file_.refuse(what + " has more sparse values than elements");
    const size_t components = components_of(accessor);
    std::vector<double> indices(sparse.count);
    std::vector<double> values(indices.size() * components);
    tinygltf::Accessor layout = accessor;
    layout.bufferView = sparse.values.bufferView;
    layout.byteOffset = sparse.values.byteOffset;
    read(layout, values, what);
    layout.bufferView = sparse.indices.bufferView;
    layout.byteOffset = sparse.indices.byteOffset;
    layout.componentType = sparse.indices.componentType;
    layout.type = TINYGLTF_TYPE_SCALAR;
    layout.normalized = false;
    read(layout, indices, what);
    for (size_t at = 0; at < indices.size(); ++at) {
        if (!(indices[at] >= 0 && indices[at] < static_cast<double>(accessor.count)))
            file_.refuse(what + " has a sparse index past its last element");
        std::copy_n(&values[at * components], components, &numbers[static_cast<size_t>(indices[at]) * components]);
    }
}

std::span<const double> Accessors::numbers(int index, int components) {
    const tinygltf::Accessor& accessor = file_.at(file_.model().accessors, index, "accessor");
    const std::string what = "accessor " + std::to_string(index);
    if (accessor.type != (components == 1 ? TINYGLTF_TYPE_SCALAR : components))
        file_.refuse(what + " must be " + (components == 1 ? "SCALAR" : "VEC" + std::to_string(components)));
    const auto [entry, is_new] = numbers_.try_emplace(index);
    std::vector<double>& all = entry->second;
    if (!is_new) return all;
    file_.reserve(static_cast<double>(accessor.count) * components * sizeof(double));
    // Each component takes at least a byte, so a damaged count is refused before memory is taken for it.
    if (accessor.bufferView >= 0) slice(view(accessor.bufferView), 0, accessor.count * components, what);
    all.resize(accessor.count * components);
    if (accessor.bufferView >= 0) read(accessor, all, what);
    if (accessor.sparse.isSparse) apply_sparse(accessor, all, what);
    return all;
}

}  // namespace hearsay::gltf
