#pragma once

#include "cli/output/output.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::cli {

/// The explanation, shaped as the protocol has it, and its `text`. Ids are numbers, enum values plain words, and
/// whatever is absent null.
Json explanation_as_json(const v1::Because& because);

}  // namespace hearsay::cli
