#pragma once

#include "net/transport/chunk.hpp"
#include "rules/rulebook.hpp"

namespace hearsay::net {

/// Serialized Welcomes with nothing but the clock and the tables that updates index.
struct EncodedRules {
    SharedBytes for_players;
    SharedBytes for_others;  ///< With the concepts and the portals too.
};

EncodedRules encode_rules(const Rulebook& rules);

}  // namespace hearsay::net
