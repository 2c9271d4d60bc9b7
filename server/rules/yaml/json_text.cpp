#include "rules/yaml/json_text.hpp"

#include <utf8.h>
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/math/precision.hpp"
#include "rules/language/literals.hpp"

namespace hearsay::loading {
namespace {

using Json = nlohmann::ordered_json;

/// yaml-cpp turns the escapes \N and \_ into one Latin-1 byte each, which is not UTF-8.
std::string with_utf8_escapes(std::string_view text) {
    std::string valid;
    for (size_t at = 0; (at = utf8::find_invalid(text)) != std::string_view::npos; text.remove_prefix(at + 1))
        utf8::append(static_cast<uint8_t>(text[at]), valid.append(text.substr(0, at)));
    return valid.append(text);
}

Json scalar_as_json(const YamlNode& node) {
    if (node.is_quoted) return with_utf8_escapes(node.text);
    if (const std::optional<bool> truth = parse_truth(node.text)) return *truth;
    const std::optional<double> number = parse_number(node.text);
    if (!number) return node.text;
    if (std::abs(*number) < largest_exact_whole && *number == std::floor(*number)) return static_cast<int64_t>(*number);
    if (node.text.front() == '0' || !std::ranges::all_of(node.text, is_digit)) return *number;
    // An id may have more digits than a double keeps. Beyond 64 bits only a string keeps them all.
    const Json id = Json::parse(node.text);
    return id.is_number_unsigned() ? id : Json(node.text);
}

Json as_json(const YamlNode& node) {
    if (node.type == YamlNode::Type::nothing) return nullptr;
    if (node.type == YamlNode::Type::scalar) return scalar_as_json(node);
    if (node.type == YamlNode::Type::list) {
        Json::array_t list;
        for (const YamlEntry& entry : node.entries) list.push_back(as_json(*entry.value));
        return list;
    }
    // The tree has no duplicate keys, so this appends them without operator[]'s linear search.
    Json::object_t object;
    object.reserve(node.entries.size());
    for (const YamlEntry& entry : node.entries)
        object.emplace_back(with_utf8_escapes(entry.key->text), as_json(*entry.value));
    return object;
}

}  // namespace

std::string json_text(const YamlNode& node) {
    return as_json(node).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace hearsay::loading
