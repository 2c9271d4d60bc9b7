#include "sim/api/scripting.hpp"

#include "actions/effects.hpp"
#include "core/math/float_mode.hpp"
#include "mind/evaluation/influence.hpp"
#include "sim/inspection/bindings.hpp"
#include "sim/phases/phases.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {
namespace {

std::optional<Position> script_position(const SimState& state, const PositionExpr& position, const Bindings& bindings) {
    WorldEvalContext world_context(state.world, state, bindings);
    const SelfState self = state.world.self_at(bindings.my_slot);
    if (position.type == PositionExprType::point)
        return state.world.terrain->ground_at(
            {evaluate_float(position.x, world_context), evaluate_float(position.y, world_context)},
            evaluate_if_given(position.z, world_context), self.position);
    if (position.type == PositionExprType::home) return self.home;
    const Mind* mind = state.mind_at(bindings.my_slot);
    if (mind == nullptr) {
        const bool fits = position.type == PositionExprType::home_of &&
                          state.rules().labels[LabelId{position.name}].kinds.has(self.carried.kind);
        return fits ? std::optional(self.carried_home) : std::nullopt;
    }
    const ScratchLease scratch = state.borrow_scratch();
    const ThinkContext context = state.think_context(*scratch);
    Beliefs beliefs(*mind, self, context, Beliefs::Use::inspection);
    return locate(position, beliefs);
}

}  // namespace

std::string run_script_line(Simulation& simulation, const ScriptLine& line) {
    const FloatModeGuard float_mode;
    SimState& state = simulation.state();
    begin_tick(state);
    const Rulebook& rules = state.rules();
    const Bindings bindings = bindings_of(state.world, line.as, line.target);
    if (line.action == none<ActionId>) {
        apply_effects(state.world, state, line.effects, bindings);
        init_spawned(state);
        return {};
    }
    if (bindings.my_slot == no_slot) return rules.spawn_names[line.as].name + " is gone";
    command::Order order{command::Order::By::script, bindings.me.id, rules.actions[line.action].name,
                         bindings.target.id};
    if (line.to.type != PositionExprType::absent) {
        order.to = script_position(state, line.to, bindings);
        if (!order.to) return "there is no such place as " + line.to.text;
    }
    return simulation.apply(order).message;
}

void with_true_state(const Simulation& simulation, SpawnNameId as, const std::function<void(EvalContext&)>& use) {
    const FloatModeGuard float_mode;
    const SimState& state = simulation.state();
    WorldEvalContext context(state.world, state, bindings_of(state.world, as));
    use(context);
}

}  // namespace hearsay
