#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/map_source.hpp"
#include "core/math/position.hpp"
#include "core/table.hpp"
#include "rules/behavior.hpp"
#include "rules/builtin_actions.hpp"
#include "rules/kind.hpp"

namespace hearsay {

struct Stat {
    std::string name;
    double min = -infinity, max = infinity;
    bool visible = false;
    int visible_index = -1;         ///< Its index in Rulebook::visible_stats.
    bool to_owner = false;          ///< `visible: owner` or `agents`. Of clients, only its avatar's is sent it.
    Expression min_rule, max_rule;  ///< For a bound that varies. Its constant is then infinite.
    std::string was;                ///< Its name under earlier rules, or empty.
};

struct Concept {
    std::string name;
    float strength = 1;
    float halvings_per_tick = 0;  ///< 0 for `half_life: forever`.
    float spreads = 0;
    bool adds = false;
    Location where;
    std::string was;  ///< Its name under earlier rules, or empty.
};

struct Action {
    std::string name;
    ActivityTagId activity_tag{};
    ActionTraits traits = custom_action_traits;
    const BuiltinAction* builtin_row = nullptr;  ///< In `builtin_actions`, if it is one.
    float range_m = 1;
    Ticks duration = 0, cooldown = 0;
    float noise_m = 0;
    /// For those of the four that are expressions. Such a `duration` is then one tick, and such a `cooldown` forever.
    Expression range_rule, duration_rule, cooldown_rule, noise_rule;
    bool varies = false;  ///< It has one of those.
    Expression condition;
    Effects effects;
    bool external = false;
    Ticks timeout = 0;   ///< For the answer to an external action.
    std::string client;  ///< A JSON object, or empty.
    Location where;
};

struct Label {
    std::string name;
    bool is_criterion = false;
    KindSet kinds;  ///< A kind and all that extend it, or those with the tag. Empty for a criterion.
};

struct Named {
    std::string name;
};

struct TaskStep {
    LabelId at = none<LabelId>;
    Ticks duration = 0;
};

struct Task {
    std::string name;
    ActivityTagId activity_tag{};
    std::string type;  ///< Empty for a task at a smart object's spot.
    LabelId role{};
    std::vector<TaskStep> steps;  ///< A plain `duration` is one step.
    Effects effects;
    TaskId then = none<TaskId>;
    LabelId items = none<LabelId>;
    Location where;
};

/// At a point, or else in an area, or with neither, anywhere walkable.
struct Placement {
    struct Heights {
        float low_m = 0, high_m = 0;
    };

