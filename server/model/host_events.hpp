#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "core/math/position.hpp"

// The events that a tick sends to hosts. Both hold names, not indexes, so they survive a reload.
namespace hearsay {

/// The output of an `emit` effect.
struct Emission {
    struct Value {
        std::string text;  ///< As written: `actor`, `me.level`.
        bool is_entity = false;
        double number = 0;  ///< May be NaN, when read from an entity that is gone.
        EntityId entity = invalid_entity;
        std::string kind;  ///< The entity's. Empty for no entity, and for an owner that is gone.
    };

    std::string name;
    std::vector<Value> values;
};

/// An `external` action that has come due, and has passed the checks of range and walls. command::Answer ends it.
struct DueIntent {
    uint64_t number = 0;  ///< Rises from 1, and is never used again in this world.
    std::string action;
    EntityId actor = invalid_entity, target = invalid_entity;
    Position position;    ///< The actor's.
    Tick expires_at = 0;  ///< It fails on this tick, unless answered before.
    std::optional<Position> aim;
};

}  // namespace hearsay
