#include "actions/concealment.hpp"

#include <algorithm>

#include "actions/world_eval_context.hpp"

namespace hearsay {
namespace {

/// Makes each function answer from the body, as it does for an entity that has no mind.
class NoMinds final : public MindReader {
public:
    std::optional<double> ask(Slot /*agent*/, const Node& /*query*/, Vec3 /*operands*/,
                              EntityRef /*about*/) const override {
        return std::nullopt;
    }
    std::optional<Position> believed_position(Slot /*agent*/, EntityRef /*about*/) const override {
        return std::nullopt;
    }
    std::optional<Position> believed_place(Slot /*agent*/, const Node& /*place*/, Vec3 /*operands*/,
                                           EntityRef /*about*/) const override {
        return std::nullopt;
    }
    EntityRef recalled_actor(Slot /*agent*/, ConceptId /*concept_id*/) const override { return {}; }
    EntityRef identity_to(Slot /*observer*/, EntityRef truth, Slot /*slot*/) const override { return truth; }
    float last_score(Slot /*agent*/, ActivityTagId /*option*/) const override { return 0; }
};

bool reads_observer(const Expression& condition) {
    return std::ranges::any_of(condition.nodes, [](const Node& node) {
        return node.subject.depends_on(Subject::Who::other) || node.second.depends_on(Subject::Who::other);
    });
}

bool hides_itself(const World& world, Slot slot, Slot observer) {
    const Expression& condition = world.kind_at(slot).hidden_when;
    if (condition.empty()) return false;
    if (observer == no_slot && reads_observer(condition)) return true;
    Bindings bindings = bindings_for(world, slot);
    if (observer != no_slot) bindings.other = world.ref_at(observer);
    const NoMinds no_minds;
    WorldEvalContext truth(world, no_minds, bindings, WorldEvalContext::Stats::extrapolated);
    return holds(condition, truth);
}

}  // namespace

bool is_hidden(const World& world, Slot slot, Slot observer) {
    if (!world.rules->uses.hiding) return false;
    // Two entities can hold each other.
    constexpr int longest_chain = 8;
    for (int step = 0; step < longest_chain && slot != no_slot && slot != observer; ++step) {
        if (hides_itself(world, slot, observer)) return true;
        const Body& body = world.scene.bodies[slot];
        slot = world.kind_at(slot).attached ? world.scene.slot_of(world.relations.bearer_of(body.id)) : body.holder;
    }
    return false;
}

Slot slot_as_perceived(const World& world, const MindReader& minds, Slot observer, EntityId id) {
    const Slot slot = world.scene.slot_of(id);
    if (slot == no_slot || !world.rules->uses.stealth) return slot;
    return is_hidden(world, slot, observer) || minds.identity_to(observer, world.ref_at(slot), slot).id != id ? no_slot
                                                                                                              : slot;
}

Slot slot_of_ordered_target(const World& world, Slot actor, EntityId id) {
    const Slot slot = world.scene.slot_of(id);
    return world.entity_flags[actor].controller == Controller::player && is_hidden(world, slot, actor) ? no_slot : slot;
}

}  // namespace hearsay
