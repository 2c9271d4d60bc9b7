#pragma once

#include <cstdint>

#include "net/transport/chunk.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// A map, encoded once and shared by all clients.
struct EncodedMap {
    uint64_t digest = 0;  ///< Never 0.
    SharedBytes welcome;  ///< A serialized Welcome with nothing but the map.
};

EncodedMap encode_map(const Terrain& terrain);

/// Serialized Welcomes with nothing but the clock and the tables that updates index.
struct EncodedRules {
    SharedBytes for_players;
    SharedBytes for_others;  ///< With the concepts too.
};

EncodedRules encode_rules(const Rulebook& rules);

}  // namespace hearsay::net
