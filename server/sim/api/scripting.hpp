#pragma once

#include <functional>
#include <string>

#include "sim/simulation.hpp"

/// Running the rules' script lines and expressions on the true state of the world.
namespace hearsay {

/// Between ticks. Returns why the line did nothing, or an empty string.
std::string run_script_line(Simulation& simulation, const ScriptLine& line);

/// Calls `use` with a context in which expressions read the true state, as the entity named `as`, which may be `none`.
void with_true_state(const Simulation& simulation, SpawnNameId as, const std::function<void(EvalContext&)>& use);

}  // namespace hearsay
