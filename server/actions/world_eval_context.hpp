#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// The entities that `me`, `target`, `actor` and `other` stand for in an effect or an expectation.
struct Bindings {
    EntityRef me, target, actor;
    Slot my_slot = no_slot;  ///< The slot of `me`, if known. It saves a lookup.
    EntityRef other;
    std::optional<Position> aim;
};

/// For what the entity does, or is asked about itself.
inline Bindings bindings_for(const World& world, Slot me, EntityRef target = {}) {
    return {.me = world.ref_at(me), .target = target, .my_slot = me};
}

/// The EvalContext of an effect or an expectation: the true state. It passes queries of beliefs to the mind of `me`.
class WorldEvalContext final : public EvalContext {
public:
    /// Whether a far entity's stats are read with the drift that their stored values lack.
    /// `extrapolated` is Scene::stat_now, which asks no mind.
    enum class Stats : uint8_t { present, extrapolated, stored };

    WorldEvalContext(const World& world, const MindReader& minds, const Bindings& bindings,
                     Stats stats = Stats::present)
        : world_(world), minds_(minds), bindings_(bindings), stats_(stats) {}

    EntityId entity(Subject subject) override { return ref_of(subject).id; }
    double answer(const Node& query, Vec3 operands) override {
        const bool is_own_stat = query.op == Op::stat && query.subject.who == Subject::Who::me && has_my_slot();
        return is_own_stat ? stat_of(bindings_.my_slot, query.name_as<StatId>()) : ask_descriptor(query, operands);
    }

    std::optional<Position> locate(const Node& place, Vec3 operands) override { return position_of(place, operands); }
    double answer_between(const Node& query, Position from, Position to) override;

    std::optional<Position> position_of(const Node& place, Vec3 operands) const;

    EntityRef ref_of(Subject subject) const;

    /// Who the observer takes it for. A spawn's name always gives the true identity.
    EntityRef ref_as_seen_by(Slot observer, Subject subject) const;
    /// `no_slot` for one that is gone.
    Slot slot_of(Subject subject) const;

    double stat_of(Slot slot, StatId stat) const;

    /// For one call of random().
    RandomKey random_key(uint16_t call_site) const;

private:
    bool has_my_slot() const {
        return bindings_.my_slot != no_slot && world_.scene.bodies[bindings_.my_slot].id == bindings_.me.id;
    }
    double ask_descriptor(const Node& query, Vec3 operands) const;

    const World& world_;
    const MindReader& minds_;
    Bindings bindings_;
    Stats stats_;
};

// As for any EvalContext, but with direct calls.
double evaluate(const Expression& expression, WorldEvalContext& world_context);
bool holds(const Expression& condition, WorldEvalContext& world_context);

}  // namespace hearsay
