#pragma once

#include "hearsay/save/v1/journal.pb.h"
#include "model/command.hpp"
#include "sim/blueprint.hpp"
#include "store/codec/coding.hpp"

namespace hearsay::store {

void write_command(const Command& command, saved::Command& out);
Command read_command(const saved::Command& from);

void write_rules(const Blueprint& blueprint, saved::Rules& out);

/// Loads the saved files, unless `likely` is given and was loaded from the very same. Throws InputError.
Blueprint read_rules(const saved::Rules& from, const Blueprint* likely = nullptr);

/// Whether both were loaded from the same bytes, under the same limits.
bool has_same_sources(const Blueprint& one, const Blueprint& other);

}  // namespace hearsay::store
