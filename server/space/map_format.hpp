#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/files.hpp"

namespace hearsay {

enum class MapFormat : uint8_t { unknown, moving_ai, tiled, obj, gltf, heightmap };

constexpr bool is_mesh_format(MapFormat format) { return format == MapFormat::obj || format == MapFormat::gltf; }

MapFormat map_format_by_name(std::string_view path);

/// By the file's content, or by its name where that does not tell. Throws InputError for a file that cannot be read,
/// and for a known format that has no reader, which the error names.
MapFormat map_format_of(const std::string& path, Files& files, const Location& asked_at);

/// Throws the InputError for a file that the world lists under the wrong key or name. It says how to list it.
[[noreturn]] void refuse_misplaced(const std::string& path, MapFormat format, const Location& asked_at);

}  // namespace hearsay
