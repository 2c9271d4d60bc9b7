#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.hpp"
#include "rules/yaml/diagnostic_sink.hpp"
#include "rules/yaml/source_file.hpp"

namespace hearsay::loading {

struct YamlNode;

struct YamlEntry {
    const YamlNode* key = nullptr;  ///< A scalar in a mapping; null in a list.
    const YamlNode* value = nullptr;
};

struct YamlNode {
    enum class Type : uint8_t { nothing, scalar, list, mapping };

    Type type = Type::nothing;
    std::string text;
    std::vector<YamlEntry> entries;
    const SourceFile* file = nullptr;
    size_t offset = 0;                       ///< For a scalar, where its text starts: after any quote or `|` line.
    const Location* outside_yaml = nullptr;  ///< Instead of `file`, for what a map's object or a table gives.

    bool is_quoted = false;  ///< A scalar that is text, whatever it looks like.

    const YamlNode* find(std::string_view key) const;

    Location where() const { return where(0, text.size()); }

    /// Of some bytes of a scalar's text, allowing for its quoting and folding.
    Location where(size_t from, size_t to) const;
};

/// Owns the nodes of all of a world's files.
class YamlDocuments {
public:
    /// Reads strictly: one document, unique keys, no tags or merge keys, bounded nesting and aliases.
    /// Gives null, and adds to `sink`, when the text is too broken to go on with.
    const YamlNode* parse(std::string path, std::string text, const Limits& limits, DiagnosticSink& sink);

    /// Reads YAML that lies in another sort of file, such as a cell of a table. All its nodes and errors are at
    /// `place`, which is `offset` in `file`. Gives an empty value after an error.
    const YamlNode* parse_value(std::string text, const SourceFile& file, size_t offset, const Location& place,
                                Limits limits, DiagnosticSink& sink);

    // For a file that is not YAML.
    const SourceFile& keep(std::string path, std::string text) {
        return files_.emplace_back(std::move(path), std::move(text));
    }
    const Location* keep(Location place) { return &places_.emplace_back(std::move(place)); }
    YamlNode& add(YamlNode node) { return nodes_.emplace_back(std::move(node)); }

    /// `over` on top of `under`: mappings merge key by key, and anything else replaces.
    const YamlNode* merge(const YamlNode* under, const YamlNode* over);

private:
    std::deque<SourceFile> files_;
    std::deque<YamlNode> nodes_;
    std::deque<Location> places_;
};

}  // namespace hearsay::loading
