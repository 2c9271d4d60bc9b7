#pragma once

#include <stdexcept>
#include <string>

#include "sim/simulation.hpp"

/// Finding an entity by its id in digits, its spawn name or its player's name.
namespace hearsay {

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

/// The entity that the query names now, alive or not, or `invalid_entity`. Throws AmbiguousQuery. Dead entities and
/// absent players count, so that the meaning of a name does not change as its entity comes and goes.
EntityId entity_named(const EntityQuery& query, const Simulation& simulation);

/// The same, if it is alive.
EntityId living_entity_named(const EntityQuery& query, const Simulation& simulation);

/// Whether the query could have named an entity by now.
bool is_known(const EntityQuery& query, const Simulation& simulation);

/// The entity that last had the spawn name, alive or not; or `invalid_entity`.
EntityId entity_with_spawn_name(const Simulation& simulation, SpawnNameId name);

}  // namespace hearsay
