#include <array>
#include <cmath>
#include <stdexcept>

#include "fuzz/targets.hpp"
#include "rules/checks/interval.hpp"
#include "rules/loader.hpp"
#include "sim/inspection/bindings.hpp"
#include "sim/sim_state.hpp"

namespace hearsay::fuzz {
namespace {

/// Run for a while, so that its agents have something to remember.
const SimState& lived_in_yard() {
    static const std::unique_ptr<Simulation> simulation = [] {
        auto fresh = std::make_unique<Simulation>(yard(), SimulationOptions{});
        for (int tick = 0; tick < 20; ++tick) fresh->tick();
        return fresh;
    }();
    return simulation->state();
}

/// The loader's warnings rest on these bounds, so a value outside them is a fault.
void check_value(const Expression& expression) {
    if (expression.empty()) return;
    const SimState& state = lived_in_yard();
    WorldEvalContext world_context(state.world, state, bindings_of(state.world, SpawnNameId{0}, SpawnNameId{1}));
    const double value = evaluate(expression, world_context);
    const loading::Interval bounds = loading::interval_of(expression, [](const Node&) { return loading::Interval{}; });
    if (std::isnan(value) ? !bounds.may_be_nan : value < bounds.low || value > bounds.high)
        throw std::logic_error(expression.text + " is " + std::to_string(value) + ", which is outside its bounds");
}

}  // namespace

/// The input is one effect, such as `me.life = 1 + 2`, with the yard's names in scope.
bool try_expression(std::string_view input) {
    Effects effects;
    try {
        effects = compile_effects(std::array{std::string(input)}, *yard().rules, small_limits);
    } catch (const InputError&) {
        return false;
    }
    check_value(effects.at(0).value);
    check_value(effects.at(0).y);
    return true;
}

}  // namespace hearsay::fuzz
