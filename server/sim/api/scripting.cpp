#include "sim/api/scripting.hpp"

#include "actions/effects.hpp"
#include "core/math/float_mode.hpp"
#include "core/optional_if.hpp"
#include "mind/evaluation/influence.hpp"
#include "sim/inspection/bindings.hpp"
#include "sim/phases/phases.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {
namespace {

std::optional<Position> script_position(const SimState& state, const PositionExpr& position, const Bindings& bindings) {
    WorldEvalContext world_context(state.world, state, bindings);
    if (position.type != PositionExprType::home_of || state.mind_at(bindings.my_slot) != nullptr)
        return evaluate_place(position.place, world_context);
    // A body with no mind knows what it carries too.
    const Node& place = position.place.root();
    const SelfState self = state.world.self_at(bindings.my_slot);
    return optional_if(state.rules().labels[place.name_as<LabelId>()].kinds.has(self.carried.kind), self.carried_home);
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
