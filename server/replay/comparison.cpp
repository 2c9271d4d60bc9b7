#include "replay/comparison.hpp"

#include <algorithm>

#include "model/rule_id_remap.hpp"
#include "replay/totals.hpp"
#include "sim/api/minds.hpp"

namespace hearsay::replay {
namespace {

/// Finds agents whose decisions diverge in the edited world.
class DecisionComparer {
public:
    explicit DecisionComparer(const Fork& fork) : fork_(fork), theirs_(fork.recorded()), ours_(fork.edited()) {}

    /// Call after a tick's inputs.
    void note_who_will_think() {
        if (rules_ != theirs_.asset().rules) {
            rules_ = theirs_.asset().rules;
            remap_.emplace(*rules_, ours_.rules());
        }
        due_.clear();
        for (const Body& body : theirs_.scene().bodies) {
            if (body.id == invalid_entity) continue;
            const std::optional<Tick> theirs = next_think_tick(theirs_, body.id);
            if (!theirs) continue;
            const std::optional<Tick> ours = next_think_tick(ours_, fork_.counterpart(body.id));
            if (ours && std::min(*theirs, *ours) <= theirs_.scene().tick) due_.push_back(body.id);
        }
    }

    /// Call after that tick. If several diverge, returns the lowest id.
    EntityId first_divergent_agent() {
        std::ranges::sort(due_);
        const auto found = std::ranges::find_if_not(due_, [&](EntityId id) { return decided_alike(id); });
        return found == due_.end() ? invalid_entity : *found;
    }

    bool are_bodies_alike() const {
        const Scene& ours = ours_.scene();
        return theirs_.scene().slots.size() == ours.slots.size() &&
               std::ranges::all_of(theirs_.scene().bodies, [&](const Body& body) {
                   if (body.id == invalid_entity) return true;
                   const Slot slot = ours.slot_of(fork_.counterpart(body.id));
                   return slot != no_slot &&
                          ours.position_of(slot) == theirs_.scene().position_of(theirs_.scene().slot_of(body.id));
               });
    }

private:
    bool decided_alike(EntityId id) const {
        const std::optional<AgentDecision> theirs = agent_decision(theirs_, id);
        const std::optional<AgentDecision> ours = agent_decision(ours_, fork_.counterpart(id));
        if (!theirs || !ours) return true;
        const auto alike = [&](const ChosenOption& one, const ChosenOption& other) {
            return is_same_choice(one, other);
        };
        return std::ranges::equal(theirs->stack, ours->stack, alike) &&
               std::ranges::equal(theirs->secondary, ours->secondary, alike) &&
               (theirs->current_action.option == none<OptionId> || ours->current_action.option == none<OptionId> ||
                alike(theirs->current_action, ours->current_action));
    }

    bool is_same_choice(const ChosenOption& theirs, const ChosenOption& ours) const {
        if ((*remap_)(theirs.option) != ours.option || fork_.counterpart(theirs.target) != ours.target) return false;
        const Option& before = rules_->options[theirs.option];
        const Option& after = ours_.rules().options[ours.option];
        return (*remap_)(before.action) == after.action && before.to.text == after.to.text;
    }

    const Fork& fork_;
    const Simulation& theirs_;
    const Simulation& ours_;
    std::shared_ptr<const Rulebook> rules_;  ///< The recorded rules, which a reload may replace.
    std::optional<RuleIdRemap> remap_;
    std::vector<EntityId> due_;
};

/// Runs the fork again with the agent watched, since the first run could not know which agent would diverge.
DifferentDecision explain_both(const History& history, Tick from, const WorldAsset& rules, EntityId agent, Tick tick) {
    Fork fork(history, from, rules);
    while (fork.cursor().tick() < tick) fork.step();
    fork.take_inputs();
    const EntityId counterpart = fork.counterpart(agent);
    fork.recorded().watch(agent);
    fork.edited().watch(counterpart);
    fork.step();
    return {tick, fork.recorded().explain(agent).value(), fork.edited().explain(counterpart).value()};
}

std::vector<ChangedTotal> changes_between(const Totals& recorded, const Totals& edited) {
    Totals either = recorded;
    either.insert(edited.begin(), edited.end());
    std::vector<ChangedTotal> changes;
    for (const auto& entry : either) {
        const auto& key = entry.first;
        const auto value_in = [&](const Totals& totals) -> std::optional<double> {
            if (const auto found = totals.find(key); found != totals.end()) return found->second;
            return key.first == "mean_stats" ? std::nullopt : std::optional(0.0);
        };
        if (value_in(recorded) != value_in(edited))
            changes.push_back({key.first, key.second, value_in(recorded), value_in(edited)});
    }
    return changes;
}

}  // namespace

Comparison compare(const History& history, Span span, const WorldAsset& rules) {
    Comparison result;
    EntityId divergent_agent = invalid_entity;
    Tick diverged_at = 0;
    {
        Fork fork(history, span.first, rules);
        DecisionComparer comparer(fork);
        TotalsCollector recorded(fork.recorded());
        TotalsCollector edited(fork.edited());
        for (Tick tick = span.first; tick < span.last; ++tick) {
            fork.take_inputs();
            if (divergent_agent == invalid_entity) comparer.note_who_will_think();
            fork.step();
            recorded.note_tick();
            edited.note_tick();
            if (divergent_agent == invalid_entity) {
                divergent_agent = comparer.first_divergent_agent();
                diverged_at = tick;
            }
            if (!result.bodies_differ_at && !comparer.are_bodies_alike()) result.bodies_differ_at = tick;
        }
        result.changes = fork.changes();
        result.totals = changes_between(recorded.totals(), edited.totals());
        for (const auto& [sort, rejected_input] : fork.rejected_inputs())
            result.rejected_inputs.push_back(rejected_input);
        std::ranges::stable_sort(result.rejected_inputs, {}, &RejectedInput::first_tick);
        result.reloads_skipped = fork.reloads_skipped();
        result.divergence_warning = fork.cursor().divergence_warning();
    }
    if (divergent_agent != invalid_entity)
        result.first_decision = explain_both(history, span.first, rules, divergent_agent, diverged_at);
    return result;
}

}  // namespace hearsay::replay
