#pragma once

#include <span>
#include <string_view>

#include "rules/yaml/value.hpp"

namespace hearsay::loading {

/// The allowed keys of each mapping in the world format. A test checks schema/world.schema.json against this list.
std::span<const KeySet> key_sets();

const KeySet& keys_of(std::string_view name);

}  // namespace hearsay::loading
