#pragma once

#include <vector>

#include "model/counters.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// One sighting of a Problem.
struct ProblemReport {
    Problem problem{};
    KindId kind = none<KindId>;
    OptionId option = none<OptionId>;
    EntityId agent = invalid_entity;
};

using ProblemReports = std::vector<ProblemReport>;

}  // namespace hearsay
