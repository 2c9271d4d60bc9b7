#include "replay/comparison.hpp"

#include <algorithm>

#include "model/rule_id_remap.hpp"
#include "replay/totals.hpp"
#include "sim/sim_state.hpp"

namespace hearsay::replay {
namespace {

/// Finds the agents who decide otherwise in the edited world.
class DecisionComparer {
public:
    explicit DecisionComparer(const Fork& fork)
        : fork_(fork), theirs_(fork.recorded().state()), ours_(fork.edited().state()) {}

    /// After a tick's inputs.
    void note_who_will_think() {
        if (rules_ != theirs_.asset.rules) {
            rules_ = theirs_.asset.rules;
            remap_.emplace(*rules_, ours_.rules());
        }
        due_.clear();
        const Tick now = theirs_.world.now();
        for (Slot slot = 0; slot < theirs_.minds.size(); ++slot) {
            if (theirs_.mind_at(slot) == nullptr) continue;
            const EntityId id = theirs_.world.scene.bodies[slot].id;
            const Slot ours = ours_.world.scene.slot_of(fork_.counterpart(id));
            if (ours_.mind_at(ours) != nullptr && std::min(theirs_.think_at[slot], ours_.think_at[ours]) <= now)
                due_.push_back(id);
        }
    }

    /// After that tick. Of several, the one with the lowest id.
    EntityId first_divergent_agent() {
        std::ranges::sort(due_);
        const auto found = std::ranges::find_if_not(due_, [&](EntityId id) { return decided_alike(id); });
        return found == due_.end() ? invalid_entity : *found;
    }

    bool are_bodies_alike() const {
        const Scene& ours = ours_.world.scene;
        return theirs_.world.scene.slots.size() == ours.slots.size() &&
               std::ranges::all_of(theirs_.world.scene.bodies, [&](const Body& body) {
                   if (body.id == invalid_entity) return true;
                   const Slot slot = ours.slot_of(fork_.counterpart(body.id));
                   return slot != no_slot && ours.bodies[slot].position == body.position;
               });
    }

private:
    bool decided_alike(EntityId id) const {
        const Slot their_slot = theirs_.world.scene.slot_of(id);
        const Slot our_slot = ours_.world.scene.slot_of(fork_.counterpart(id));
        const Mind* const theirs = theirs_.mind_at(their_slot);
        const Mind* const ours = ours_.mind_at(our_slot);
        if (theirs == nullptr || ours == nullptr) return true;
        const auto alike = [&](const Frame& one, const Frame& other) { return is_same_choice(one, other); };
        // An action that is over at once may have left the stack again, but it is still the one in hand.
        const Intent& their_intent = theirs_.world.activities[their_slot].intent;
        const Intent& our_intent = ours_.world.activities[our_slot].intent;
        return std::ranges::equal(theirs->stack, ours->stack, alike) &&
               std::ranges::equal(theirs->secondary, ours->secondary, alike) &&
               (their_intent.option == none<OptionId> || our_intent.option == none<OptionId> ||
                alike({their_intent.option, their_intent.target}, {our_intent.option, our_intent.target}));
    }

    bool is_same_choice(const Frame& theirs, const Frame& ours) const {
        if ((*remap_)(theirs.option) != ours.option || fork_.counterpart(theirs.target) != ours.target) return false;
        const Option& before = rules_->options[theirs.option];
        const Option& after = ours_.rules().options[ours.option];
        return (*remap_)(before.action) == after.action && before.to.text == after.to.text;
    }

    const Fork& fork_;
    const SimState& theirs_;
    const SimState& ours_;
    std::shared_ptr<const Rulebook> rules_;  ///< The history's, which may be reloaded.
    std::optional<RuleIdRemap> remap_;
    std::vector<EntityId> due_;
};

/// Nobody knew whom to watch the first time, so the fork is run again.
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
    EntityId dissenter = invalid_entity;
    Tick dissent_at = 0;
    {
        Fork fork(history, span.first, rules);
        DecisionComparer comparer(fork);
        TotalsCollector recorded(fork.recorded());
        TotalsCollector edited(fork.edited());
        for (Tick tick = span.first; tick < span.last; ++tick) {
            fork.take_inputs();
            if (dissenter == invalid_entity) comparer.note_who_will_think();
            fork.step();
            recorded.note_tick();
            edited.note_tick();
            if (dissenter == invalid_entity) {
                dissenter = comparer.first_divergent_agent();
                dissent_at = tick;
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
    if (dissenter != invalid_entity)
        result.first_decision = explain_both(history, span.first, rules, dissenter, dissent_at);
    return result;
}

}  // namespace hearsay::replay
