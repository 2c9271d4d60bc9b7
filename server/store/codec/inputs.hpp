#pragma once

#include "hearsay/save/v1/journal.pb.h"
#include "model/command.hpp"
#include "sim/loading/world_asset.hpp"
#include "store/codec/context.hpp"

namespace hearsay::store {

void write_command(const Command& command, saved::Command& out);
Command read_command(const saved::Command& from, const Terrain& terrain);

void write_rules(const WorldAsset& asset, saved::Rules& out);

/// Compiles the saved files, or reuses `likely` if it was loaded from identical ones. Throws InputError.
WorldAsset read_rules(const saved::Rules& from, const WorldAsset* likely = nullptr);

/// Whether both were loaded from the same bytes, under the same limits.
bool has_same_sources(const WorldAsset& one, const WorldAsset& other);

}  // namespace hearsay::store
