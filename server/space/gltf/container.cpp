#include "space/gltf/container.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "space/map_text.hpp"

namespace hearsay::gltf {
namespace {

using Json = nlohmann::json;

/// Extensions that are read, and the starts of those that cannot change geometry.
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing",
     "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_", "EXT_lights_", "KHR_techniques_",
     "KHR_animation_", "KHR_node_", "GODOT_single_root"});

uint32_t word_at(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

/// Undoes percent-encoding, and takes Windows' separators.
std::string path_in_uri(std::string_view uri) {
    std::string path;
    for (size_t at = 0; at < uri.size(); ++at) {
        unsigned char code = uri[at];
        if (code == '%' && at + 2 < uri.size()) {
            const char* const digits = uri.data() + at + 1;
            if (unsigned char value = 0; std::from_chars(digits, digits + 2, value, 16).ptr == digits + 2) {
                code = value;
                at += 2;
            }
        }
        path += code == '\\' ? '/' : static_cast<char>(code);
    }
    return path;
}

/// Anything but a whole number is taken to be too large, so that its use is refused.
size_t size_in(const Json& value) { return value.is_number_unsigned() ? value.get<size_t>() : SIZE_MAX; }

/// Moves out the parts that hold geometry.
Json geometry_of(Json& document) {
    Json kept = Json::object();
    for (const char* key :
         {"asset", "extensionsRequired", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"})
        if (document.contains(key)) kept[key] = std::move(document[key]);
    for (const Json& material : document["materials"])
        kept["materials"].push_back({{"name", material.value("name", "")}});
    // tinygltf refuses indices that have no buffer view, as Draco's do. They are given a last, empty one.
    const size_t empty_view = kept["bufferViews"].size();
    kept["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0}});
    for (Json& accessor : kept["accessors"]) {
        if (!accessor.contains("bufferView")) {
            accessor["bufferView"] = empty_view;
        } else if (size_in(accessor["bufferView"]) >= empty_view) {
            accessor["bufferView"] = empty_view + 1;
        }
    }
    return kept;
}

}  // namespace

Container::Container(const std::string& path, Files& files) : path_(path), files_(files) {
    const std::string& bytes = files.bytes(path);
    if (bytes.starts_with("glTF")) {
        parse(split_glb(bytes));
    } else {
        parse(files.text(path));
    }
    check_support();
}

void Container::refuse(const std::string& message) const { throw InputError({path_}, message); }

void Container::reserve(double bytes) {
    const double limit = 8 * static_cast<double>(files_.limits().file_bytes);
    reserved_bytes_ += bytes;
    if (reserved_bytes_ > limit)
        refuse(
            fmt::format("it expands to more than {:.0f} bytes, which is 8 times the limit on a file; raise that "
                        "with --max-file-bytes",
                        limit));
}

std::string_view Container::split_glb(std::string_view bytes) {
    constexpr size_t header_size = 12, chunk_header_size = 8;
    if (bytes.size() < header_size) refuse("the file is cut short, within its header");
    if (word_at(bytes, 4) != 2)
        refuse(fmt::format("this is glTF version {}; export it as glTF 2.0", word_at(bytes, 4)));
    const size_t size = word_at(bytes, 8);
    if (size > bytes.size())
        refuse(fmt::format("the file is cut short: it has {} of its {} bytes", bytes.size(), size));
    std::optional<std::string_view> json;
    for (size_t at = header_size; at + chunk_header_size <= size;) {
        const std::string_view type = bytes.substr(at + 4, 4);
        const size_t length = word_at(bytes, at);
        at += chunk_header_size;
        if (length > size - at) refuse("the file is cut short: a chunk runs past its end");
        if (type == "JSON" && !json) json = bytes.substr(at, length);
        if (type.starts_with("BIN") && !binary_chunk_) binary_chunk_ = bytes.substr(at, length);
        at += length;
    }
    if (!json) refuse("the file has no JSON chunk");
    return *json;
}

/// Both parsers keep a large struct for each value, and tinygltf recurses.
void Container::check_size_of_json(std::string_view text) {
    constexpr double object_bytes = 512, value_bytes = 64;
    const auto max_depth = static_cast<int64_t>(std::min<uint64_t>(files_.limits().nesting_depth, 400));
    int64_t depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') in_string = !in_string;
        if (letter == '\\') ++at;
        if (in_string) continue;
        if (letter == '{' || letter == '[' || letter == ',') reserve(letter == '{' ? object_bytes : value_bytes);
        if (letter == '}' || letter == ']') --depth;
        if ((letter == '{' || letter == '[') && ++depth > max_depth)
            refuse(fmt::format("its JSON is nested deeper than the limit of {}; raise it with --max-nesting-depth",
                               max_depth));
    }
}

void Container::parse(std::string_view text) {
    check_size_of_json(text);
    std::string reduced;
    try {
        Json document = Json::parse(text);
        if (!document.contains("asset")) refuse("this is not glTF, whose JSON has an 'asset'");
        if (const std::string version = document["asset"].value("version", ""); !version.starts_with("2."))
            refuse("this is glTF version " + in_quotes(version) + "; export it as glTF 2.0");
        for (const Json& buffer : document["buffers"])
            buffers_.push_back({buffer.value("uri", ""), size_in(buffer.at("byteLength"))});
        reduced = geometry_of(document).dump();
    } catch (const Json::parse_error& error) {
        if (error.byte > text.size()) refuse("the file is cut short, within its JSON");
        const auto line = std::ranges::count(text.substr(0, error.byte), '\n') + 1;
        refuse(fmt::format("its JSON is not valid at byte {}, on line {}", error.byte, line));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        refuse("this is not valid glTF: " + printable(message.substr(message.find("] ") + 2)));
    }
    std::string errors;
    std::string warnings;
    const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &errors, &warnings, reduced.data(),
                                                                 static_cast<unsigned>(reduced.size()), "");
    if (!loaded || !errors.empty()) refuse("this is not valid glTF: " + printable(errors.substr(0, errors.find('\n'))));
    model_.bufferViews.pop_back();
    for (tinygltf::Accessor& accessor : model_.accessors) {
        if (accessor.bufferView > static_cast<int>(model_.bufferViews.size()))
            refuse("an accessor refers to a buffer view that the file does not have");
        if (accessor.bufferView == static_cast<int>(model_.bufferViews.size())) accessor.bufferView = -1;
    }
}

void Container::check_support() const {
    for (const std::string& name : model_.extensionsRequired)
        if (std::ranges::none_of(harmless_extensions, [&](std::string_view known) { return name.starts_with(known); }))
            refuse("it needs the extension " + in_quotes(name) + ", which Hearsay does not read; export it without");
}

std::string_view Container::buffer(int index) {
    if (!at(buffers_, index, "buffer").bytes) {
        Buffer& wanted = buffers_[index];
        const std::string_view bytes = load(wanted, index);
        if (bytes.size() < wanted.size)
            refuse(fmt::format(
                "buffer {} is cut short: it has {} of its {} bytes",
                wanted.decoded.empty() && !wanted.uri.empty() ? in_quotes(wanted.uri) : std::to_string(index),
                bytes.size(), wanted.size));
        wanted.bytes = bytes.substr(0, wanted.size);
    }
    return *buffers_[index].bytes;
}

std::string_view Container::load(Buffer& buffer, int index) {
    if (buffer.uri.empty()) {
        if (index != 0 || !binary_chunk_) refuse(fmt::format("buffer {} has no 'uri', and no data in the file", index));
        return *binary_chunk_;
    }
    if (buffer.uri.starts_with("data:")) {
        if (std::string type; !tinygltf::DecodeDataURI(&buffer.decoded, type, buffer.uri, 0, false))
            refuse(fmt::format("the data URI of buffer {} is not base64 of the type application/octet-stream", index));
        return {reinterpret_cast<const char*>(buffer.decoded.data()), buffer.decoded.size()};
    }
    if (buffer.uri.find(':') < buffer.uri.find('/') || buffer.uri.starts_with("//"))
        refuse("the buffer " + in_quotes(buffer.uri) +
               " is a URL, which is never opened; put it in this file's folder");
    return files_.bytes_beside(path_, path_in_uri(buffer.uri));
}

}  // namespace hearsay::gltf
