#include "rules/language/vocabulary.hpp"

#include "core/text/user_text.hpp"
#include "rules/yaml/findings.hpp"

namespace hearsay::loading {
namespace {

constexpr std::array<std::string_view, raw(Role::consideration) + 1> role_words{"stat",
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
                                                                                "consideration"};

}  // namespace

Vocabulary::Vocabulary(const Rulebook& rules) {
    const auto add_rows = [this](Role role, const auto& table) {
        for (const auto& row : table) add(role, row.name, raw(table.id_of(row)));
    };
    add_rows(Role::stat, rules.stats);
    add_rows(Role::concept_name, rules.concepts);
    add_rows(Role::action, rules.actions);
    add_rows(Role::behavior, rules.behaviors);
    add_rows(Role::kind, rules.kinds);
    add_rows(Role::label, rules.labels);
    add_rows(Role::doing, rules.doings);
    add_rows(Role::task, rules.tasks);
    add_rows(Role::spawn_name, rules.spawn_names);
    for (const Label& label : rules.labels)
        if (!label.is_criterion) add(Role::group, label.name, raw(rules.labels.id_of(label)));
    for (const Option& option : rules.options) add(Role::option, option.name, raw(option.doing));
}

bool Vocabulary::add(Role role, const std::string& name, size_t index) {
    return names_[raw(role)].emplace(name, static_cast<uint16_t>(index)).second;
}

std::optional<uint16_t> Vocabulary::find(Role role, std::string_view name) const {
    const auto& names = names_[raw(role)];
    const auto found = names.find(name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Vocabulary::spellings(Role role) const {
    std::vector<std::string> all;
    for (const auto& [name, index] : names_[raw(role)]) all.push_back(name);
    return all;
}

std::string Vocabulary::unknown(Role role, std::string_view name) const {
    std::string hint = suggestion(name, spellings(role));
    if (role == Role::stat && hint.empty()) hint = "; every stat is declared under the top-level 'stats'";
    if (role == Role::group && find(Role::label, name)) hint = "; a criterion cannot be used here";
    if (role == Role::kind && find(Role::group, name)) hint = "; a tag cannot be used here";
    if (role == Role::action && find(Role::behavior, name)) hint = "; a behavior cannot be used here";
    return "no " + std::string(role_words[raw(role)]) + " is named " + in_quotes(name) + hint;
}

}  // namespace hearsay::loading
