#include "space/gltf/nodes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "space/map_text.hpp"

namespace hearsay::gltf {
namespace {

/// Element `index` of a list of vectors, or `fallback` for an empty list.
template <size_t Size>
std::array<double, Size> element_or(std::span<const double> numbers, size_t index, std::array<double, Size> fallback) {
    if (!numbers.empty()) std::copy_n(&numbers[index * Size], Size, fallback.begin());
    return fallback;
}

Transform composed(std::span<const double> translations, std::span<const double> rotations,
                   std::span<const double> scales, size_t index) {
    return Transform::translation(element_or<3>(translations, index, {0, 0, 0})) *
           Transform::rotation(element_or<4>(rotations, index, {0, 0, 0, 1})) *
           Transform::scaling(element_or<3>(scales, index, {1, 1, 1}));
}

/// Blender names a copy of `wolf` "wolf.001", and Unity "wolf (1)".
std::string without_copy_number(std::string_view name) {
    const bool is_bracketed = name.ends_with(')');
    const std::string_view opening = is_bracketed ? " (" : ".";
    const size_t at = name.rfind(opening);
    if (at == std::string_view::npos) return std::string(name);
    std::string_view number = name.substr(at + opening.size());
    if (is_bracketed) number.remove_suffix(1);
    return std::string(number_in<unsigned>(number) ? name.substr(0, at) : name);
}

/// Nothing for a list or an object.
std::optional<std::string> text_of(const tinygltf::Value& value) {
    if (value.IsString()) return value.Get<std::string>();
    if (value.IsBool()) return value.Get<bool>() ? "true" : "false";
    if (value.IsNumber()) return fmt::format("{}", value.GetNumberAsDouble());
    return std::nullopt;
}

}  // namespace

std::string title_of(const tinygltf::Node& node, int index) {
    return node.name.empty() ? "node " + std::to_string(index) : "the node " + in_quotes(node.name);
}

Transform transform_of(const Container& file, int node) {
    const tinygltf::Node& it = file.model().nodes[node];
    const auto check = [&](const std::vector<double>& numbers, size_t size, const char* key) {
        if (!numbers.empty() && numbers.size() != size)
            file.refuse(fmt::format("the '{}' of {} must have {} numbers", key, title_of(it, node), size));
    };
    check(it.matrix, 16, "matrix");
    check(it.translation, 3, "translation");
    check(it.rotation, 4, "rotation");
    check(it.scale, 3, "scale");
    if (it.matrix.empty()) return composed(it.translation, it.rotation, it.scale, 0);
    Transform transform;
    for (size_t row = 0; row < 3; ++row)
        for (size_t column = 0; column < 4; ++column) transform.rows[row][column] = it.matrix[4 * column + row];
    return transform;
}

Instances::Instances(const Container& file, Accessors& accessors, int node) {
    const tinygltf::Node& it = file.model().nodes[node];
    const auto extension = it.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == it.extensions.end()) return;
    std::optional<size_t> count;
    const auto read = [&](const char* attribute, int components) {
        const int accessor = attribute_in(extension->second, attribute);
        if (accessor == -1) return std::span<const double>();
        const std::span<const double> numbers = accessors.numbers(accessor, components);
        size_ = numbers.size() / components;
        if (count.value_or(size_) != size_)
            file.refuse("the instances of " + title_of(it, node) + " have attributes of different lengths");
        count = size_;
        return numbers;
    };
    translations_ = read("TRANSLATION", 3);
    rotations_ = read("ROTATION", 4);
    scales_ = read("SCALE", 3);
}

Transform Instances::operator[](size_t index) const { return composed(translations_, rotations_, scales_, index); }

std::optional<MapObject> object_for(const tinygltf::Node& node, const std::set<std::string>& kinds) {
    MapObject object{.name = node.name};
    if (node.extras.Has("kind")) object.class_name = trimmed(text_of(node.extras.Get("kind")).value_or(""));
    if (!kinds.contains(object.class_name) && kinds.contains(without_copy_number(node.name)))
        object.class_name = without_copy_number(node.name);
    if (object.class_name.empty()) return std::nullopt;
    for (const std::string& key : node.extras.Keys())
        if (const std::optional<std::string> text = text_of(node.extras.Get(key)); text && key != "kind")
            object.properties.emplace_back(key, *text);
    return object;
}

}  // namespace hearsay::gltf
