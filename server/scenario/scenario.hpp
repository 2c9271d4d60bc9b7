#pragma once

#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace hearsay {

/// Applies the script lines of the tick that is about to run. Returns a warning for each that was refused.
std::vector<Diagnostic> run_script(Simulation& simulation);

struct ScenarioReport {
    size_t expectations = 0;
    Tick ticks = 0;
    /// One for each that failed: the file and line, the values inside the expression, and the agent's explanation.
    std::vector<std::string> failures;
};

/// Runs a world to the last time that it names. `files` are those it was loaded from, for quoting.
ScenarioReport run_scenario(const WorldAsset& asset, const Files& files, const SimulationOptions& options);

}  // namespace hearsay
