#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/text/diagnostic.hpp"
#include "model/cost_meter.hpp"
#include "sim/simulation.hpp"

/// What the rules cost. Profiling slows the ticks, and changes no result.
namespace hearsay {

struct KindCost {
    std::string kind;
    std::array<Cost, cost_type_count> parts{};  ///< By CostType.

    int64_t nanoseconds() const;
};

/// An option or an effect, summed over the kinds that use it.
struct RuleCost {
    std::string name;  ///< `behavior.option`. For an effect, what goes before its text.
    Location where;
    Cost cost;
};

/// Each list has the costliest first.
struct Profile {
    std::vector<KindCost> kinds;
    std::vector<RuleCost> options, effects;
};

void start_profile(Simulation& simulation, CostClock clock);

/// Of the ticks since `start_profile`, or since a later reload.
Profile profile_of(const Simulation& simulation);

}  // namespace hearsay
