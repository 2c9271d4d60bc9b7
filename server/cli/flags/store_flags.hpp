#pragma once

#include "cli/flags/flags.hpp"
#include "core/limits.hpp"
#include "store/store_options.hpp"

namespace hearsay::cli {

/// --data, and the flags that go with it.
void add_store_flags(Flags& flags, store::StoreOptions& options);

/// Call after parsing. The default of --max-mind-bytes varies by container, and must not stop a saved world loading.
void settle_mind_limit(const Flag& mind_limit, const store::StoreOptions& options, Limits& limits);

}  // namespace hearsay::cli
