#include "rules/language/symbol_table.hpp"

#include "core/text/user_text.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {
namespace {

constexpr std::array<std::string_view, raw(SymbolKind::consideration) + 1> symbol_kind_names{
    "stat",
    "concept",
    "action",
    "behavior",
    "kind",
    "kind or tag",
    "criterion, kind or tag",
    "action, option, behavior or task",
    "option",
    "task",
    "spawn",
    "emitted event",
    "terrain",
    "terrain or type of link",
    "consideration"};

}  // namespace

SymbolTable::SymbolTable(const Rulebook& rules) {
    const auto add_rows = [this](SymbolKind role, const auto& table) {
        for (const auto& row : table) add(role, row.name, raw(table.id_of(row)));
    };
    add_rows(SymbolKind::stat, rules.stats);
    add_rows(SymbolKind::concept_name, rules.concepts);
    add_rows(SymbolKind::action, rules.actions);
    add_rows(SymbolKind::behavior, rules.behaviors);
    add_rows(SymbolKind::kind, rules.kinds);
    add_rows(SymbolKind::label, rules.labels);
    add_rows(SymbolKind::doing, rules.activity_tags);
    add_rows(SymbolKind::task, rules.tasks);
    add_rows(SymbolKind::spawn_name, rules.spawn_names);
    for (const Label& label : rules.labels)
        if (!label.is_criterion) add(SymbolKind::group, label.name, raw(rules.labels.id_of(label)));
    for (const Option& option : rules.options) add(SymbolKind::option, option.name, raw(option.activity_tag));
    const std::vector<TerrainType>& terrains = rules.map.terrains.rows;
    for (size_t id = 0; id < terrains.size(); ++id) {
        add(SymbolKind::terrain_or_link, terrains[id].name, id);
        if (!terrains[id].is_link) add(SymbolKind::terrain, terrains[id].name, id);
    }
}

bool SymbolTable::add(SymbolKind role, const std::string& name, size_t index) {
    return names_[raw(role)].emplace(name, static_cast<uint32_t>(index)).second;
}

std::optional<uint32_t> SymbolTable::row_of(SymbolKind role, std::string_view name) const {
    const auto& names = names_[raw(role)];
    const auto found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> SymbolTable::names_of(SymbolKind role) const {
    std::vector<std::string> all;
    for (const auto& [name, index] : names_[raw(role)]) all.push_back(name);
    return all;
}

std::string SymbolTable::unknown(SymbolKind role, std::string_view name) const {
    std::string hint = suggestion(name, names_of(role));
    if (role == SymbolKind::stat && hint.empty()) hint = "; every stat is declared under the top-level 'stats'";
    if ((role == SymbolKind::terrain || role == SymbolKind::terrain_or_link) && hint.empty())
        hint = "; name it in the map's 'terrain', with [] if this map has none of it";
    if (role == SymbolKind::group && find(SymbolKind::label, name)) hint = "; a criterion cannot be used here";
    if (role == SymbolKind::kind && find(SymbolKind::group, name)) hint = "; a tag cannot be used here";
    if (role == SymbolKind::action && find(SymbolKind::behavior, name)) hint = "; a behavior cannot be used here";
    return "no " + std::string(symbol_kind_names[raw(role)]) + " is named " + in_quotes(name) + hint;
}

}  // namespace hearsay::loading
