// Declares behaviors, with the options that they inherit and the steps of sequences.
#include "rules/checks/hierarchy.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// An option, which is a mapping, may be named `extends` too.
bool names_parent(const Definition& entry) {
    return entry.name() == "extends" && entry.value.is(YamlNode::Type::scalar);
}

/// Gives each behavior its parent's options. Throws InputError when behaviors extend each other.
void inherit_options(std::vector<Definition>& behaviors, RulesBuilder& builder) {
    Hierarchy ancestry = Hierarchy::of_extends("behaviors", builder.limits.nesting_depth);
    for (const Definition& behavior : behaviors) {
        Hierarchy::Part& part = ancestry.parts.emplace_back(Hierarchy::Part{.name = behavior.name()});
        const Value extends = behavior.value.peek("extends");
        if (!extends.is(YamlNode::Type::scalar)) continue;
        const auto parent = builder.id<BehaviorId>(SymbolKind::behavior, extends);
        if (parent == none<BehaviorId>) continue;
        if (behaviors[raw(parent)].value.is(YamlNode::Type::list)) {
            extends.error(in_quotes(extends.node().text) + " is a sequence, whose steps have no names to merge by");
        } else {
            part.uses.push_back({raw(parent), extends.where()});
        }
    }
    const std::optional<std::vector<size_t>> order = check_hierarchy(ancestry, builder.sink);
    if (!order) return builder.sink.stop_on_errors();
    for (const size_t index : *order) {
        Value& own = behaviors[index].value;
        for (const Hierarchy::Use& parent : ancestry.parts[index].uses)
            own = own.holding(builder.documents.merge(&behaviors[parent.part].value.node(), &own.node()));
    }
}

void declare_behavior(const Definition& entry, std::vector<Value>& option_bodies, RulesBuilder& builder) {
    const Behavior behavior{.name = entry.name(),
                            .activity_tag = activity_tag_for(entry.name(), entry.key, builder),
                            .is_sequence = entry.value.is(YamlNode::Type::list),
                            .where = entry.key.where()};
    const BehaviorId id = builder.add_row(builder.rules.behaviors, behavior, entry.key);
    std::vector<OptionId>& options = builder.rules.behaviors[id].options;
    const auto declare = [&](const std::string& name, ActivityTagId tag, const Value& place, const Value& body) {
        const Option option{
            .name = name, .activity_tag = tag, .owner = id, .is_step = behavior.is_sequence, .where = place.where()};
        options.push_back(builder.add_row(builder.rules.options, option, place));
        option_bodies.push_back(body);
    };
    if (behavior.is_sequence) {
        builder.rules.uses.sequences = true;
        for (const Value& step : entry.value.list())
            declare("step_" + std::to_string(options.size() + 1), behavior.activity_tag, step, step);
        return;
    }
    for (const Definition& written : entry.value.definitions())
        if (!names_parent(written) && check_name(written.key))
            declare(written.name(), activity_tag_for(written.name(), written.key, builder), written.key, written.value);
}

}  // namespace

std::vector<Value> declare_behaviors(std::vector<Definition> behaviors, RulesBuilder& builder) {
    inherit_options(behaviors, builder);
    std::vector<Value> option_bodies;
    for (const Definition& entry : behaviors) declare_behavior(entry, option_bodies, builder);
    return option_bodies;
}

}  // namespace hearsay::loading
