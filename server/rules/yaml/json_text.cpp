#include "rules/yaml/json_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text/unicode.hpp"
#include "rules/language/literals.hpp"

namespace hearsay::loading {
namespace {

void append_json_string(std::string_view text, std::string& json) {
    constexpr std::string_view hex = "0123456789abcdef";
    json += '"';
    while (!text.empty()) {
        const size_t size = character_size(text);
        const auto byte = static_cast<unsigned char>(text.front());
        // The YAML parser gives the escapes \N and \_ as one Latin-1 byte each.
        if (size == 0 || byte < 0x20) {
            json.append("\\u00").append({hex[byte >> 4U], hex[byte & 15U]});
        } else {
            json.append(byte == '"' || byte == '\\' ? "\\" : "").append(text.substr(0, size));
        }
        text.remove_prefix(std::max<size_t>(size, 1));
    }
    json += '"';
}

void append_json_scalar(const YamlNode& node, std::string& json) {
    const std::optional<bool> truth = parse_truth(node.text);
    const std::optional<double> number = parse_number(node.text);
    if (node.is_quoted || (!truth && !number)) return append_json_string(node.text, json);
    if (truth) {
        json += *truth ? "true" : "false";
    } else if (node.text.front() != '0' && std::ranges::all_of(node.text, is_digit)) {
        json += node.text;  // An id may have more digits than a double keeps.
    } else if (number) {
        std::array<char, 32> digits{};
        json.append(digits.data(), std::to_chars(digits.begin(), digits.end(), *number).ptr);
    }
}

void append_json(const YamlNode& node, std::string& json) {
    if (node.type == YamlNode::Type::scalar) return append_json_scalar(node, json);
    if (node.type == YamlNode::Type::nothing) {
        json += "null";
        return;
    }
    const bool is_list = node.type == YamlNode::Type::list;
    json += is_list ? '[' : '{';
    for (const YamlEntry& entry : node.entries) {
        if (&entry != node.entries.data()) json += ',';
        if (!is_list) {
            append_json_string(entry.key->text, json);
            json += ':';
        }
        append_json(*entry.value, json);
    }
    json += is_list ? ']' : '}';
}

}  // namespace

std::string json_text(const YamlNode& node) {
    std::string json;
    append_json(node, json);
    return json;
}

}  // namespace hearsay::loading