    std::optional<Position> at;
    std::optional<Aabb2> area;
    Location where;
    std::optional<Heights> heights;  ///< If they were written. On a mesh, loading puts `at` on its storey.
    std::vector<Vec2> outline;       ///< The shape within `area`. Empty when it fills `area`.
    bool is_drawn = false;           ///< It is an object of the map.
};

struct Spawn {
    KindId kind{};
    uint32_t count = 1;
    Placement placement;
    float facing_degrees = 0;
    SpawnNameId name = none<SpawnNameId>;
    std::vector<StatValue> stats;
    Ticks respawn = forever;
    Location where;
    std::vector<StatRule> start_rules;
    std::vector<Position> route;
    std::vector<std::optional<float>> route_heights;  ///< As written, for the points of a list.
    Location route_where;
    bool is_route_a_reference = false;  ///< To an object of the map, by its id.
    bool gives_facing = false;
};

struct Players {
    KindId kind{};
    Placement placement;
    std::vector<ActionId> can;
    std::vector<StatId> reset;  ///< What a death resets, beside the stats that the kind's `dies_when` reads.
    Ticks respawn = 0;
};

/// An area that leads to a point in another zone.
struct Portal {
    Aabb2 area;
    std::string zone;
    Vec2 at;
    float height = 0;  ///< Of `at`, where the other zone has a 3D level.
    Location where;
    std::optional<Placement::Heights> heights;  ///< Of `area`, if they were written.
};

/// Either an action that `as` takes, or effects.
struct ScriptLine {
    Tick at = 0;
    SpawnNameId as = none<SpawnNameId>;
    ActionId action = none<ActionId>;
    SpawnNameId target = none<SpawnNameId>;
    PositionExpr to;
    Effects effects;
    Location where;
};

/// `at` is `always` over one tick, `during` is `always` over several, and `by` is `sometime` from tick 0.
struct Expectation {
    enum class Mode : uint8_t { always, sometime };
    Mode mode = Mode::always;
    Tick from = 0, to = 0;  ///< Both included.
    SpawnNameId as = none<SpawnNameId>;
    Expression that;
    Location where;
};

/// Level of detail.
struct Detail {
    float near_m = 60;
    float far_rate = 0.25F;  ///< Thinks a second.
};

/// The parts of the format that a world makes use of. The simulation skips the work for the rest.
struct FeaturesUsed {
    bool varying_speed = false;  ///< By an expression or a `pace`.
    bool blocks = false;
    bool solid = false;
    bool each = false;
    bool change = false;
    bool progress = false;
    bool varying_sight = false, varying_actions = false;
    bool aims = false;
    bool spawn_facing = false;
    bool touch = false;    ///< Projectiles, or `on_touch`.
    bool travels = false;  ///< Some kind does not walk all floor, and only floor, at one cost.
    bool avoids = false;
    bool sequences = false;
    bool hiding = false, disguises = false, gain = false;
    bool stealth = false;  ///< Any of those three.
};

/// So that the sum of two times fits in a Ticks.
constexpr int longest_ticks = 1'000'000'000;

/// A world's files, compiled. Never changed once loaded, so every thread may read it.
struct Rulebook {
    uint64_t seed = 1;
    int tick_rate = 20;
    double day_length_s = 24 * 60;
    double start_hour = 12;
    std::optional<Detail> detail;  ///< Without it, every entity is near.
    MapSource map;
    DistanceMetric metric;

    Table<StatId, Stat> stats;
    std::vector<StatId> visible_stats;
    Table<ConceptId, Concept> concepts;
    Table<ActionId, Action> actions;
    Table<BehaviorId, Behavior> behaviors;
    Table<OptionId, Option> options;
    Table<KindId, Kind> kinds;
    Table<LabelId, Label> labels;
    Table<ActivityTagId, Named> activity_tags;
    Table<TaskId, Task> tasks;
    Table<SpawnNameId, Named> spawn_names;

    std::vector<Spawn> spawns;  ///< The `spawn` list, then the map's objects.
    std::optional<Players> players;
    std::vector<Portal> portals;
    std::vector<ScriptLine> script;  ///< In order of time, and as written within a tick.
    std::vector<Expectation> expectations;

    std::vector<StatId> owner_stats;     ///< Those that are `to_owner`.
    ActionId every = none<ActionId>;     ///< Its row of `actions`, if some kind has `every`.
    ActionId on_touch = none<ActionId>;  ///< The same for `on_touch`.
    FeaturesUsed uses;

    const ActionTraits& traits_of(ActionId action) const { return actions[action].traits; }

    /// An option that does a behavior has the default traits.
    const ActionTraits& traits_of(const Option& option) const {
        static constexpr ActionTraits of_behavior;
        return option.action == none<ActionId> ? of_behavior : traits_of(option.action);
    }

    float seconds(Tick ticks) const { return static_cast<float>(static_cast<double>(ticks) / tick_rate); }
    Ticks ticks(double time_s) const { return static_cast<Ticks>(time_s * tick_rate + 0.5); }

    /// For a time of the rules. One above 0 is at least a tick, and one below is 0.
    Ticks whole_ticks(double time_s) const {
        return time_s > 0 ? static_cast<Ticks>(std::clamp<double>(time_s * tick_rate + 0.5, 1, longest_ticks)) : 0;
    }

    float hour_at(Tick now) const {
        const double hours = start_hour + 24 * static_cast<double>(now) / (day_length_s * tick_rate);
        const auto hour = static_cast<float>(hours - 24 * std::floor(hours / 24));
        return hour < 24 ? hour : 0;
    }
};

}  // namespace hearsay
