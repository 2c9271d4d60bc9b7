#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::replay {

/// By group and name: `actions`, `attack`.
using Totals = std::map<std::pair<std::string, std::string>, double>;

/// Adds up what happens in a simulation from now on. Keeps the reference.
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
