// Warnings about actions and effects: a write to a stat that no subject has, and a needless walk to a target.
#include <algorithm>
#include <map>
#include <set>

#include "rules/checks/checks.hpp"
#include "rules/checks/interval.hpp"
#include "rules/checks/reachability_check.hpp"

namespace hearsay::loading {
namespace {

/// The kinds that `me`, `target` and `other` may be in a list of effects. Null means any kind.
struct Roles {
    const KindSet *me = nullptr, *target = nullptr, *other = nullptr;
    std::vector<const Expression*> conditions;  ///< All hold wherever the effects apply.
};

bool writes_stat(const Effect& effect) {
    return effect.type == Effect::Type::set || effect.type == Effect::Type::add ||
           effect.type == Effect::Type::subtract;
}

KindSet only(KindId kind) {
    KindSet kinds;
    kinds.add(kind);
    return kinds;
}

/// Finds stat writes that can change nothing. Effects are shared between kinds, so it warns only if all uses fail.
class WriteChecker {
public:
    explicit WriteChecker(const Rulebook& rules) : rules_(rules), holders_(rules.stats.size()) {
        for (const Kind& kind : rules.kinds)
            for (const auto& start : kind.stats)
                if (start) holders_[raw(kind.stats.id_of(start))].push_back(rules.kinds.id_of(kind));
        for (const Spawn& spawn : rules.spawns)
            if (spawn.name != none<SpawnNameId>) named_[spawn.name] = only(spawn.kind);
    }

    void check(const Effects& effects, const Roles& roles) {
        for (const Effect& effect : effects) {
            if (writes_stat(effect)) reachability_.note(effect.where, fault_of(effect, roles));
            if (effect.type != Effect::Type::group) continue;
            Roles inside = roles;
            if (effect.each != none<LabelId>) {
                inside.other = &rules_.labels[effect.each].kinds;
                if (roles.other != nullptr) inside.conditions.clear();  // They may refer to the outer `other`.
            }
            inside.conditions.push_back(&effect.value);
            check(effect.effects, inside);
        }
    }

    void check(ActionId action, const KindSet* me, const KindSet* target) {
        check(rules_.actions[action].effects, {me, target, nullptr, {&rules_.actions[action].condition}});
    }

    /// Null for no name.
    const KindSet* kind_of(SpawnNameId name) const {
        const auto found = named_.find(name);
        return found == named_.end() ? nullptr : &found->second;
    }

    void warn(DiagnosticSink& sink) const { reachability_.warn(sink); }

private:
    std::string fault_of(const Effect& write, const Roles& roles) const {
        const auto may_be = [&](KindId kind) { return may_stand_for(kind, write.subject, roles); };
        if (std::ranges::any_of(holders_[raw(write.stat)], may_be)) return {};
        return "this changes nothing: no kind that it can apply to has the stat " +
               in_quotes(rules_.stats[write.stat].name) + "; add it to that kind's 'stats'";
    }

    bool may_stand_for(KindId kind, Subject subject, const Roles& roles) const {
        using Who = Subject::Who;
        if (subject.who == Who::owner) return true;
        const KindSet* kinds = nullptr;
        if (subject.who == Who::me) kinds = roles.me;
        if (subject.who == Who::target) kinds = roles.target;
        if (subject.who == Who::other) kinds = roles.other;
        if (subject.who == Who::named) kinds = kind_of(subject.name);
        if (kinds != nullptr && !kinds->has(kind)) return false;
        const auto query_interval = [&](const Node& node) {
            if (node.op != Op::is || node.subject.who != subject.who || node.subject.name != subject.name)
                return Interval{};
            const Label& label = rules_.labels[node.name_as<LabelId>()];
            return label.is_criterion ? Interval{} : Interval::exactly(label.kinds.has(kind) ? 1 : 0);
        };
        return std::ranges::all_of(roles.conditions,
                                   [&](const Expression* it) { return interval_of(*it, query_interval).may_hold(); });
    }

