#pragma once

#include "cli/output.hpp"
#include "net/wire_fwd.hpp"

namespace hearsay::cli {

/// Shaped as the protocol has it. Ids are numbers, enum values plain words, and whatever is absent null.
Json explanation_as_json(const v1::Explanation& explanation);

}  // namespace hearsay::cli
