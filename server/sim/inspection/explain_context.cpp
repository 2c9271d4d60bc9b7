#include "sim/inspection/explain_context.hpp"

#include "actions/pushes.hpp"
#include "actions/world_eval_context.hpp"
#include "model/format.hpp"
#include "sim/inspection/annotation.hpp"
#include "sim/phases/dynamic_stats.hpp"
#include "world/avoided_ground.hpp"
#include "world/detail.hpp"

namespace hearsay {
namespace {

class ExplainContext {
public:
    ExplainContext(const Simulation& simulation, Slot slot)
        : simulation_(simulation),
          world_(simulation.state().world),
          rules_(simulation.rules()),
          kind_(world_.kind_at(slot)),
          slot_(slot),
          id_(world_.scene.bodies[slot].id),
          world_context_(world_, simulation.state(), bindings_for(world_, slot)) {}

    std::vector<std::string> describe() {
        note_detail();
        note_relations();
        note_numbers();
        note_action();
        note_mind();
        note_stealth();
        note_pursuit();
        note_path_costs();
        note_waiting();
        note_failure();
        return std::move(notes_);
    }

private:
    std::string who(EntityId id) const {
        why::Who named{id};
        annotate(simulation_, named);
        return format_who(named);
    }

    std::string source_of(const Expression& rule) {
        const std::string values = format_values(rule, world_context_);
        return ", from `" + rule.text + "`" + (values.empty() ? "" : " (" + values + ")");
    }

    std::string worked_out(const Expression& rule) {
        return format_number(evaluate(rule, world_context_)) + source_of(rule);
    }

    std::string speed() {
        const float written = evaluate_float(kind_.speed_rule, world_context_);
        const float counted = speed_of_next_step(simulation_.state(), slot_);
        return format_number(counted) + source_of(kind_.speed_rule) +
               (counted == written ? "" : ", in place of " + format_number(written));
    }

    void note_detail() {
        if (!rules_.detail) return;
        const Tick near_for = world_.scene.far_states[slot_].near_until - world_.now();
        if (stays_far(world_, slot_)) {
            notes_.push_back("detail: far, so it thinks at most " + format_number(rules_.detail->far_rate) +
                             " times a second, and when its action ends");
        } else if (kind_.is_always_near) {
            notes_.emplace_back("detail: near, as its kind always is");
        } else if (near_for > 2) {
            notes_.push_back("detail: near, for " + format_seconds(rules_.seconds(near_for)) + " more at least");
        } else {
            notes_.emplace_back("detail: near");
        }
    }

    void note_relations() {
        const Relations& relations = world_.relations;
        if (const EntityId owner = relations.owner_of(id_); owner != invalid_entity)
            notes_.push_back("owner: " + who(owner));
        if (const EntityId bearer = relations.bearer_of(id_); bearer != invalid_entity)
            notes_.push_back("attached to: " + who(bearer));
        constexpr int max_shown = 8;
        auto tie = relations.attachments.lower_bound({id_, invalid_entity});
        for (int shown = 0; shown < max_shown && tie != relations.attachments.end() && tie->first == id_;
             ++shown, ++tie) {
            const EntityId owner = relations.owner_of(tie->second);
            notes_.push_back("bears: " + who(tie->second) +
                             (owner == invalid_entity ? "" : ", owned by " + who(owner)));
        }
    }

    void note_numbers() {
        if (!kind_.speed_rule.empty()) notes_.push_back("speed: " + speed());
        if (const float pace = world_.activities[slot_].intent.pace; pace != 1)
            notes_.push_back("pace: " + format_number(pace));
        for (const StatRule& drift : kind_.drift_rules)
            notes_.push_back("drift of " + rules_.stats[drift.stat].name + ": " + worked_out(drift.value));
        for (const Stat& stat : rules_.stats) {
            if (!kind_.stats[rules_.stats.id_of(stat)]) continue;
            if (!stat.min_rule.empty()) notes_.push_back("min of " + stat.name + ": " + worked_out(stat.min_rule));
            if (!stat.max_rule.empty()) notes_.push_back("max of " + stat.name + ": " + worked_out(stat.max_rule));
        }
    }

    void note_action() {
        if (is_pushed(world_, id_))
            notes_.push_back("pushed: " + format_number(length(world_.ballistics.pushes.at(id_).left)) + " m to go");
        const Activity& activity = world_.activities[slot_];
        if (activity.stage == Activity::Stage::over) return;
        const Action& action = rules_.actions[activity.intent.action];
        if (action.traits.aims)
            notes_.push_back("aim: " + format_position(activity.intent.look_at, &simulation_.terrain()));
        const auto note = [&](const std::string& key, const Expression& rule, const std::string& value) {
            if (!rule.empty())
                notes_.push_back(key + " of " + action.name + ": " + value + ", from `" + rule.text +
                                 "` as it started");
        };
        const ActionNumbers numbers = world_.numbers_at(slot_, activity.intent.action);
        note("range", action.range_rule, format_number(numbers.range_m));
        note("duration", action.duration_rule, format_seconds(rules_.seconds(numbers.duration)));
        note("cooldown", action.cooldown_rule, format_seconds(rules_.seconds(numbers.cooldown)));
        note("noise", action.noise_rule, format_number(numbers.noise_m));
    }

