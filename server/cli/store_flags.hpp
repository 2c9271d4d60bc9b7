#pragma once

#include "cli/flags.hpp"
#include "store/store_options.hpp"

namespace hearsay::cli {

/// --data, and the flags that go with it.
void add_store_flags(Flags& flags, store::StoreOptions& options);

}  // namespace hearsay::cli
