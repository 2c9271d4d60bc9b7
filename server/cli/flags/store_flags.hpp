#pragma once

#include "cli/flags/flags.hpp"
#include "core/limits.hpp"
#include "store/store_options.hpp"

namespace hearsay::cli {

/// --data, and the flags that go with it.
void add_store_flags(Flags& flags, store::StoreOptions& options);

/// After parsing. The default of --max-mind-bytes differs between containers, and must not shut out a saved world.
void settle_mind_limit(const Flag& mind_limit, const store::StoreOptions& options, Limits& limits);

}  // namespace hearsay::cli
