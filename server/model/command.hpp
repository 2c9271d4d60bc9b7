#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"

/// Everything that can change a world from outside. Commands hold names, not indexes, so they survive a reload.
namespace hearsay::command {

struct NamedValue {
    std::string name;
    double value = 0;

    HEARSAY_FIELDS(name, value)
};

/// Gives `player` an avatar: the one it has, the one it left with, or a new one. The id is the same each time.
struct Join {
    std::string player;

    // These apply only to a player's first avatar. After a death it respawns with the same kind, at the position that
    // `players` gives, and the stats that are reset start from these.
    std::string kind;  ///< That of `players`, when empty.
    std::optional<Position> at;
    std::vector<NamedValue> stats;
};

/// Takes the avatar out of the world until the next Join.
struct Leave {
    std::string player;
};

/// Drops all that is kept of a player who has left, so that their next Join is a first one.
struct Forget {
    std::string player;
};

/// One tick of walking, by Terrain::slide, at the kind's speed times `direction`, which is clamped to length 1. It ends
/// whatever the entity was ordered to do. A second Step before the tick replaces the first.
struct Step {
    EntityId entity = invalid_entity;
    Vec2 direction;
};

/// An action that replaces the entity's own choice until it ends. Its end is in Scene::ordered_outcomes.
struct Order {
    enum class By : uint8_t {
        player,  ///< Only `move`, `idle` and `players.can`. Refused at once for range, walls, cooldown or its `if`.
        script,  ///< Does not walk into range.
        host,    ///< Walks into range.
    };
    By by = By::host;
    EntityId entity = invalid_entity;
    std::string action;
    EntityId target = invalid_entity;
    std::optional<Position> to;
};

struct Spawn {
    std::string kind;
    Position at;
    float facing_degrees = 0;
    std::vector<NamedValue> stats;
    bool puppet = false;  ///< It has no mind, is never pushed, and moves and acts only when told to.
};

struct Remove {
    EntityId entity = invalid_entity;
};

struct SetStats {
    EntityId entity = invalid_entity;
    std::vector<NamedValue> stats;
};

/// Effects in the world format's syntax. Either entity may be `invalid_entity`.
struct ApplyEffects {
    std::vector<std::string> effects;
    EntityId me = invalid_entity, target = invalid_entity;
};

struct PlantMemory {
    EntityId agent = invalid_entity;
    std::string concept_name;
    EntityId actor = invalid_entity, target = invalid_entity;
    std::optional<Position> position;  ///< The actor's, or else the agent's, when left out.
    std::optional<float> strength;     ///< The concept's, when left out.
};

/// Drops the agent's associations of the concept: all, or those with this actor.
struct EraseMemory {
    EntityId agent = invalid_entity;
    std::string concept_name;
    EntityId actor = invalid_entity;
};

/// Sets a puppet's position from its own server. It is extrapolated at `velocity` until the next, for at most 1 s.
struct MovePuppet {
    EntityId entity = invalid_entity;
    Position position;
    Vec2 velocity;
    std::optional<float> facing_degrees;
};

/// A puppet's action, already validated by its own server: the effects apply and it is witnessed, with no check.
struct PuppetAct {
    EntityId entity = invalid_entity;
    std::string action;
    EntityId target = invalid_entity;
    std::optional<Position> aim;
};

/// A host's reply to one of Scene::due_intents. It takes effect on the next tick, and only the first reply counts.
struct Answer {
    uint64_t intent = 0;
    bool success = false;
};

}  // namespace hearsay::command

namespace hearsay {

using Command =
    std::variant<command::Join, command::Leave, command::Step, command::Order, command::Spawn, command::Remove,
                 command::SetStats, command::ApplyEffects, command::PlantMemory, command::EraseMemory,
                 command::MovePuppet, command::PuppetAct, command::Answer, command::Forget>;

enum class Refusal : uint8_t {
    none,
    no_such_entity,
    no_such_name,
    not_allowed,
    invalid,
    out_of_range,  ///< Too far, behind a wall, or not there at all: a player is not told which.
    cooling_down,
    over_limit,
};

struct CommandResult {
    Refusal refusal = Refusal::none;
    std::string message;               ///< Why it was refused.
    EntityId entity = invalid_entity;  ///< What a Join or a Spawn gave.

    bool ok() const { return refusal == Refusal::none; }
};

}  // namespace hearsay