    const Rulebook& rules_;
    std::vector<std::vector<KindId>> holders_;  ///< By stat.
    std::map<SpawnNameId, KindSet> named_;
    ReachabilityCheck reachability_;
};

/// A login may name any kind. This assumes that of `players`, or one that the world has no other use for.
KindSet likely_avatars(const RulesBuilder& builder) {
    const Rulebook& rules = builder.rules;
    KindSet spawned;
    for (const Spawn& spawn : rules.spawns) spawned.add(spawn.kind);
    KindSet avatars = rules.labels[rules.kinds[rules.players->kind].label].kinds;
    for (const Kind& kind : rules.kinds)
        if (const KindId id = rules.kinds.id_of(kind);
            kind.speed > 0 && kind.behavior == none<BehaviorId> && !spawned.has(id) && !builder.parents.contains(id))
            avatars.add(id);
    return avatars;
}

void check_writes_of(const Kind& kind, const Rulebook& rules, WriteChecker& checker, std::set<ActionId>& used) {
    const KindSet itself = only(rules.kinds.id_of(kind));
    checker.check(kind.on_death, {.me = &itself});
    for (const Timer& timer : kind.timers) checker.check(timer.effects, {.me = &itself});
    checker.check(kind.on_touch, {.me = &itself});
    checker.check(kind.on_use, {.target = &itself});
    for (const BehaviorId root : {kind.behavior, kind.secondary}) {
        const std::vector<ReachedOption> options = options_below(root, kind, rules);
        for (const ReachedOption reached : options) {
            const bool targets_me = std::ranges::any_of(options, [&](ReachedOption above) {
                return above.target == reached.target && rules.options[above.id].targets_me;
            });
            const ActionId action = rules.options[reached.id].action;
            if (action == none<ActionId>) continue;
            const KindSet* targets = nullptr;
            if (reached.has_target() && !targets_me)
                targets = rules.labels[reached.target].is_criterion ? &kind.criteria[reached.target].possible
                                                                    : &rules.labels[reached.target].kinds;
            // An option that can have no target is warned of already.
            checker.check(action, &itself, targets != nullptr && targets->empty() ? nullptr : targets);
            used.insert(action);
        }
    }
}

bool touches_only_me(const Effect& effect) {
    if (effect.type == Effect::Type::group)
        return effect.each == none<LabelId> && std::ranges::all_of(effect.effects, touches_only_me);
    if (effect.type == Effect::Type::remember || effect.type == Effect::Type::forget)
        return effect.agent.who == Subject::Who::me;
    if (effect.type == Effect::Type::emit) return true;
    return effect.type != Effect::Type::spawn && effect.type != Effect::Type::tell &&
           effect.subject.who == Subject::Who::me;
}

}  // namespace

void warn_of_futile_writes(RulesBuilder& builder) {
    const Rulebook& rules = builder.rules;
    WriteChecker checker(rules);
    std::set<ActionId> used;
    for (const Kind& kind : rules.kinds) check_writes_of(kind, rules, checker, used);
    if (rules.players) {
        const KindSet avatars = likely_avatars(builder);
        for (const ActionId action : rules.players->can) checker.check(action, &avatars, nullptr);
        used.insert(rules.players->can.begin(), rules.players->can.end());
    }
    for (const ScriptLine& line : rules.script) {
        checker.check(line.effects, {.me = checker.kind_of(line.as)});
        if (line.action == none<ActionId>) continue;
        checker.check(line.action, checker.kind_of(line.as), checker.kind_of(line.target));
        used.insert(line.action);
    }
    for (const Task& task : rules.tasks) checker.check(task.effects, {.me = &rules.labels[task.role].kinds});
    // The remaining actions are for hosts, which may order any entity to do them.
    for (const Action& action : rules.actions)
        if (const ActionId id = rules.actions.id_of(action); !used.contains(id)) checker.check(id, nullptr, nullptr);
    checker.warn(builder.sink);
}

void warn_of_needless_walks(RulesBuilder& builder) {
    const Rulebook& rules = builder.rules;
    for (const Kind& kind : rules.kinds) {
        for (const ReachedOption reached : options_below(kind.behavior, kind, rules)) {
            const Option& option = rules.options[reached.id];
            if (option.action == none<ActionId> || !reached.has_target() || option.target != none<LabelId>) continue;
            const Action& action = rules.actions[option.action];
            if (action.traits.aims || rules.labels[reached.target].name == "me") continue;
            // One that has a `range`, such as drinking at a well, is meant to be done at its target.
            if (builder.actions_with_range.contains(option.action) || action.effects.empty() || uses_target(action) ||
                !std::ranges::all_of(action.effects, touches_only_me))
                continue;
            builder.sink.warn(option.where, in_quotes(action.name) + " changes only 'me', yet the option " +
                                                in_quotes(option.name) +
                                                " first walks to the target that it inherits; give the action a "
                                                "'range', or move the option to a behavior that has no target");
        }
    }
}

}  // namespace hearsay::loading
