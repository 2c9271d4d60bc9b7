#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/vec3.hpp"
#include "core/table.hpp"
#include "core/terrain_types.hpp"
#include "core/text/diagnostic.hpp"
#include "rules/effect.hpp"

namespace hearsay {

/// Further than this from where it spawned, a thing is misplaced.
constexpr float misplaced_m = 1;

/// One share of a perception budget. No kind is in two shares.
struct AttentionQuota {
    std::string name;
    KindSet kinds;
    int attention = 0;
};

struct Sight {
    float range_m = 0;
    float angle_degrees = 120;
    KindSet notices;  ///< Every kind, when the key is left out.
    int attention = 16;
    Ticks forget = 0;  ///< Set for blind kinds too, which still get sightings of whoever acts on them.
    KindSet trails;
    float merge_m = 2;
    std::vector<AttentionQuota> shares;  ///< In place of `attention`, if there are any.
    Expression range_rule;               ///< For a range that varies. `range_m` is then an estimate.
    Expression gain;                     ///< Awareness a second. Empty where sight is instant.
};

struct Criterion {
    Expression condition;  ///< Empty when this kind has no such criterion.
    Ticks cache = 0;
    KindSet possible;  ///< The kinds that the condition's `is` tests do not rule out.
};

struct SynthesisRule {
    Expression condition;
    ConceptId remember{};
    float strength = 1;        ///< The entry's, or else the concept's.
    Expression strength_rule;  ///< Replaces `strength`, when that varies.
    bool about_target = false;
};

/// An entry of `appears_as`.
struct DisguiseRule {
    Expression condition;
    KindId kind{};
};

/// An entry of `every`.
struct Timer {
    Ticks period = forever;
    Effects effects;
};

struct StatValue {
    StatId stat{};
    double value = 0;
};

/// A kind's own think rate far from every avatar and puppet.
struct FarThink {
    float beyond_m = 0;
    float rate = 0;
};

struct VisibleStat {
    StatId stat{};
    int visible_index = 0;
};

enum class Known : uint8_t { on_sight, common, at_start };

/// A slot of a smart object: where an agent stands to do a task.
struct Spot {
    LabelId role{};
    Vec2 at;
    KindId prop = none<KindId>;
    Vec2 prop_at;
    Ticks prepare = 0;
};

struct Rays {
    float fov_degrees = 90, offset_degrees = 45, range_m = 10;
    int count = 9;
};

struct Steering {
    std::string net_file;  ///< Already resolved against the world's folder.
    float turn_rate_degrees = 180, acceleration = 4;
    LabelId food = none<LabelId>, avoid = none<LabelId>, predator = none<LabelId>;
    Location where;
};

/// An entry of `avoids`.
struct Avoided {
    LabelId label{};
    float radius_m = 2;
    float cost = 20;  ///< Of a metre of path.
};

/// An entity archetype, with everything that it inherits merged in.
struct Kind {
    std::string name;
    LabelId label{};
    KindId parent = none<KindId>;
    std::vector<std::string> tags;
    float radius_m = 0.3F;
    float speed = 0;          ///< If it varies, the estimate that other agents use: always above 0.
    uint8_t mobility = 0;     ///< 0 for a plain walker, and otherwise 1 more than its index in MapSource::mobilities.
    bool stats_vary = false;  ///< It has `drift_rules` or `bounded` stats.

    Table<StatId, std::optional<double>> stats;  ///< A row for every stat in the world; empty where the kind lacks it.
    std::vector<VisibleStat> visible_stats;      ///< Those that it has.
    std::vector<StatValue> drift;                ///< Change per second.
    Expression dies_when;
    Effects on_death;
    Ticks lifetime = forever;

    bool is_agent = false;
    Sight sight;  ///< Blind when its range is 0.
    int sighting_slots = 64, association_slots = 64;
    int common_candidates = 64;  ///< `memory.common`: the max commonly known candidates that one option scores.
    bool forget_removed = false;
    float think_rate = 5;
    std::optional<FarThink> far_think;
    bool is_always_near = false;                                           ///< `detail: near`.
    Table<LabelId, Criterion> criteria;                                    ///< For an agent, a row for every label.
    Table<ActionId, std::vector<SynthesisRule>> synthesis;                 ///< For an agent, a row for every action.
    BehaviorId behavior = none<BehaviorId>, secondary = none<BehaviorId>;  ///< Before `replace`.
    Table<BehaviorId, BehaviorId> replace;  ///< For an agent, what each behavior stands for: usually itself.

    Known known = Known::on_sight;
    bool portable = false;
    Ticks use_time = 0;
    Vec2 stand_at;
    Effects on_use;

    std::vector<Spot> spots;
    std::vector<TaskId> tasks;
    bool is_prop = false;  ///< Some spot has it as its prop.

    std::optional<Rays> rays;
    std::optional<Steering> steering;

    // Values written as expressions. `stats` holds 0 for such a stat, and `drift` leaves it out.
    Expression speed_rule;
    std::vector<StatRule> start_rules, drift_rules;
    std::vector<StatId> bounded;  ///< Those of its stats whose `min` or `max` varies.

    bool solid = false;  ///< Nobody squeezes past it, unless it is being carried.
    Expression blocks;
    BodySize body_size;
    Vec3 size{1, 1, 2};  ///< Of the box that `blocks` shuts on a 3D level.
    std::vector<Timer> timers;
    Ticks every = forever;  ///< The greatest common divisor of their periods.
    bool attached = false;
    bool is_projectile = false;  ///< It flies along its heading, and does not walk or collide.
    Effects on_touch;
    KindSet touches;             ///< What a projectile or an `on_touch` meets. Empty for any other kind.
    bool tracks_motion = false;  ///< Its thoughts read the facing or the speed of others.
    std::string client;          ///< A JSON object, or empty.

    std::vector<Avoided> avoids;
    TravelCosts travels;

    /// Empty, or a row for every concept. A concept with no list is believed as it is told.
    Table<ConceptId, std::optional<std::vector<SynthesisRule>>> told;
    Expression hidden_when;
    std::vector<DisguiseRule> appears_as;

    Location where;
    std::string was;  ///< Its name under earlier rules, or empty. It is not inherited.

    bool flies_or_touches() const { return is_projectile || !on_touch.empty(); }
    /// Null for a concept that it believes as it is told.
    const std::vector<SynthesisRule>* told_rules(ConceptId id) const {
        return raw(id) < told.size() && told[id] ? &*told[id] : nullptr;
    }
    bool is_door() const { return !blocks.empty() && !on_use.empty(); }
    bool is_item() const { return portable || known != Known::on_sight; }
};

}  // namespace hearsay
