#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/precision.hpp"
#include "core/math/random.hpp"
#include "core/math/vec2.hpp"
#include "rules/yaml/tree.hpp"

namespace hearsay::loading {

/// Both ends are included.
struct Range {
    double low = 0, high = 0;
};

/// "from 0 to 360"
std::string range_text(Range range);

constexpr Range any_amount{-largest_exact_whole, largest_exact_whole};
constexpr Range coordinate{-1e7, 1e7};
constexpr Range metres{0, 1e6};
constexpr Range thinks_per_second{0.001, 1000};

/// The keys that one sort of mapping may have.
struct KeySet {
    std::string_view name;  ///< As in the JSON Schema's definitions.
    std::vector<std::string> keys;
};

class Fields;
struct Definition;

/// A typed reader for the YAML value under a key, which may be absent. Reading it as the wrong type reports an error
/// and returns the fallback, so that loading continues and finds the other errors too.
class Value {
public:
    Value(const YamlNode* node, std::string_view key, DiagnosticSink& sink, RandomKey path = RandomKey(0))
        : node_(node), key_(key), sink_(&sink), path_(path) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is(YamlNode::Type type) const { return node_ != nullptr && node_->type == type; }
    bool is_word(std::string_view word) const { return is(YamlNode::Type::scalar) && node_->text == word; }
    const YamlNode& node() const { return *node_; }
    Location where() const { return node_ != nullptr ? node_->where() : Location{}; }

    /// A hash of the keys that lead here. Edits elsewhere do not change it.
    uint64_t path_hash() const { return path_.bits(); }

    /// The same key path, with another node.
    Value holding(const YamlNode* node) const { return {node, key_, *sink_, path_}; }

    /// These two do nothing for a value that was left out.
    void error(std::string message) const;
    void must_be(std::string_view expected) const;

    std::optional<std::string_view> text(std::string_view expected) const;
    std::optional<double> number(Range range) const;
    float number(Range range, float fallback) const;
    std::optional<int64_t> integer(Range range) const;
    int integer(Range range, int fallback) const;
    bool flag(bool fallback) const;
    std::optional<size_t> choice(const std::vector<std::string>& words) const;

    /// A list of exactly `count` numbers. Empty otherwise.
    std::vector<float> numbers(size_t count, Range range, std::string_view expected) const;
    std::optional<Vec2> point() const;
    /// `[x, y]`, or `[x, y, z]`, which also sets `z`.
    std::optional<Vec2> point(std::optional<float>& z) const;

    /// A key with nothing after it counts as an empty list or mapping.
    std::vector<Value> list() const;
    std::vector<Definition> definitions() const;
    Fields fields(const KeySet& known) const;

    /// A child lookup with no validation.
    Value peek(std::string_view key) const;

private:
    Value child(const YamlNode* node, std::string_view key) const;
    std::span<const YamlEntry> entries(YamlNode::Type type, std::string_view expected) const;

    const YamlNode* node_;
    std::string_view key_;
    DiagnosticSink* sink_;
    RandomKey path_;
};

/// An entry in a mapping whose keys the designer chooses.
struct Definition {
    Value key, value;

    const std::string& name() const { return key.node().text; }
};

/// A mapping whose keys have been checked.
class Fields {
public:
    Fields(Value mapping, bool is_sound) : mapping_(mapping), is_sound_(is_sound) {}

    Value operator[](std::string_view key) const { return mapping_.peek(key); }
    /// `advice` ends the error for a key that is missing.
    Value required(std::string_view key, std::string_view advice = {}) const;

    /// Reports the second of these that is present, and also none being present if one is `needed`.
    void at_most_one(std::initializer_list<std::string_view> keys, bool needed = false) const;

    /// Reports each of these that is present, as "'key' `why`".
    void forbid(std::initializer_list<std::string_view> keys, std::string_view why) const;

private:
    Value mapping_;
    bool is_sound_;  ///< If not, a missing key is probably the misspelt one, and is not reported.
};

}  // namespace hearsay::loading
