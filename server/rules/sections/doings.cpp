#include <algorithm>
#include <array>

#include "rules/sections/sections.hpp"
#include "rules/yaml/json_text.hpp"

namespace hearsay::loading {
namespace {

constexpr std::array<std::string_view, builtin::count> builtin_names{
    "idle", "sleep", "wander", "move", "flee", "tell", "take", "drop", "use", "work", "steer", "seen", "death"};

DoingId doing_for(const std::string& name, const Value& cause, Draft& draft) {
    if (const auto known = draft.names.find(Role::doing, name)) return DoingId{*known};
    const DoingId doing = draft.add_row(draft.rules.doings, Named{name}, cause);
    draft.names.add(Role::doing, name, raw(doing));
    return doing;
}

void declare_action(const std::string& name, const Value& cause, Draft& draft) {
    const Action action{.name = name, .doing = doing_for(name, cause, draft), .where = cause.where()};
    draft.names.add(Role::action, name, raw(draft.add_row(draft.rules.actions, action, cause)));
}

/// Actions and behaviors share the names that `do` takes.
bool is_free_for_do(const Definition& entry, const Draft& draft) {
    const std::optional<uint16_t> action = draft.names.find(Role::action, entry.name());
    if (!action) return true;
    entry.key.error(in_quotes(entry.name()) +
                    (*action < builtin::count ? " is a built-in action" : " is already an action") +
                    "; choose another name");
    return false;
}

void declare_behavior(const Definition& entry, std::vector<Value>& option_bodies, Draft& draft) {
    const Behavior behavior{
        .name = entry.name(), .doing = doing_for(entry.name(), entry.key, draft), .where = entry.key.where()};
    const BehaviorId id = draft.add_row(draft.rules.behaviors, behavior, entry.key);
    for (const Definition& written : entry.value.definitions()) {
        if (!check_name(written.key)) continue;
        const Option option{.name = written.name(),
                            .doing = doing_for(written.name(), written.key, draft),
                            .owner = id,
                            .where = written.key.where()};
        draft.rules.behaviors[id].options.push_back(draft.add_row(draft.rules.options, option, written.key));
        option_bodies.push_back(written.value);
    }
}

}  // namespace

Bodies declare_doings(const WorldFiles& world, Draft& draft) {
    Bodies bodies;
    for (const std::string_view name : builtin_names)
        declare_action(std::string(name), Value(nullptr, "", draft.findings), draft);
    for (const Definition& entry : world.definitions("actions")) {
        if (!is_free_for_do(entry, draft)) continue;
        declare_action(entry.name(), entry.key, draft);
        bodies.actions.push_back(entry.value);
    }
    for (const Definition& entry : world.definitions("behaviors")) {
        is_free_for_do(entry, draft);
        declare_behavior(entry, bodies.options, draft);
    }
    for (const Definition& entry : world.definitions("tasks")) {
        const Task task{
            .name = entry.name(), .doing = doing_for(entry.name(), entry.key, draft), .where = entry.key.where()};
        draft.add_row(draft.rules.tasks, task, entry.key);
        bodies.tasks.push_back(entry.value);
    }
    return bodies;
}

void declare_every(std::span<const KindSource> kinds, Draft& draft) {
    for (const KindSource& kind : kinds) {
        const Value every = kind.own.peek("every");
        if (!every) continue;
        if (draft.names.find(Role::action, "every")) {
            every.error("'every' is witnessed as an action of that name, which this world has; rename the action");
        } else {
            declare_action("every", every, draft);
            draft.rules.every = draft.rules.actions.id_of(draft.rules.actions.rows.back());
        }
        return;
    }
}

std::string read_client(const Value& body) { return body.definitions().empty() ? "" : json_text(body.node()); }

void read_actions(std::span<const Value> bodies, Draft& draft) {
    for (size_t index = 0; index < bodies.size(); ++index) {
        const Fields fields = bodies[index].fields(keys_of("action"));
        Action& action = draft.rules.actions.rows[builtin::count + index];
        action.range_m = fields["range"].number(metres, action.range_m);
        if (fields["range"]) draft.actions_with_range.insert(draft.rules.actions.id_of(action));
        action.duration = draft.ticks(fields["duration"], Times::finite, 0);
        action.cooldown = draft.ticks(fields["cooldown"], Times::or_forever, 0);
        action.noise_m = fields["noise"].number(metres, 0);
        action.condition = draft.expression(fields["if"], scopes::thought);
        action.effects = draft.effects(fields["effects"], scopes::effects);
        action.client = read_client(fields["client"]);
        action.external = fields["external"].flag(false);
        if (action.external) {
            action.timeout = std::max(draft.ticks(fields["timeout"], Times::finite, draft.rules.ticks(2)), 1);
            fields.forbid({"effects"}, "cannot go with 'external: true', which leaves the effects to a host");
        } else {
            fields.forbid({"timeout"}, "of an action goes only with 'external: true'; an option has one of its own");
        }
    }
}

}  // namespace hearsay::loading
