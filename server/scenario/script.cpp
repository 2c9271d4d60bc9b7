#include <algorithm>

#include "scenario/scenario.hpp"
#include "sim/api/scripting.hpp"

namespace hearsay {

std::vector<Diagnostic> run_script(Simulation& simulation) {
    std::vector<Diagnostic> warnings;
    for (const ScriptLine& line :
         std::ranges::equal_range(simulation.rules().script, simulation.scene().tick, {}, &ScriptLine::at)) {
        if (const std::string fault = run_script_line(simulation, line); !fault.empty())
            warnings.push_back({line.where, "this script line did nothing: " + fault, Severity::warning});
    }
    return warnings;
}

}  // namespace hearsay
