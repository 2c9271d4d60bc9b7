#pragma once

#include <stdexcept>
#include <string>

#include "core/ids.hpp"

/// Finding an entity by its id in digits, its spawn name or its player's name.
namespace hearsay {

struct SimState;

/// Numbered as on the wire.
enum class Lookup : uint8_t { any, id, spawn, player };

struct EntityQuery {
    std::string text;
    Lookup by = Lookup::any;
};

/// Its message says how to choose.
class AmbiguousQuery : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The entity that the query stands for now, alive or not; or nobody. Throws AmbiguousQuery. The dead and players who
/// are away count, so that the meaning of a name does not change as its bearer comes and goes.
EntityId entity_named(const EntityQuery& query, const SimState& state);

/// The same, if it is alive.
EntityId living_entity_named(const EntityQuery& query, const SimState& state);

/// Whether the query could have stood for somebody by now.
bool is_known(const EntityQuery& query, const SimState& state);

bool may_have_existed(EntityId id, const SimState& state);

}  // namespace hearsay
