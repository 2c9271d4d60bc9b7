#pragma once

#include <span>
#include <string_view>

#include "rules/yaml/value.hpp"

namespace hearsay::loading {

/// Every sort of mapping with fixed keys. A test holds schema/world.schema.json to this list.
std::span<const KeySet> key_sets();

const KeySet& keys_of(std::string_view name);

}  // namespace hearsay::loading
