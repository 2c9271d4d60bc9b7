#pragma once

#include <cstdint>
#include <string>

#include "net/wire_fwd.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// A map, encoded once for every client.
struct EncodedMap {
    uint64_t digest = 0;  ///< Never 0.
    std::string message;  ///< A serialized ServerMessage whose welcome has nothing but the map.
};

EncodedMap encode_map(const Terrain& terrain);

/// Fills in the clock and the tables that updates index. Nothing in them is hidden from players.
void describe_rules(const Rulebook& rules, v1::Welcome& welcome);

}  // namespace hearsay::net
