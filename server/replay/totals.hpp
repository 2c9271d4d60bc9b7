#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::replay {

/// Keyed by group and name, such as `actions` and `attack`.
using Totals = std::map<std::pair<std::string, std::string>, double>;

/// Accumulates a simulation's totals from construction on. Keeps the reference.
class TotalsCollector {
public:
    explicit TotalsCollector(const Simulation& simulation);

    /// After each tick.
    void note_tick();

    /// `actions`, `deaths`, `emitted` and `problems` so far; `population` and `mean_stats` now.
    Totals totals() const;

private:
    const Simulation& simulation_;
    Totals counted_;
};

}  // namespace hearsay::replay
