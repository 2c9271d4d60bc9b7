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
    /// One for each failed expectation: its file and line, the values in the expression, and the agent's explanation.
    std::vector<std::string> failures;
};

/// The scenario test runner: runs a world to the last time that its script or expectations name, and checks them.
/// `files` are its sources, for quoting in failures.
ScenarioReport run_scenario(const WorldAsset& asset, const Files& files, const SimulationOptions& options);

}  // namespace hearsay
