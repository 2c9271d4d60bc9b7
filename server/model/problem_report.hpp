#pragma once

#include <vector>

#include "core/fields/fields.hpp"
#include "model/counters.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// One occurrence of a Problem.
struct ProblemReport {
    Problem problem{};
    KindId kind = none<KindId>;
    OptionId option = none<OptionId>;
    EntityId agent = invalid_entity;

    HEARSAY_FIELDS(problem, as_required(kind), as_required(option), agent)
};

using ProblemReports = std::vector<ProblemReport>;

}  // namespace hearsay
