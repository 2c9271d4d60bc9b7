#pragma once

#include <gmock/gmock.h>

#include "space/sample_terrain.hpp"

namespace hearsay {

/// Loads the one file whose name has "level" in it.
inline Level load_from(const FileContents& contents, std::optional<SolidRule> solid = {}, Limits limits = {}) {
    Files files(contents, limits);
    const auto map =
        std::ranges::find_if(contents, [](const auto& file) { return file.first.find("level") != std::string::npos; });
    return load_level({.file = map->first, .solid = std::move(solid)}, files);
}

/// As `rows` would draw it, with a slash between rows.
inline std::string drawing_of(const Terrain& terrain) {
    std::string drawing;
    for (int y = 0; y < terrain.height(); ++y) {
        if (y > 0) drawing += '/';
        for (int x = 0; x < terrain.width(); ++x) drawing += ".~#"[static_cast<int>(tile_of(terrain, x, y))];
    }
    return drawing;
}

/// "file:line: message" for the InputError that `action` throws.
template <class Action>
std::string refusal_of(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        const Diagnostic& first = error.diagnostics().front();
        return first.where.file + ":" + std::to_string(first.where.line) + ": " + first.message;
    }
    return "accepted";
}

inline void expect_refusal(const std::string& refusal, const std::string& location_text, const std::string& cause) {
    EXPECT_THAT(refusal, testing::StartsWith(location_text + ": "));
    EXPECT_THAT(refusal, testing::HasSubstr(cause));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// An ASCII text in the ways that people save it.
inline std::vector<std::string> resavings_of(const std::string& text) {
    std::string utf16 = "\xff\xfe";
    for (const char letter : replaced(text, "\n", "\r\n")) utf16 += {letter, '\0'};
    return {text, "\xef\xbb\xbf" + text, replaced(text, "\n", "\r\n"), utf16,
            "\n" + replaced(text, "\n", " \n\n") + "\n\n"};
}

}  // namespace hearsay
