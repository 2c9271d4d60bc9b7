#pragma once

#include <vector>

#include "model/tally.hpp"
#include "rules/names.hpp"

namespace hearsay {

/// One sighting of a Problem.
struct Flag {
    Problem problem{};
    KindId kind = none<KindId>;
    OptionId option = none<OptionId>;
    EntityId agent = invalid_entity;
};

using Flags = std::vector<Flag>;

}  // namespace hearsay
