#pragma once

#include <array>
#include <string_view>

#include "rules/names.hpp"

namespace hearsay {

/// What the loader, minds and bodies need to know about an action. They ask this, and never which action it is.
struct ActionTraits {
    /// What causes its events. Only what is `performed` can be chosen or ordered; the rest is only witnessed.
    enum class Cause : uint8_t { performed, sighting, death, periodic_effect };

    enum class Movement : uint8_t {
        none,
        approach,  ///< Into range of its target, if it has one.
        travel,    ///< To its `to`, or else until it touches its target.
        flee,      ///< Away from its target, or from an order's position.
        wander,
        steer,  ///< As the kind's `steering` decides.
    };

    enum class Ending : uint8_t {
        replaced,  ///< It runs until another action replaces it.
        arrival,   ///< It ends where its movement does.
        effect,    ///< After its duration its `apply` hook changes the world, and it is witnessed.
        task,      ///< It reserves a task, which moves the body and ends the action.
    };

    Cause cause = Cause::performed;
    Movement movement = Movement::none;
    Ending ending = Ending::replaced;
    bool needs_target = false;
    bool uses_smart_object = false;  ///< It is done standing still at the target's `stand_at`, for its `use_time`.
    bool aims = false;               ///< `aim: point`. It is done to a place, which is Intent::look_at.
    bool allows_steps = false;       ///< `while_moving`.
    bool moves_item = false;         ///< Witnesses update their sighting of its target.
    bool blinds = false;             ///< The actor sees nothing while it runs.
    bool does_nothing = false;       ///< It only stops what ran before, so it may count as instant.
    bool cannot_fail = false;
    bool any_player_may = false;  ///< It need not be in `players.can`.

    constexpr bool is_performed() const { return cause == Cause::performed; }
    constexpr bool is_death() const { return cause == Cause::death; }
    constexpr bool travels() const { return movement == Movement::travel; }
    constexpr bool flees() const { return movement == Movement::flee; }
    constexpr bool wanders() const { return movement == Movement::wander; }
    constexpr bool steers() const { return movement == Movement::steer; }
    constexpr bool reaches_for_target() const { return movement == Movement::approach || travels(); }
    constexpr bool is_endless() const { return ending == Ending::replaced; }
    constexpr bool takes_effect() const { return ending == Ending::effect; }
    constexpr bool runs_task() const { return ending == Ending::task; }
};

/// Of the actions that a world defines.
inline constexpr ActionTraits custom_action_traits{.movement = ActionTraits::Movement::approach,
                                                   .ending = ActionTraits::Ending::effect};

struct BuiltinAction {
    std::string_view name;
    ActionTraits traits;
};

/// Add a row at the end, and its hooks in actions/action_hooks.cpp.
inline constexpr auto builtin_actions = [] {
    using Cause = ActionTraits::Cause;
    using Movement = ActionTraits::Movement;
    using Ending = ActionTraits::Ending;
    return std::to_array<BuiltinAction>({
        {"idle", {.does_nothing = true, .cannot_fail = true, .any_player_may = true}},
        {"sleep", {.blinds = true, .cannot_fail = true}},
        {"wander", {.movement = Movement::wander, .cannot_fail = true}},
        {"move", {.movement = Movement::travel, .ending = Ending::arrival, .any_player_may = true}},
        {"flee", {.movement = Movement::flee, .needs_target = true}},
        {"tell", {.movement = Movement::approach, .ending = Ending::effect, .needs_target = true}},
        {"take", {.movement = Movement::approach, .ending = Ending::effect, .needs_target = true, .moves_item = true}},
        {"drop", {.movement = Movement::approach, .ending = Ending::effect, .moves_item = true}},
        {"use",
         {.movement = Movement::approach, .ending = Ending::effect, .needs_target = true, .uses_smart_object = true}},
        {"work", {.ending = Ending::task}},
        {"steer", {.movement = Movement::steer}},
        {"seen", {.cause = Cause::sighting}},
        {"death", {.cause = Cause::death}},
    });
}();

/// The first rows have the same ids in every world, and no world may reuse their names. Never raise this number. Later
/// rows come after a world's own actions and give way to its names, so that adding one changes no existing world.
constexpr size_t reserved_action_count = 13;

/// For code that makes one of the reserved actions.
namespace builtin {

consteval ActionId id_of(std::string_view name) {
    uint16_t row = 0;
    while (builtin_actions.at(row).name != name) ++row;
    return row < reserved_action_count ? ActionId{row} : none<ActionId>;
}

constexpr ActionId idle = id_of("idle"), sleep = id_of("sleep"), wander = id_of("wander"), move = id_of("move"),
                   flee = id_of("flee"), tell = id_of("tell"), take = id_of("take"), drop = id_of("drop"),
                   use = id_of("use"), work = id_of("work"), steer = id_of("steer"), seen = id_of("seen"),
                   death = id_of("death");

static_assert(idle == ActionId{} && raw(death) + 1 == reserved_action_count, "add new built-in actions at the end");

}  // namespace builtin
}  // namespace hearsay
