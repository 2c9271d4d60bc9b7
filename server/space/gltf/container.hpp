#pragma once

#include <tiny_gltf.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace hearsay::gltf {

/// A glTF or GLB file, parsed. tinygltf is shown neither its buffers nor its images, so it opens no file.
class Container {
public:
    /// Throws InputError, as the other methods do.
    Container(const std::string& path, Files& files);

    const tinygltf::Model& model() const { return model_; }

    /// Reads it on first use.
    std::string_view buffer(int index);

    /// Counts memory that is about to be allocated against the limit on what one file may expand to.
    void reserve(double bytes);

    [[noreturn]] void refuse(const std::string& message) const;

    /// An element of one of the model's lists, which `noun` names.
    template <class Element>
    const Element& at(const std::vector<Element>& list, int index, const std::string& noun) const {
        if (index < 0 || static_cast<size_t>(index) >= list.size())
            refuse("it refers to " + noun + " " + std::to_string(index) + ", and has " + std::to_string(list.size()));
        return list[index];
    }

private:
    struct Buffer {
        std::string uri;
        size_t size = 0;
        std::optional<std::string_view> bytes;
        std::vector<unsigned char> decoded;
    };

    /// Returns the JSON chunk.
    std::string_view split_glb(std::string_view bytes);
    void check_size_of_json(std::string_view text);
    void parse(std::string_view text);
    void check_support() const;
    std::string_view load(Buffer& buffer, int index);

    const std::string& path_;
    Files& files_;
    double reserved_bytes_ = 0;
    std::optional<std::string_view> binary_chunk_;
    std::vector<Buffer> buffers_;
    tinygltf::Model model_;
};

/// A member of an extension's object, or -1 unless it is a whole number.
inline int integer_in(const tinygltf::Value& object, const std::string& key) {
    return object.Has(key) && object.Get(key).IsInt() ? object.Get(key).GetNumberAsInt() : -1;
}

/// The same for a member of its `attributes`.
inline int attribute_in(const tinygltf::Value& object, const std::string& key) {
    return object.Has("attributes") ? integer_in(object.Get("attributes"), key) : -1;
}

}  // namespace hearsay::gltf
