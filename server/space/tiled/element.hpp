#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/files.hpp"

namespace hearsay::tiled {

/// Greater than any id or coordinate that Tiled writes, and safe to add up.
constexpr double max_number = 1e10;

constexpr std::string_view project_suffix = ".tiled-project";

using NamedValues = std::vector<std::pair<std::string, std::string>>;

/// A part of a Tiled file. XML and JSON both become this tree, so that one reader serves them. It has the XML's names,
/// except that what `properties` and `data` hold belongs to their parent.
struct Element {
    std::string tag;
    NamedValues attributes;
    std::vector<Element> children;
    std::string text;
    const std::string* file = nullptr;
    int line = 0;
    int text_line = 0;  ///< 0 when `text` is not laid out as it is in the file.

    Location where() const { return {*file, line}; }

    /// Throws InputError here.
    [[noreturn]] void refuse(const std::string& message) const;

    const Element* child(std::string_view child_tag) const;
    bool has(std::string_view name) const;

    /// Empty when it is absent.
    std::string_view get(std::string_view name) const;

    /// These throw for a value of another type, and for an absent one unless there is a fallback.
    double number(std::string_view name, std::optional<double> fallback = std::nullopt) const;
    int64_t integer(std::string_view name, std::optional<int64_t> fallback = std::nullopt) const;

    /// `class`, which most versions of Tiled write as `type`.
    std::string_view class_name() const;

    /// The custom properties that are single values.
    NamedValues properties() const;
};

/// Sets each of `values` in `into`, in place of any of the same name.
void override_values(NamedValues& into, const NamedValues& values);

/// A map and the files that it names, each parsed once.
class Documents {
public:
    explicit Documents(Files& files) : files_(files) {}

    /// Throws InputError unless the file holds a Tiled `kind`: "map", "tileset", "template" or "project".
    const Element& open(const std::string& path, std::string_view kind, const Location& asked_at);

    /// The file that an attribute names, relative to the file that it is in.
    const Element& follow(const Element& from, std::string_view attribute, std::string_view kind);

private:
    Files& files_;
    std::map<std::string, Element> roots_;
};

/// What the two parsers need to know of the file they are in.
class SourceText {
public:
    SourceText(const std::string& file, std::string_view text, const Limits& limits)
        : file_(file), text_(text), limits_(limits) {}

    std::string_view text() const { return text_; }

    /// Quick when offsets come in order.
    int line_at(size_t offset);

    /// Throws InputError past the limit on nesting.
    Element start_element(std::string tag, size_t offset, size_t depth);

    [[noreturn]] void refuse(size_t offset, const std::string& message);

private:
    const std::string& file_;
    std::string_view text_;
    const Limits& limits_;
    size_t counted_to_ = 0;
    int line_ = 1;
};

Element parse_xml(SourceText& source);
Element parse_json(SourceText& source);

}  // namespace hearsay::tiled
