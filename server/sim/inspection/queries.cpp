// Inspection queries about a mind. None of them changes the world.
#include <algorithm>
#include <set>

#include "actions/conditions.hpp"
#include "core/math/float_mode.hpp"
#include "mind/debug/explain.hpp"
#include "mind/evaluation/beliefs.hpp"
#include "perception/rays.hpp"
#include "sim/inspection/explain_context.hpp"
#include "sim/inspection/lookup.hpp"
#include "sim/phases/phases.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// Adds to an explanation what the mind itself cannot know: names, true positions, and where a rumour came from.
class Annotator {
public:
    explicit Annotator(const Simulation& simulation) : simulation_(simulation), state_(simulation.state()) {}

    void annotate(why::Explanation& explanation) const {
        // Not the world's, which with `blocks` is a copy that the level does not keep alive.
        explanation.terrain = {state_.asset.level, &state_.asset.level->terrain};
        annotate(explanation.agent);
        annotate(explanation.target);
        for (why::Level& level : explanation.levels) {
            for (why::OptionScore& option : level.options) {
                annotate(option.target);
                annotate(option.memories, option.beliefs);
            }
        }
    }

    void annotate(std::vector<why::Memory>& memories, std::vector<why::Belief>& beliefs) const {
        for (why::Memory& memory : memories) {
            trace_back(memory);
            annotate(memory.actor);
            annotate(memory.target);
            for (why::Telling& step : memory.tellers) annotate(step.teller);
        }
        const Scene& scene = simulation_.scene();
        for (why::Belief& belief : beliefs) {
            annotate(belief.who);
            annotate(belief.holder);
            if (const Slot slot = scene.slot_of(belief.who.id); slot != no_slot)
                belief.true_position = scene.position_of(slot);
        }
    }

private:
    void annotate(why::Who& who) const {
        who.name = simulation_.name_of(who.id);
        const Slot slot = simulation_.scene().slot_of(who.id);
        if (who.kind.empty() && slot != no_slot) who.kind = state_.world.kind_at(slot).name;
    }

    void trace_back(why::Memory& memory) const {
        const Rulebook& rules = state_.rules();
        const ConceptId concept_id = rules.concepts.find(memory.concept_name);
        std::set<EntityId> asked;
        while (!memory.tellers.empty() && asked.insert(memory.tellers.back().teller.id).second) {
            why::Telling& step = memory.tellers.back();
            const Mind* teller = state_.mind_at(simulation_.scene().slot_of(step.teller.id));
            const Association* held =
                teller == nullptr ? nullptr
                                  : teller->memory.associations().find(concept_id, memory.actor.id, memory.target.id);
            if (held == nullptr) return;
            step.source = held->source;
            step.age_s = rules.seconds(simulation_.scene().tick - held->stamped);
            if (held->informant() != invalid_entity) memory.tellers.push_back({.teller = {.id = held->informant()}});
        }
    }

    const Simulation& simulation_;
    const SimState& state_;
};

}  // namespace

std::optional<double> SimState::ask(Slot agent, const Node& query, Vec3 operands, EntityRef about) const {
    const Mind* mind = mind_at(agent);
    if (mind == nullptr) return std::nullopt;
    if (query.op == Op::doing) return answer_doing(query, *mind, world.self_at(agent), rules(), compiled().scoring);
    const ScratchLease scratch = borrow_scratch();
    const SelfState self = world.present_self(agent, scratch->own_stats);
    const ThinkContext now = think_context_at(world.present(), *scratch);
    Beliefs beliefs(*mind, self, now, Beliefs::Use::inspection);
    return beliefs.answer_about(query, operands, beliefs.recall(about));
}

std::optional<Position> SimState::believed_position(Slot agent, EntityRef about) const {
    return believed_place(agent, {.position_type = PositionExprType::entity}, {}, about);
}

std::optional<Position> SimState::believed_place(Slot agent, const Node& place, Vec3 operands, EntityRef about) const {
    const Mind* mind = mind_at(agent);
    if (mind == nullptr) return std::nullopt;
    const ScratchLease scratch = borrow_scratch();
    const SelfState self = world.present_self(agent, scratch->own_stats);
    const ThinkContext now = think_context_at(world.present(), *scratch);
    Beliefs beliefs(*mind, self, now, Beliefs::Use::inspection);
    return beliefs.locate_about(place, operands, beliefs.recall(about));
}

float SimState::last_score(Slot agent, ActivityTagId option) const {
    const auto watch = watches.find(world.scene.bodies[agent].id);
    if (mind_at(agent) == nullptr || watch == watches.end() || !watch->second.last_think) return 0;
    const auto best = watch->second.best_scores.find(option);
    return best == watch->second.best_scores.end() ? 0 : best->second;
}

