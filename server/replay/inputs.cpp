#include "replay/inputs.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "rules/former_names.hpp"

namespace hearsay::replay {
namespace {

/// In an effect, only stat names follow a dot.
template <class Id, class Row>
void update_names_in(std::string& effect, const Table<Id, Row>& table) {
    constexpr bool are_stats = std::is_same_v<Id, StatId>;
    const auto is_in_name = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || (letter == '-' && !are_stats);
    };
    std::string updated;
    for (auto at = effect.begin(); at != effect.end();) {
        const auto end = std::max(std::find_if_not(at, effect.end(), is_in_name), at + 1);
        std::string word(at, end);
        if (updated.ends_with('.') == are_stats) update_name(word, table);
        updated += word;
        at = end;
    }
    effect = std::move(updated);
}

}  // namespace

std::string name_of(const Command& command) {
    constexpr std::array names = {"join",         "leave",      "step",          "order",        "spawn",
                                  "remove",       "set_stats",  "apply_effects", "plant_memory", "erase_memory",
                                  "move_puppets", "puppet_act", "answer_intent", "forget"};
    static_assert(names.size() == std::variant_size_v<Command>, "each command has a name, in the variant's order");
    return names[command.index()];
}

std::vector<EntityId*> entities_in(Command& command) {
    std::vector<EntityId*> ids;
    std::visit(
        [&](auto& one) {
            if constexpr (requires { one.entity; }) ids.push_back(&one.entity);
            if constexpr (requires { one.agent; }) ids.push_back(&one.agent);
            if constexpr (requires { one.me; }) ids.push_back(&one.me);
            if constexpr (requires { one.actor; }) ids.push_back(&one.actor);
            if constexpr (requires { one.target; }) ids.push_back(&one.target);
        },
        command);
    std::erase_if(ids, [](const EntityId* id) { return *id == invalid_entity; });
    return ids;
}

void update_names(Command& command, const Rulebook& rules) {
    std::visit(
        [&](auto& one) {
            if constexpr (requires { one.kind; }) update_name(one.kind, rules.kinds);
            if constexpr (requires { one.concept_name; }) update_name(one.concept_name, rules.concepts);
            if constexpr (requires { one.stats; })
                for (command::NamedValue& stat : one.stats) update_name(stat.name, rules.stats);
        },
        command);
    if (auto* const typed = std::get_if<command::ApplyEffects>(&command)) {
        for (std::string& effect : typed->effects) {
            update_names_in(effect, rules.stats);
            update_names_in(effect, rules.concepts);
            update_names_in(effect, rules.kinds);
        }
    }
}

}  // namespace hearsay::replay
