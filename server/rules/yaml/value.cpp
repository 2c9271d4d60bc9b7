#include "rules/yaml/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/text/user_text.hpp"
#include "rules/language/literals.hpp"

namespace hearsay::loading {
namespace {

template <class Words>
std::string alternatives(const Words& words) {
    std::string text;
    size_t left = words.size();
    for (const auto& word : words) {
        text += in_quotes(word);
        if (--left > 0) text += left == 1 ? " or " : ", ";
    }
    return text;
}

std::string key_hint(const std::string& key, const KeySet& known) {
    if (key.find("\xC2\xA0") != std::string::npos) return "; replace the no-break space with an ordinary one";
    if (key.find(':') != std::string::npos) return "; put a space after the colon";
    const std::string nearest = suggestion(key, known.keys);
    return nearest.empty() ? "; the keys here are " + alternatives(known.keys) : nearest;
}

}  // namespace

std::string range_text(Range range) {
    const auto written = [](double number) {
        std::array<char, 32> digits{};
        const auto format = std::abs(number) < 1e10 || std::abs(number) == largest_exact_whole
                                ? std::chars_format::fixed
                                : std::chars_format::scientific;
        return std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), number, format).ptr);
    };
    return "from " + written(range.low) + " to " + written(range.high);
}

void Value::error(std::string message) const {
    if (node_ != nullptr) sink_->error(where(), std::move(message));
}

void Value::must_be(std::string_view expected) const {
    std::string found = "but it is empty";
    if (is(YamlNode::Type::scalar)) found = "not " + in_quotes(node_->text);
    if (is(YamlNode::Type::list)) found = "not a list of " + std::to_string(node_->entries.size());
    if (is(YamlNode::Type::mapping)) found = "not a mapping";
    error((key_.empty() ? "this" : in_quotes(key_)) + " must be " + std::string(expected) + ", " + found);
}

std::optional<std::string_view> Value::text(std::string_view expected) const {
    if (is(YamlNode::Type::scalar) && !node_->text.empty()) return node_->text;
    must_be(expected);
    return std::nullopt;
}

std::optional<double> Value::number(Range range) const {
    if (node_ == nullptr) return std::nullopt;
    const std::optional<double> read = parse_number(node_->text);
    if (read && *read >= range.low && *read <= range.high) return read;
    must_be(read ? "a number " + range_text(range) : "a number");
    return std::nullopt;
}

float Value::number(Range range, float fallback) const { return static_cast<float>(number(range).value_or(fallback)); }

std::optional<int64_t> Value::integer(Range range) const {
    if (node_ == nullptr) return std::nullopt;
    const std::optional<double> read = parse_number(node_->text);
    if (read && *read == std::floor(*read) && *read >= range.low && *read <= range.high)
        return static_cast<int64_t>(*read);
    must_be("a whole number " + range_text(range));
    return std::nullopt;
}

int Value::integer(Range range, int fallback) const { return static_cast<int>(integer(range).value_or(fallback)); }

bool Value::flag(bool fallback) const {
    if (node_ == nullptr) return fallback;
    const std::optional<bool> read = parse_truth(node_->text);
    if (!read) must_be("true or false");
    return read.value_or(fallback);
}

std::optional<size_t> Value::choice(const std::vector<std::string>& words) const {
    if (node_ == nullptr) return std::nullopt;
    const auto found = std::ranges::find(words, node_->text);
    if (found != words.end()) return static_cast<size_t>(found - words.begin());
    if (const std::string nearest = suggestion(node_->text, words); !nearest.empty()) {
        error(in_quotes(key_) + " cannot be " + in_quotes(node_->text) + nearest);
    } else {
        must_be(alternatives(words));
    }
    return std::nullopt;
}

std::vector<float> Value::numbers(size_t count, Range range, std::string_view expected) const {
    if (!is(YamlNode::Type::list) || node_->entries.size() != count) {
        must_be(expected);
        return {};
    }
    std::vector<float> read;
    for (const Value& item : list())
        if (const auto one = item.number(range)) read.push_back(static_cast<float>(*one));
    if (read.size() != count) read.clear();
    return read;
}

std::optional<Vec2> Value::point() const {
    const std::vector<float> read = numbers(2, coordinate, "[x, y]");
    return read.empty() ? std::nullopt : std::optional(Vec2{read[0], read[1]});
}

std::optional<Vec2> Value::point(std::optional<float>& z) const {
    const bool has_z = is(YamlNode::Type::list) && node_->entries.size() == 3;
    const std::vector<float> read = numbers(has_z ? 3 : 2, coordinate, "[x, y] or [x, y, z]");
    if (read.empty()) return std::nullopt;
    if (has_z) z = read[2];
    return Vec2{read[0], read[1]};
}

std::span<const YamlEntry> Value::entries(YamlNode::Type type, std::string_view expected) const {
    if (is(type)) return node_->entries;
    if (!is(YamlNode::Type::nothing)) must_be(expected);
    return {};
}

std::vector<Value> Value::list() const {
    std::vector<Value> items;
    for (const YamlEntry& entry : entries(YamlNode::Type::list, "a list, such as [a, b]"))
        items.emplace_back(entry.value, "", *sink_, path_.with(items.size()));
    return items;
}

std::vector<Definition> Value::definitions() const {
    std::vector<Definition> found;
    for (const YamlEntry& entry : entries(YamlNode::Type::mapping, "a mapping, such as {key: value}"))
        found.push_back({child(entry.key, ""), child(entry.value, entry.key->text)});
    return found;
}

Fields Value::fields(const KeySet& known) const {
    bool is_sound = is(YamlNode::Type::mapping) || is(YamlNode::Type::nothing);
    for (const Definition& entry : definitions()) {
        if (std::ranges::find(known.keys, entry.name()) != known.keys.end()) continue;
        entry.key.error("unknown key " + in_quotes(entry.name()) + key_hint(entry.name(), known));
        is_sound = false;
    }
    return {*this, is_sound};
}

Value Value::peek(std::string_view key) const { return child(node_ != nullptr ? node_->find(key) : nullptr, key); }

Value Value::child(const YamlNode* node, std::string_view key) const {
    RandomKey path = path_;
    for (const char letter : key) path = path.with(static_cast<uint8_t>(letter));
    return {node, key, *sink_, path.with(0)};
}

Value Fields::required(std::string_view key, std::string_view advice) const {
    const Value value = (*this)[key];
    if (!value && is_sound_) mapping_.error("the key " + in_quotes(key) + " is missing here" + std::string(advice));
    return value;
}

void Fields::at_most_one(std::initializer_list<std::string_view> keys, bool needed) const {
    std::string_view first;
    for (const std::string_view key : keys) {
        const Value value = (*this)[key];
        if (!value) continue;
        if (!first.empty()) value.error("give " + in_quotes(first) + " or " + in_quotes(key) + ", not both");
        first = key;
    }
    if (needed && first.empty() && is_sound_) mapping_.error("the key " + alternatives(keys) + " is missing here");
}

void Fields::forbid(std::initializer_list<std::string_view> keys, std::string_view why) const {
    for (const std::string_view key : keys) (*this)[key].error(in_quotes(key) + " " + std::string(why));
}

}  // namespace hearsay::loading
