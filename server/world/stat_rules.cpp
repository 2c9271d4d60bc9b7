#include "world/stat_rules.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// The Facts of a bound or a starting stat, which the loader keeps to stats, places, `hour` and `random()`.
class OwnNumbers final : public Facts {
public:
    OwnNumbers(World& world, Slot slot, std::vector<const StatRule*> waiting = {})
        : world_(world), slot_(slot), id_(world.scene.bodies[slot].id), waiting_(std::move(waiting)) {}

    EntityId entity(Subject subject) override {
        return subject.who == Subject::Who::owner ? world_.ties.owner_of(id_) : id_;
    }

    float answer(const Node& question, Vec2 /*operands*/) override {
        if (question.op == Op::hour) return world_.rules->hour_at(world_.present());
        if (question.op == Op::random) return world_.random.with(world_.present(), id_, question.name).unit();
        const Slot slot =
            question.subject.who == Subject::Who::me ? slot_ : world_.scene.slot_of(entity(question.subject));
        if (slot == no_slot) return not_a_number;
        if (question.op == Op::z) return world_.terrain->point_of(world_.scene.bodies[slot].place).z;
        const Vec2 place = world_.rules->ruler.flat(world_.scene.bodies[slot].place);
        if (question.op != Op::stat) return question.op == Op::x ? place.x : place.y;
        if (slot == slot_) work_out(question.name_as<StatId>());
        return world_.scene.stats(slot)[question.name];
    }

    void work_out_all() {
        while (!waiting_.empty()) work_out(waiting_.front()->stat);
    }

private:
    /// A rule stops waiting before it is evaluated, so stats that read each other in a ring find the first still 0.
    void work_out(StatId stat) {
        constexpr int deepest = 32;
        const auto found = std::ranges::find(waiting_, stat, &StatRule::stat);
        if (found == waiting_.end() || depth_ == deepest) return;
        const StatRule& rule = **found;
        waiting_.erase(found);
        ++depth_;
        const float value = evaluate(rule.value, *this);
        --depth_;
        if (std::isnan(value)) {
            world_.flags.push_back({Problem::nan_input, world_.scene.bodies[slot_].kind, none<OptionId>, id_});
        } else {
            world_.set_stat(slot_, stat, value);
        }
    }

    World& world_;
    Slot slot_;
    EntityId id_;
    std::vector<const StatRule*> waiting_;
    int depth_ = 0;
};

}  // namespace

void work_out_stats(World& world, Slot slot, std::vector<const StatRule*> rules) {
    OwnNumbers(world, slot, std::move(rules)).work_out_all();
    keep_within_bounds(world, slot);
}

void work_out_starting_stats(World& world, Slot slot, std::span<const StatValue> given, std::span<const StatRule> own) {
    std::vector<const StatRule*> rules;
    for (const StatRule& rule : world.kind_at(slot).start_rules)
        if (std::ranges::find(given, rule.stat, &StatValue::stat) == given.end()) rules.push_back(&rule);
    for (const StatRule& rule : own) rules.push_back(&rule);
    work_out_stats(world, slot, std::move(rules));
}

void keep_within_bounds(World& world, Slot slot) {
    for (const StatId id : world.kind_at(slot).bounded) {
        OwnNumbers numbers(world, slot);
        const Stat& stat = world.rules->stats[id];
        float value = world.scene.stats(slot)[raw(id)];
        // In this order of arguments, a bound that is not a number bounds nothing.
        if (!stat.max_rule.empty()) value = std::min(value, evaluate(stat.max_rule, numbers));
        if (!stat.min_rule.empty()) value = std::max(value, evaluate(stat.min_rule, numbers));
        world.set_stat(slot, id, value);
    }
}

}  // namespace hearsay
