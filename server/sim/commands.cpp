#include "actions/drift.hpp"
#include "actions/effects.hpp"
#include "actions/external.hpp"
#include "actions/orders.hpp"
#include "core/math/float_mode.hpp"
#include "model/terrain_queries.hpp"
#include "motion/path_requests.hpp"
#include "motion/solid_bodies.hpp"
#include "rules/loader.hpp"
#include "sim/inspection/lookup.hpp"
#include "sim/phases/mass_forgetting.hpp"
#include "sim/phases/phases.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

CommandResult no_room() {
    return {Refusal::over_limit, "the world is full; --max-entities and --max-mind-bytes raise its limits"};
}

/// Applies one command of each type.
class CommandApplier {
public:
    explicit CommandApplier(SimState& state) : state_(state), world_(state.world), rules_(state.rules()) {}

    CommandResult operator()(const command::Step& step) { return order_step(world_, step); }
    CommandResult operator()(const command::MovePuppet& move) { return move_puppet(world_, move); }
    CommandResult operator()(const command::PuppetAct& act) { return apply_puppet_act(world_, act); }
    CommandResult operator()(const command::Answer& answer) { return take_answer(world_, state_, answer); }

    CommandResult operator()(const command::Order& order) {
        const bool is_repeat = repeats_running_order(world_, order);
        CommandResult result = give_order(world_, state_, order);
        if (!result.ok()) return result;
        if (Mind* mind = mind_of(order.entity))
            mind->target = order.target == order.entity ? invalid_entity : order.target;
        if (!is_repeat) plan_at_once(world_.scene.slot_of(order.entity));
        return result;
    }

    CommandResult operator()(const command::Join& request) {
        if (!rules_.players) return {Refusal::not_allowed, "this world has no `players`"};
        if (const auto absence = state_.transfer_state.absences.find(request.player);
            absence != state_.transfer_state.absences.end())
            return {Refusal::not_allowed, "the avatar is in the zone '" + absence->second + "'"};
        if (!world_.players.contains(request.player))
            if (CommandResult result = check_join_fields(request); !result.ok()) return result;
        const EntityId avatar = join(world_, request);
        return avatar == invalid_entity ? no_room() : CommandResult{.entity = avatar};
    }

    CommandResult operator()(const command::Leave& request) {
        leave(world_, request.player);
        return {};
    }

    CommandResult operator()(const command::Forget& request) {
        const auto player = world_.players.find(request.player);
        if (player != world_.players.end() && player->second.online)
            return {Refusal::not_allowed, "the player has not left"};
        forget_player(world_, request.player);
        return {};
    }

    CommandResult operator()(const command::Spawn& request) {
        const KindId kind = rules_.kinds.find(request.kind);
        if (kind == none<KindId>) return no_such_name("kind", request.kind, rules_.kinds);
        if (!terrain_for(*world_.terrain, rules_.kinds[kind]).is_walkable(request.at))
            return {Refusal::invalid, "the place is not on walkable ground"};
        if (!std::isfinite(request.facing_degrees)) return {Refusal::invalid, "the facing is not a number"};
        std::vector<StatValue> stats;
        if (CommandResult result = read_stats(request.stats, kind, stats); !result.ok()) return result;
        const Slot slot = spawn(world_, {kind, request.at, exact::direction(request.facing_degrees), stats, no_spawn,
                                         request.puppet ? Controller::host : Controller::itself});
        return slot == no_slot ? no_room() : CommandResult{.entity = world_.scene.bodies[slot].id};
    }

    CommandResult operator()(const command::Remove& request) {
        const Slot slot = world_.scene.slot_of(request.entity);
        if (slot == no_slot) return no_such_entity(request.entity);
        despawn(world_, slot, DespawnEvent::Cause::removed);
        return {};
    }

    CommandResult operator()(const command::SetStats& request) {
        const Slot slot = world_.scene.slot_of(request.entity);
        if (slot == no_slot) return no_such_entity(request.entity);
        std::vector<StatValue> stats;
        if (CommandResult result = read_stats(request.stats, world_.scene.bodies[slot].kind, stats); !result.ok())
            return result;
        prepare_to_write_stats(world_, state_, slot);
        for (const StatValue& given : stats) world_.set_stat(slot, given.stat, given.value);
        clamp_stats(world_, slot);
        die_if_due(world_, state_, request.entity);
        return {};
    }

    CommandResult operator()(const command::ApplyEffects& request) {
        for (const EntityId id : {request.me, request.target})
            if (id != invalid_entity && world_.scene.slot_of(id) == no_slot) return no_such_entity(id);
        try {
            apply_effects(world_, state_, compile_effects(request.effects, rules_, world_.limits),
                          {ref_of(request.me), ref_of(request.target)});
        } catch (const InputError& error) {
            return {Refusal::invalid, error.what()};
        }
        return {};
    }

