// Inspection queries about a mind. None of them changes the world.
#include <algorithm>
#include <set>

#include "actions/conditions.hpp"
#include "core/math/float_mode.hpp"
#include "mind/debug/explain.hpp"
#include "mind/evaluation/beliefs.hpp"
#include "perception/rays.hpp"
#include "sim/inspection/annotation.hpp"
#include "sim/inspection/explain_context.hpp"
#include "sim/inspection/lookup.hpp"
#include "sim/phases/phases.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {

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

EntityRef SimState::recalled_actor(Slot agent, ConceptId concept_id) const {
    const Mind* mind = mind_at(agent);
    return mind == nullptr ? EntityRef{} : strongest_actor(*mind, concept_id, world.present(), rules());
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
    annotate(*this, *explanation);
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
    annotate(*this, agent, picture.memories, picture.beliefs);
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
            found.push_back({scene().bodies[slot].id, held->strength_at(now, rules().concepts), held->source,
                             held->informant(), held->actor, held->provenance()});
    }
    std::ranges::sort(found, {}, &why::Holder::agent);
    return found;
}

}  // namespace hearsay