    void note_mind() {
        const Mind* mind = simulation_.state().mind_at(slot_);
        if (mind == nullptr) return;
        if (const std::span<const Position> route = simulation_.state().route_of(id_); !route.empty()) {
            const size_t point = mind->route_point % route.size();
            notes_.push_back("route: next is point " + std::to_string(point + 1) + " of " +
                             std::to_string(route.size()) + ", at " +
                             format_position(route[point], &simulation_.terrain()));
        }
        if (const Expression* rule = mind->sight_range_rule(kind_, rules_))
            notes_.push_back("range of sight: " + worked_out(*rule));
        if (mind->sight_params.shares == nullptr) return;
        std::string shares;
        for (const AttentionQuota& share : *mind->sight_params.shares)
            shares += (shares.empty() ? "" : ", ") + std::to_string(share.attention) + " for " + share.name;
        notes_.push_back("attention: " + shares + ", and none for the rest");
    }

    void note_stealth() {
        if (const EntityRef alias = world_.scene.disguises[slot_].alias; alias.id != invalid_entity)
            notes_.push_back("appears as: " + format_entity(simulation_, alias));
        if (!kind_.hidden_when.empty()) notes_.push_back("hidden when: `" + kind_.hidden_when.text + "`");
        const Mind* mind = simulation_.state().mind_at(slot_);
        if (mind == nullptr) return;
        constexpr size_t max_shown = 8;
        const std::span links(mind->aliases->links);
        for (const auto& [alias, wearer] : links.last(std::min(links.size(), max_shown)))
            notes_.push_back("saw through a disguise: entity " + std::to_string(raw(alias)) + " is " +
                             format_entity(simulation_, wearer));
        size_t shown = 0;
        for (const auto& [id, level] : mind->awareness->entries)
            if (level < 1 && shown++ < max_shown)
                notes_.push_back("awareness: " + format_number(level) + " of " + who(id));
    }

    void note_pursuit() {
        const Mind* mind = simulation_.state().mind_at(slot_);
        const Activity& activity = world_.activities[slot_];
        if (mind == nullptr || !activity.intent.is_searching || !mind->pursuit.is_searching()) return;
        const Pursuit& pursuit = mind->pursuit;
        const std::string place = format_position(pursuit.goal, &simulation_.terrain());
        notes_.push_back("pursuit: lost sight of " + who(pursuit.target) + ", and " +
                         (pursuit.stage == Pursuit::Stage::to_last_seen ? "goes to where it was, at " + place
                          : pursuit.stage == Pursuit::Stage::onward     ? "goes on along its heading, to " + place
                                                                        : "looks about"));
    }

    void note_path_costs() {
        const std::optional<TerrainId> under = world_.terrain->terrain_at(world_.scene.position_of(slot_));
        if (under && (kind_.travels.varies || kind_.mobility != 0)) {
            const float cost = kind_.travels.per_m[*under];
            notes_.push_back(
                "travels: it is on " + rules_.map.terrains.rows[*under].name +
                (cost == infinity ? ", which is closed to it" : ", where a metre costs " + format_number(cost)));
        }
        for (const CostCircle& circle : avoided_by(world_, slot_))
            if (circle.entry < kind_.avoids.size())
                notes_.push_back("avoids: " + rules_.labels[kind_.avoids[circle.entry].label].name + ", believed at " +
                                 format_position(circle.centre, &simulation_.terrain()) + "; a metre within " +
                                 format_number(circle.radius_m) + " m of it costs " + format_number(circle.cost));
    }

    void note_failure() {
        const Mind* mind = simulation_.state().mind_at(slot_);
        if (mind == nullptr || mind->decision_history.failed_condition == none<ActionId>) return;
        const Action& action = rules_.actions[mind->decision_history.failed_condition];
        const float age_s = rules_.seconds(age_of(mind->decision_history.failed_condition_at, world_.present()));
        constexpr float shown_s = 10;
        if (age_s >= 0 && age_s <= shown_s)
            notes_.push_back("failed: " + action.name + ", " + format_seconds(age_s) +
                             " ago, since its `if` was false");
    }

    void note_waiting() {
        if (const auto found = world_.scene.crossings.find(id_); found != world_.scene.crossings.end()) {
            const std::string& type = rules_.map.links[found->second.link].type;
            notes_.push_back("on a link: " + (type.empty() ? "" : type + ", ") + "to " +
                             format_point(found->second.to.point()) + ", for another " +
                             format_seconds(rules_.seconds(found->second.ends_at - world_.present())));
        }
        if (const auto door_wait = world_.obstacles.door_waits.find(id_);
            door_wait != world_.obstacles.door_waits.end())
            notes_.push_back("in its way: " + who(door_wait->second.door) + ", which it is using");
        for (const auto& [number, intent] : world_.intents.open)
            if (intent.actor == id_)
                notes_.push_back("waits for a host: intent " + std::to_string(number) + ", " +
                                 rules_.actions[intent.action].name + ", fails in " +
                                 format_seconds(rules_.seconds(intent.expires_at - world_.present())));
    }

    const Simulation& simulation_;
    const World& world_;
    const Rulebook& rules_;
    const Kind& kind_;
    Slot slot_;
    EntityId id_;
    WorldEvalContext world_context_;
    std::vector<std::string> notes_;
};

}  // namespace

std::string format_entity(const Simulation& simulation, EntityRef entity_ref) {
    const std::string kind = entity_ref.kind == none<KindId> ? "" : simulation.rules().kinds[entity_ref.kind].name;
    return format_who({entity_ref.id, kind, simulation.name_of(entity_ref.id)});
}

std::vector<std::string> describe_context(const Simulation& simulation, Slot slot) {
    return ExplainContext(simulation, slot).describe();
}

}  // namespace hearsay
