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
    const Location* outside_yaml = nullptr;  ///< Instead of `file`, for a scalar from a map's object.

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

    /// `over` on top of `under`: mappings merge key by key, and anything else replaces.
    const YamlNode* merge(const YamlNode* under, const YamlNode* over);

private:
    std::deque<SourceFile> files_;
    std::deque<YamlNode> nodes_;
};

}  // namespace hearsay::loading
