#include <gmock/gmock.h>

#include <map>

#include "rules/sample_worlds.hpp"
#include "rules/sections/keys.hpp"

namespace hearsay::loading {
namespace {

/// JSON is YAML, so the loader's own reader serves.
const YamlNode& schema_definitions() {
    static YamlDocuments documents;
    static const YamlNode* const schema = [] {
        DiagnosticSink sink;
        return documents.parse("schema", Files().text("schema/world.schema.json"), {}, sink);
    }();
    return *schema->find("definitions");
}

/// What the loader says of a world in which `key` of that sort of mapping has `value`.
std::string verdict(std::string_view section, const std::string& key, const std::string& value) {
    static const std::map<std::string_view, std::string> around{
        {"world", "@"},
        {"detail", "detail: {@}"},
        {"map", "map: {@}"},
        {"solid", "map: {file: a, solid: {@}}"},
        {"part", "map: {parts: [{@}]}"},
        {"walker", "map: {file: a.obj, walker: {@}}"},
        {"stat", "stats: {a: {@}}"},
        {"concept", "concepts: {a: {@}}"},
        {"action", "actions: {a: {@}}"},
        {"effect_group", "actions: {a: {effects: [{@}]}}\nkinds: {k: }"},
        {"outcome", "actions: {a: {effects: [{one_of: [{@}]}]}}"},
        {"included_table", "include: [{@}]"},
        {"avoided", "kinds: {a: {sight: , avoids: {a: {@}}}}"},
        {"disguise", "kinds: {a: {appears_as: [{@}]}}"},
        {"every", "kinds: {a: {every: {@}}}"},
        {"consideration", "considerations: {a: {@}}"},
        {"curve", "considerations: {a: {curve: {@}}}"},
        {"option", "behaviors: {a: {a: {@}}}"},
        {"position_query", "behaviors: {a: {a: {do: move, to: {@}}}}"},
        {"link", "map: {file: a.obj, links: [{@}]}"},
        {"kind", "kinds: {a: {@}}"},
        {"sight", "kinds: {a: {sight: {@}}}"},
        {"memory", "kinds: {a: {memory: {@}}}"},
        {"far_think", "kinds: {a: {far_think: {@}}}"},
        {"criterion", "kinds: {a: {criteria: {c: {@}}}}"},
        {"synthesis_rule", "kinds: {a: {synthesis: {seen: [{@}]}}}"},
        {"spot", "kinds: {a: {spots: [{@}]}}"},
        {"rays", "kinds: {a: {rays: {@}}}"},
        {"steering", "kinds: {a: {rays: , steering: {@}}}"},
        {"task", "tasks: {a: {@}}"},
        {"step", "tasks: {a: {steps: [{@}]}}"},
        {"spawn", "spawn: [{@}]"},
        {"players", "players: {@}"},
        {"portal", "portals: [{@}]"},
        {"script_line", "script: [{@}]"},
        {"expectation", "expect: [{@}]"},
    };
    std::string text = around.at(section);
    // The value has line 2 to itself, which tells its errors from those about the keys left out.
    std::string beside;
    if (section == "script_line" && (key == "target" || key == "to")) beside = "do: move, ";
    if (section == "part" && (key == "size" || key == "height")) beside = "heightmap: a, ";
    if (section == "action" && key == "timeout") beside = "external: true, ";
    if (section == "effect_group" && key == "within") beside = "each: k, ";
    if (section == "effect_group" && (key == "around" || key == "angle")) beside = "each: k, within: 1, ";
    text.replace(text.find('@'), 1, beside + key + ":\n  " + value + "\n");
    const std::string errors = errors_of({{"w.yaml", text}});
    const size_t own = errors.find("w.yaml:2:");
    return own == std::string::npos ? "" : errors.substr(own);
}

template <class Check>
void for_each_property(Check check) {
    for (const KeySet& set : key_sets())
        for (const YamlEntry& property : schema_definitions().find(set.name)->find("properties")->entries)
            check(set.name, property.key->text, *property.value);
}

TEST(Schema, HasExactlyTheLoadersKeys) {
    std::map<std::string, std::vector<std::string>> in_schema;
    for (const YamlEntry& definition : schema_definitions().entries)
        if (const YamlNode* properties = definition.value->find("properties"))
            for (const YamlEntry& property : properties->entries)
                in_schema[definition.key->text].push_back(property.key->text);
    EXPECT_EQ(in_schema.size(), key_sets().size());
    for (const KeySet& set : key_sets()) EXPECT_EQ(in_schema[std::string(set.name)], set.keys) << set.name;
}

TEST(Schema, EveryKeyIsDescribedAndReallyRead) {
    for_each_property([](std::string_view section, const std::string& key, const YamlNode& property) {
        EXPECT_TRUE(property.find("description")) << section << "." << key;
        EXPECT_NE(verdict(section, key, "[[[]]]"), "") << section << "." << key;
    });
}

TEST(Schema, RangesAreTheLoadersAndChoicesAndDefaultsLoad) {
    for_each_property([](std::string_view section, const std::string& key, const YamlNode& property) {
        SCOPED_TRACE(std::string(section) + "." + key);
        for (const auto& [end, outward] : {std::pair{"minimum", -1}, {"maximum", 1}}) {
            const YamlNode* bound = property.find(end);
            if (bound == nullptr) continue;
            const YamlNode* type = property.find("type");
            const bool is_whole = (type->entries.empty() ? type : type->entries[0].value)->text == "integer";
            const double step = is_whole ? 1 : 1e-4 + std::abs(std::stod(bound->text)) / 1e4;
            EXPECT_EQ(verdict(section, key, bound->text), "");
            EXPECT_NE(verdict(section, key, std::to_string(std::stod(bound->text) + outward * step)), "");
        }
        if (const YamlNode* words = property.find("enum")) {
            for (const YamlEntry& word : words->entries) EXPECT_EQ(verdict(section, key, word.value->text), "");
        }
        if (const YamlNode* usual = property.find("default"); usual != nullptr && !usual->text.empty()) {
            EXPECT_EQ(verdict(section, key, usual->text), "");
        }
    });
}

}  // namespace
}  // namespace hearsay::loading
