#include "world/stat_rules.hpp"

#include "rules/evaluator.hpp"
#include "rules/functions/dispatch.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// The EvalContext of a bound or a starting stat, which the loader keeps to functions of Context::everywhere.
class OwnStatsEvalContext final : public EvalContext {
public:
    OwnStatsEvalContext(World& world, Slot slot) : world_(world), slot_(slot), id_(world.scene.bodies[slot].id) {}

    EntityId entity(Subject subject) override {
        return subject.who == Subject::Who::owner ? world_.relations.owner_of(id_) : id_;
    }

    /// What such a function's `on_truth` is given here: the part of a TruthCall that needs no mind.
    struct StatRuleCall : functions::Call {
        Vec3 operands;
        const World& world;
        OwnStatsEvalContext& own;

        Slot entity_slot() const {
            return node.subject.who == Subject::Who::me ? own.slot_ : world.scene.slot_of(own.entity(node.subject));
        }
        const Body& body(Slot slot) const { return world.scene.bodies[slot]; }
        double stat_of(Slot slot) const {
            if (slot == own.slot_ && !own.unfinished_.empty()) {
                own.evaluate_stat(stat());
                own.bound_early(stat());
            }
            return world.scene.stat_now(slot, stat(), rules);
        }
        RandomKey random_key(uint16_t call_site) const {
            return world.random.with(world.present(), own.id_, call_site);
        }
    };

    double answer(const Node& query, Vec3 operands) override {
        if (query.op == Op::stat && query.subject.who == Subject::Who::me && unfinished_.empty())
            return world_.scene.stat_now(slot_, query.name_as<StatId>(), *world_.rules);
        return ask_descriptor(query, operands);
    }

    [[gnu::noinline]] double ask_descriptor(const Node& query, Vec3 operands) {
        const auto on_truth = []<class Descriptor>(Descriptor /*function*/, const StatRuleCall& call) -> double {
            if constexpr (Descriptor::info.context == functions::Context::everywhere)
                return Descriptor::on_truth(call);
            else
                functions::fail_out_of_context(call.node);
        };
        return functions::visit_query(StatRuleCall{{query, *world_.rules}, operands, world_, *this}, on_truth);
    }

    void evaluate_all(std::vector<const StatRule*> rules) {
        if (rules.empty()) return;
        waiting_ = std::move(rules);
        unbounded_ = world_.kind_at(slot_).bounded;
        while (!waiting_.empty()) evaluate_stat(waiting_.front()->stat);
    }

    void bound(StatId id) {
        const Stat& stat = world_.rules->stats[id];
        double value = world_.scene.stats(slot_)[raw(id)];
        // With this argument order, a NaN bound is ignored.
        if (!stat.max_rule.empty()) value = std::min(value, value_of(stat.max_rule));
        if (!stat.min_rule.empty()) value = std::max(value, value_of(stat.min_rule));
        world_.set_stat(slot_, id, value);
    }

private:
    static constexpr size_t max_depth = 32;

    double value_of(const Expression& rule) { return evaluator::value_of(rule, rule.root(), *this); }

    /// A rule leaves `waiting_` before it is evaluated, so in a cycle of stats the first one still reads as 0.
    void evaluate_stat(StatId stat) {
        const auto found = std::ranges::find(waiting_, stat, &StatRule::stat);
        if (found == waiting_.end() || unfinished_.size() == max_depth) return;
        const StatRule& rule = **found;
        waiting_.erase(found);
        unfinished_.push_back(stat);
        const double value = evaluate_to_keep(rule.value, *this);
        unfinished_.pop_back();
        if (std::isnan(value)) {
            world_.problem_reports.push_back(
                {Problem::nan_input, world_.scene.bodies[slot_].kind, none<OptionId>, id_});
        } else {
            world_.set_stat(slot_, stat, value);
        }
    }

    /// Bounds a stat that a starting stat is about to read, unless the bounds themselves wait for that starting stat.
    void bound_early(StatId stat) {
        const auto found = std::ranges::find(unbounded_, stat);
        if (found == unbounded_.end() || bounds_open_ == max_depth || rests_on_unfinished(stat)) return;
        unbounded_.erase(found);
        ++bounds_open_;
        bound(stat);
        --bounds_open_;
    }

    bool rests_on_unfinished(StatId first) const {
        std::vector<StatId> needed{first};
        const auto need_what_is_read = [&](const Expression& expression) {
            for (const Node& node : expression.nodes)
                if (node.op == Op::stat && node.subject.who == Subject::Who::me &&
                    std::ranges::count(needed, node.name_as<StatId>()) == 0)
                    needed.push_back(node.name_as<StatId>());
        };
        size_t next = 0;
        while (next < needed.size()) {  // Each may add more.
            const StatId stat = needed[next++];
            if (std::ranges::count(unfinished_, stat) > 0) return true;
            if (const auto rule = std::ranges::find(waiting_, stat, &StatRule::stat); rule != waiting_.end())
                need_what_is_read((*rule)->value);
            if (std::ranges::count(unbounded_, stat) == 0) continue;
            need_what_is_read(world_.rules->stats[stat].min_rule);
            need_what_is_read(world_.rules->stats[stat].max_rule);
        }
        return false;
    }

    World& world_;
    Slot slot_;
    EntityId id_;

    // Used only while starting stats are evaluated.
    std::vector<const StatRule*> waiting_;
    std::vector<StatId> unfinished_;  ///< Their rules are being evaluated.
    std::vector<StatId> unbounded_;
    size_t bounds_open_ = 0;
};

}  // namespace

void evaluate_stats(World& world, Slot slot, std::vector<const StatRule*> rules) {
    OwnStatsEvalContext(world, slot).evaluate_all(std::move(rules));
    clamp_stats(world, slot);
}

void evaluate_starting_stats(World& world, Slot slot, std::span<const StatValue> given, std::span<const StatRule> own) {
    std::vector<const StatRule*> rules;
    for (const StatRule& rule : world.kind_at(slot).start_rules)
        if (std::ranges::find(given, rule.stat, &StatValue::stat) == given.end()) rules.push_back(&rule);
    for (const StatRule& rule : own) rules.push_back(&rule);
    evaluate_stats(world, slot, std::move(rules));
}

void clamp_stats(World& world, Slot slot) {
    for (const StatId id : world.kind_at(slot).bounded) OwnStatsEvalContext(world, slot).bound(id);
}

}  // namespace hearsay
