#pragma once

#include <map>
#include <span>

#include "space/gltf/container.hpp"

namespace hearsay::gltf {

/// Decodes buffer views and accessors, each once. Every method throws InputError for what lies outside its buffer.
class Accessors {
public:
    explicit Accessors(Container& file) : file_(file) {}

    /// With meshopt's compression undone.
    std::string_view view(int index);

    /// Every component of every element, with sparse values put in and normalized integers scaled. The accessor must
    /// have `components` in each element.
    std::span<const double> numbers(int index, int components);

private:
    std::string_view slice(std::string_view bytes, size_t offset, size_t size, const std::string& what) const;
    std::string decompress(const tinygltf::Value& extension, const std::string& what);
    /// Fills `into` with elements of the accessor's type.
    void read(const tinygltf::Accessor& layout, std::span<double> into, const std::string& what);
    void apply_sparse(const tinygltf::Accessor& accessor, std::span<double> numbers, const std::string& what);

    Container& file_;
    std::map<int, std::string> decompressed_;
    std::map<int, std::vector<double>> numbers_;
};

}  // namespace hearsay::gltf
