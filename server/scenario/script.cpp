#include <algorithm>

#include "actions/effects.hpp"
#include "mind/evaluation/influence.hpp"
#include "scenario/bindings.hpp"
#include "scenario/scenario.hpp"
#include "sim/phases/phases.hpp"

namespace hearsay {
namespace {

std::optional<Vec2> position_for(const SimState& state, const PositionExpr& position, const Bindings& bindings) {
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

/// Returns why the line could not be run, or nothing.
std::string run_line(Simulation& simulation, const ScriptLine& line) {
    SimState& state = simulation.state();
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
        order.to = position_for(state, line.to, bindings);
        if (!order.to) return "there is no such place as " + line.to.text;
    }
    return simulation.apply(order).message;
}

}  // namespace

std::vector<Diagnostic> run_script(Simulation& simulation) {
    std::vector<Diagnostic> warnings;
    for (const ScriptLine& line :
         std::ranges::equal_range(simulation.rules().script, simulation.scene().tick, {}, &ScriptLine::at)) {
        begin_tick(simulation.state());
        if (const std::string fault = run_line(simulation, line); !fault.empty())
            warnings.push_back({line.where, "this script line did nothing: " + fault, Severity::warning});
    }
    return warnings;
}

}  // namespace hearsay
