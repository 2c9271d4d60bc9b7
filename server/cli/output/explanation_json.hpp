#pragma once

#include "cli/output/output.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::cli {

/// The explanation in the protocol's shape, plus its `text`. Ids are numbers, enums are lower-case words, and absent
/// values are null.
Json explanation_as_json(const v1::Because& because);

}  // namespace hearsay::cli
