#pragma once

#include "space/map_files.hpp"

namespace hearsay {

/// A map of 3 by 2 tiles of 10 pixels. `content` begins on line 2.
inline std::string tmx(const std::string& content, const std::string& kind = "orientation='orthogonal'") {
    return "<map " + kind + " width='3' height='2' tilewidth='10' tileheight='10'>\n" + content + "\n</map>";
}

inline std::string tmj(const std::string& content) {
    return R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,)"
           "\n" +
           content + "\n}";
}

inline std::string xml_layer(const std::string& name, const std::string& ids,
                             const std::string& form = "encoding='csv'") {
    return "<layer name='" + name + "' width='3' height='2'><data " + form + ">" + ids + "</data></layer>";
}

inline std::string json_layers(const std::string& name, const std::string& data) {
    return R"("layers": [{"type": "tilelayer", "width": 3, "height": 2, "name": ")" + name + "\", " + data + "}]";
}

inline std::string xml_objects(const std::string& name, const std::string& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
}

inline Level tiled_level(const std::string& text, std::optional<SolidRule> solid = {}) {
    return load_from({{"level.tmx", text}}, std::move(solid));
}

inline std::string tiles_in(const std::string& text, std::optional<SolidRule> solid = {}) {
    return drawing_of(tiled_level(text, std::move(solid)).terrain);
}

inline std::string tiled_refusal(const std::string& text) {
    return refusal_of([&] { tiled_level(text); });
}

}  // namespace hearsay
