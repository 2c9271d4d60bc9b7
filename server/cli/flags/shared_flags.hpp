#pragma once

#include <optional>

#include "cli/flags/flags.hpp"
#include "core/limits.hpp"
#include "sim/api/lookup.hpp"

/// Flags that mean the same in every command that has them.
namespace hearsay::cli {

/// The positional WORLD, for `locate_world`. It is required unless `world` already holds a default.
void add_world_argument(Flags& flags, std::string& world);

/// A --max-* flag for each limit. Returns --max-mind-bytes.
const Flag& add_limit_flags(Flags& flags, Limits& limits);

/// One more --max-* flag, listed with those.
Flag& add_limit_flag(Flags& flags, std::string name, uint64_t& limit, std::string help);

/// Also sets `threads` to its default, the cores that this process may use.
void add_threads_flag(Flags& flags, int& threads);

void add_seed_flag(Flags& flags, std::optional<uint64_t>& seed);

/// --audience: the server's name in a token's `aud` claim.
void add_audience_flag(Flags& flags, std::string& audience, std::string help);

/// --by, which says how to read ENTITY.
void add_lookup_flag(Flags& flags, Lookup& by);

void add_json_flag(Flags& flags, bool& json);

}  // namespace hearsay::cli