    CommandResult operator()(const command::PlantMemory& request) {
        const ConceptId concept_id = rules_.concepts.find(request.concept_name);
        if (CommandResult result = check_memory(request.agent, concept_id, request.concept_name); !result.ok())
            return result;
        for (const EntityId id : {request.actor, request.target})
            if (!may_have_existed(id, state_)) return no_such_entity(id);
        const Slot actor = world_.scene.slot_of(request.actor);
        const Slot agent = world_.scene.slot_of(request.agent);
        const Position position = request.position.value_or(world_.scene.position_of(actor == no_slot ? agent : actor));
        const float strength = request.strength.value_or(rules_.concepts[concept_id].strength);
        if (!world_.terrain->bounds().contains(position.flat()))
            return {Refusal::invalid, "the place is not on the map"};
        if (!std::isfinite(strength) || strength < min_strength)
            return {Refusal::invalid, "the strength must be 0.05 or more"};
        Mind& mind = *state_.mind_to_write(agent);
        const ScratchLease scratch = state_.borrow_scratch();
        const ThinkContext context = state_.think_context(*scratch);
        mind.memory.remember({.actor = request.actor,
                              .target = request.target,
                              .source = why::Source::planted,
                              .stamped = context.now,
                              .concept_id = concept_id,
                              .position = position,
                              .strength = strength,
                              .actor_kind = ref_of(request.actor).kind,
                              .target_kind = ref_of(request.target).kind},
                             memory_context_of(mind, world_.scene.bodies[agent].kind, context));
        note_associations(state_, agent, context.now, state_.worker_outputs[0]);
        alert(world_, agent);
        return {};
    }

    CommandResult operator()(const command::EraseMemory& request) {
        const ConceptId concept_id = rules_.concepts.find(request.concept_name);
        if (CommandResult result = check_memory(request.agent, concept_id, request.concept_name); !result.ok())
            return result;
        mind_of(request.agent)
            ->memory.forget(concept_id, request.actor == invalid_entity ? std::nullopt : std::optional(request.actor));
        return {};
    }

private:
    Mind* mind_of(EntityId id) const { return state_.mind_to_write(world_.scene.slot_of(id)); }

    /// So that a path is found and followed on this tick: the next order may arrive before the next tick.
    void plan_at_once(Slot slot) {
        if (!world_.move_states[slot].needs_plan) return;
        std::vector<Slot> requests;
        index_solids(world_);
        plan(world_, slot, requests);
        std::deque<Slot>& queue = state_.path_queue;
        const bool goes_first = world_.entity_flags[slot].controller == Controller::player;
        queue.insert(goes_first ? queue.begin() : queue.end(), requests.begin(), requests.end());
    }

    EntityRef ref_of(EntityId id) const { return world_.ref_of(id); }

    CommandResult check_join_fields(const command::Join& request) const {
        const KindId kind = request.kind.empty() ? rules_.players->kind : rules_.kinds.find(request.kind);
        if (kind == none<KindId>) return no_such_name("kind", request.kind, rules_.kinds);
        if (request.at && !terrain_for(*world_.terrain, rules_.kinds[kind]).is_walkable(*request.at))
            return {Refusal::invalid, "the place is not on walkable ground"};
        std::vector<StatValue> stats;
        return read_stats(request.stats, kind, stats);
    }

    CommandResult check_memory(EntityId agent, ConceptId concept_id, const std::string& name) const {
        if (world_.scene.slot_of(agent) == no_slot) return no_such_entity(agent);
        if (mind_of(agent) == nullptr) return {Refusal::not_allowed, "the entity has no mind"};
        return concept_id == none<ConceptId> ? no_such_name("concept", name, rules_.concepts) : CommandResult{};
    }

    CommandResult read_stats(const std::vector<command::NamedValue>& given, KindId kind,
                             std::vector<StatValue>& stats) const {
        for (const auto& [name, value] : given) {
            const StatId stat = rules_.stats.find(name);
            if (stat == none<StatId>) return no_such_name("stat", name, rules_.stats);
            if (!rules_.kinds[kind].stats[stat])
                return {Refusal::invalid, rules_.kinds[kind].name + " has no stat " + name};
            if (!std::isfinite(value)) return {Refusal::invalid, "the value of " + name + " is not a number"};
            stats.push_back({stat, value});
        }
        return {};
    }

    SimState& state_;
    World& world_;
    const Rulebook& rules_;
};

}  // namespace

CommandResult Simulation::apply(const Command& command) {
    const FloatModeGuard float_mode;
    begin_tick(*state_);
    CommandResult result = std::visit(CommandApplier(*state_), command);
    init_spawned(*state_);
    return result;
}

}  // namespace hearsay