float SimState::ray(EntityId agent, LabelId name, float degrees) const {
    return read_ray(perception_context(), world.scene.slot_of(agent), name, degrees, borrow_scratch()->rays);
}

std::vector<EntityId> SimState::owned_by(EntityId owner) const {
    const auto& owned = world.relations.owned;
    std::vector<EntityId> ids;
    for (auto it = owned.lower_bound({owner, invalid_entity}); it != owned.end() && it->first == owner; ++it)
        ids.push_back(it->second);
    return ids;
}

std::span<const Position> SimState::route_of(EntityId entity) const {
    const uint32_t entry = world.spawned_by[world.scene.slot_of(entity)];
    return entry == no_spawn ? std::span<const Position>{} : rules().spawns[entry & ~surplus_spawn].route;
}

EntityId Simulation::find(const std::string& id_or_name) const { return living_entity_named({id_or_name}, *this); }

const WorldAsset& Simulation::asset() const { return state_->asset; }
const ZoneTransferState& Simulation::transfer_state() const { return state_->transfer_state; }

std::string Simulation::name_of(EntityId id) const {
    const World& world = state_->world;
    if (id == invalid_entity) return {};
    if (const auto player = world.player_names.find(id); player != world.player_names.end()) return player->second;
    const auto named = world.spawn_names.find(id);
    return named == world.spawn_names.end() ? std::string{} : rules().spawn_names[named->second].name;
}

void Simulation::watch(EntityId agent) { ++state_->watches[agent].watchers; }

void Simulation::unwatch(EntityId agent) {
    const auto watch = state_->watches.find(agent);
    if (watch != state_->watches.end() && --watch->second.watchers == 0) state_->watches.erase(watch);
}

bool Simulation::has_trace(EntityId agent) const {
    const auto watch = state_->watches.find(agent);
    return watch != state_->watches.end() && watch->second.last_think.has_value();
}

std::optional<why::Explanation> Simulation::explain(EntityId agent) const {
    const FloatModeGuard float_mode;
    const Slot slot = scene().slot_of(agent);
    const Mind* mind = state_->mind_at(slot);
    if (mind == nullptr) return std::nullopt;
    const auto watch = state_->watches.find(agent);
    std::optional<why::Explanation> explanation =
        watch == state_->watches.end() ? std::nullopt : watch->second.last_think;
    std::vector<double> stats;
    SelfState self = state_->world.present_self(slot, stats);
    self.running = running_intent(state_->world, slot);
    if (!explanation) explanation = hearsay::explain(*mind, self, state_->think_context(*state_->borrow_scratch()));
    explanation->task = describe_task(*this, slot);
    explanation->notes = describe_context(*this, slot);
    Annotator(*this).annotate(*explanation);
    return explanation;
}

std::optional<why::MindPicture> Simulation::debug_view(EntityId agent) const {
    const FloatModeGuard float_mode;
    std::optional<why::Explanation> explanation = explain(agent);
    if (!explanation) return std::nullopt;
    const Slot slot = scene().slot_of(agent);
    std::vector<double> stats;
    why::MindPicture picture = debug_view_of(*state_->mind_at(slot), state_->world.present_self(slot, stats),
                                             state_->think_context(*state_->borrow_scratch()));
    picture.explanation = std::move(*explanation);
    picture.rays = debug_rays(state_->perception_context(), slot);
    Annotator(*this).annotate(picture.memories, picture.beliefs);
    if (const MoveState& move_state = state_->world.move_states[slot]; move_state.state == MoveState::State::walking) {
        picture.path.push_back(move_state.waypoint);
        picture.path.insert(picture.path.end(), move_state.waypoints.rbegin(), move_state.waypoints.rend());
    }
    return picture;
}

std::vector<why::Holder> Simulation::holders(ConceptId concept_id) const {
    const FloatModeGuard float_mode;
    std::vector<why::Holder> found;
    const Tick now = scene().tick;
    for (Slot slot = 0; slot < state_->minds.size(); ++slot) {
        const Mind* mind = state_->mind_at(slot);
        if (mind == nullptr) continue;
        if (const Association* held = mind->memory.associations().strongest(concept_id, now, rules().concepts))
            found.push_back(
                {scene().bodies[slot].id, held->strength_at(now, rules().concepts), held->source, held->informant()});
    }
    std::ranges::sort(found, {}, &why::Holder::agent);
    return found;
}

}  // namespace hearsay
