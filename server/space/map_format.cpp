#include "space/map_format.hpp"

#include <algorithm>
#include <array>

#include "core/mesh_settings.hpp"
#include "core/text/unicode.hpp"
#include "space/map_text.hpp"

namespace hearsay {
namespace {

using namespace std::string_view_literals;

constexpr size_t signature_bytes = 4096;

/// A format that has no reader. A file of it starts with `start`, and has `mark` near its start.
struct ForeignFormat {
    std::string_view start, mark, extension, name;
    std::string_view advice = "export the level as glTF or OBJ";
};

constexpr std::string_view heightmap_advice = "save a heightmap as a 16-bit PNG or RAW file";

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"Kaydara FBX Binary", "", ".fbx", "an FBX file"},
    {"; FBX", "", "", "an FBX file"},
    {"PXR-USDC", "", ".usdc", "a USD file"},
    {"#usda ", "", ".usda", "a USD file"},
    {"PK\x03\x04", ".usd", ".usdz", "a USD file"},
    {"", "", ".usd", "a USD file"},
    {"BLENDER", "", ".blend", "a Blender file"},
    {"<", "<COLLADA", ".dae", "a COLLADA file"},
    {"ply", "format ", ".ply", "a PLY file"},
    {"solid", "facet normal", ".stl", "an STL file"},
    {"Ogawa", "", ".abc", "an Alembic file"},
    {"//Maya ASCII", "", ".ma", "a Maya file"},
    {"FOR", "Maya", ".mb", "a Maya file"},
    {"", "", ".max", "a 3ds Max file"},
    {"", "", ".3ds", "a 3DS file"},
    {"\xC1\x83\x2A\x9E", "", ".umap", "an Unreal package"},
    {"%YAML", "tag:unity3d.com", ".unity", "a Unity scene or asset"},
    {"UnityFS", "", "", "a Unity asset bundle"},
    {"[gd_scene", "", ".tscn", "a Godot scene"},
    {"RSRC", "", ".scn", "a Godot scene"},
    {"DRACO", "", ".drc", "a Draco mesh without glTF around it"},
    {"TESM", "", "", "a Detour navigation mesh", "export its polygons as glTF or OBJ, and set the map's 'navmesh'"},
    {"\xFF\xD8\xFF", "", ".jpg", "a JPEG image", heightmap_advice},
    {"II*\0"sv, "", ".tif", "a TIFF image", heightmap_advice},
    {"MM\0*"sv, "", ".tiff", "a TIFF image", heightmap_advice},
    {"v/1\x01", "", ".exr", "an OpenEXR image", heightmap_advice},
    {"PK\x03\x04", "", ".zip", "a ZIP archive", "unpack it"},
    {"version https://git-lfs", "", "", "a Git LFS pointer", "fetch the file itself with 'git lfs pull'"},
});

Location place_of(const std::string& path, const Location& asked_at) {
    return asked_at.file.empty() ? Location{path} : asked_at;
}

template <class Matches>
void refuse_if_foreign(const std::string& path, const Location& asked_at, Matches matches) {
    const auto found = std::ranges::find_if(foreign_formats, matches);
    if (found == foreign_formats.end()) return;
    throw InputError(place_of(path, asked_at), in_quotes(path) + " is " + std::string(found->name) +
                                                   ", which Hearsay does not read; " + std::string(found->advice));
}

bool has_part(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool starts_as_obj(std::string_view text) {
    NonBlankLines lines(text, {});
    std::optional<std::string_view> line = lines.next();
    while (line && line->starts_with('#')) line = lines.next();
    constexpr std::array statements{"v "sv, "vn "sv, "vt "sv, "o "sv, "g "sv, "mtllib "sv, "usemtl "sv};
    return line && std::ranges::any_of(statements, [&](std::string_view start) { return line->starts_with(start); });
}

MapFormat format_by_content(std::string_view bytes, MapFormat by_name) {
    if (bytes.starts_with("glTF")) return MapFormat::gltf;
    if (bytes.starts_with("\x89PNG")) return MapFormat::heightmap;
    // RAW has no header, so its samples may spell anything.
    if (by_name == MapFormat::heightmap) return by_name;
    const std::string decoded = decode_text(bytes.substr(0, signature_bytes)).text;
    const std::string_view text = trimmed(decoded);
    if (text.starts_with('<') && has_part(text, "<map")) return MapFormat::tiled;
    if (text.starts_with("type octile")) return MapFormat::moving_ai;
    if (!text.starts_with('{')) return starts_as_obj(text) ? MapFormat::obj : by_name;
    const bool is_tiled = has_part(bytes, "\"tilewidth\"");
    const bool is_gltf = has_part(bytes, "\"asset\"");
    if (is_tiled == is_gltf) return by_name;
    return is_tiled ? MapFormat::tiled : MapFormat::gltf;
}

}  // namespace

MapFormat map_format_by_name(std::string_view path) {
    const auto is = [&](std::string_view extension) { return has_extension(path, extension); };
    if (is(".map")) return MapFormat::moving_ai;
    if (is(".tmx") || is(".tmj") || is(".json")) return MapFormat::tiled;
    if (is_mesh_file(path)) return is(".obj") ? MapFormat::obj : MapFormat::gltf;
    if (is(".png") || is(".raw") || is(".r16")) return MapFormat::heightmap;
    return MapFormat::unknown;
}

MapFormat map_format_of(const std::string& path, Files& files, const Location& asked_at) {
    const std::string_view bytes = files.bytes(path, asked_at);
    const std::string_view head = bytes.substr(0, signature_bytes);
    const bool is_raw = has_extension(path, ".raw") || has_extension(path, ".r16");
    refuse_if_foreign(path, asked_at, [&](const ForeignFormat& foreign) {
        constexpr size_t unlikely_by_chance = 8;
        return foreign.start.size() >= (is_raw ? unlikely_by_chance : 1) && head.starts_with(foreign.start) &&
               has_part(head, foreign.mark);
    });
    const MapFormat format = format_by_content(bytes, map_format_by_name(path));
    if (format != MapFormat::unknown) return format;
    refuse_if_foreign(path, asked_at, [&](const ForeignFormat& foreign) {
        return !foreign.extension.empty() && has_extension(path, foreign.extension);
    });
    return format;
}

void refuse_misplaced(const std::string& path, MapFormat format, const Location& asked_at) {
    std::string problem =
        " is not a kind of map that can be read: use Tiled's .tmx, .tmj or .json, a Moving AI .map, or a 3D level as "
        ".glb, .gltf or .obj";
    if (format == MapFormat::heightmap) {
        problem = " is a heightmap; list it in the map's 'parts', as 'heightmap' with its 'size' and 'height'";
    } else if (is_mesh_format(format)) {
        problem = std::string(format == MapFormat::obj ? " is an OBJ" : " is a glTF") +
                  " file; list it in the map's 'parts', as 'file'";
    } else if (format != MapFormat::unknown) {
        problem =
            std::string(
                " is a map of tiles, and not a 3D level; give it as the map's 'file', with a name that ends in ") +
            (format == MapFormat::tiled ? ".tmx or .tmj" : ".map");
    }
    throw InputError(place_of(path, asked_at), in_quotes(path) + problem);
}

}  // namespace hearsay
