#include "replay/inputs.hpp"

#include <array>

namespace hearsay::replay {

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
    std::erase_if(ids, [](const EntityId* id) { return *id == nobody; });
    return ids;
}

}  // namespace hearsay::replay
