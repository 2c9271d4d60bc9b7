#pragma once

#include "cli/flags/flags.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::cli {

void add_zone_flags(Flags& flags, cluster::ZoneOptions& zone);

/// After parsing: throws UsageError for flags that do not go together, and gives the simulation its zone's number.
void finish_zone_flags(shard::ShardOptions& options);

}  // namespace hearsay::cli
