#pragma once

#include <span>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/exact_math.hpp"
#include "model/scene.hpp"
#include "rules/kind.hpp"

namespace hearsay {

/// The view cone (field of view), without its direction.
struct ViewCone {
    float range_m = 0;    ///< 0 when blind.
    float cos_half = -2;  ///< Of half the angle; below -1 for all round.
    float sin_half = 0;

    friend bool operator==(const ViewCone&, const ViewCone&) = default;

    static ViewCone of(float range_m, float angle_degrees) {
        if (angle_degrees >= 360) return {range_m};
        const Vec2 edge = exact::direction(angle_degrees / 2);
        return {range_m, edge.x - 1e-6F, edge.y};  // Slightly wide, so that rounding keeps points on the edge.
    }

    /// Whether an offset from the eye lies in the cone. Walls are not tested.
    bool covers(Vec2 heading, Vec2 offset) const {
        const float squared = length_squared(offset);
        const float ahead = dot(offset, heading);
        return range_m > 0 && squared <= square(range_m) &&
               ahead * std::abs(ahead) >= cos_half * std::abs(cos_half) * squared;
    }
};

/// A kind's sight, with the overrides of the options on the stack applied.
struct SightParams {
    ViewCone view_cone;
    const KindSet* notices = nullptr;
    const KindSet* trails = nullptr;
    float angle_degrees = 0;
    int attention = 0;
    Ticks forget = 0;
    float merge_m = 0;
    const std::vector<AttentionQuota>* shares = nullptr;  ///< In place of `attention`.
};

/// Extra belief data, kept only for items and for entities that cannot move.
struct ItemDetails {
    Position home;
    Vec2 heading{1, 0};
    EntityId holder = invalid_entity;

    friend bool operator==(const ItemDetails&, const ItemDetails&) = default;

    HEARSAY_FIELDS(as_position(home), as_plain(heading), holder)
};

inline bool has_details(const Kind& kind) {
    return !(kind.speed > 0) || kind.is_item() || std::bit_cast<uint64_t>(kind.stand_at) != 0;
}

/// What an observer sees of one entity.
struct Percept {
    EntityId id = invalid_entity;
    Position position;
    KindId kind{};
    ActionId action{};
    bool moving = false;
    const float* stats = nullptr;  ///< One for each of Rulebook::visible_stats.
    ItemDetails details;           ///< If its kind `has_details`.
};

/// How a body faces and moves.
struct Motion {
    Vec2 heading{1, 0};
    float speed_mps = 0;

    HEARSAY_FIELDS(as_plain(heading), speed_mps)
};

/// A cause index is an event's index in Scene::events; or with this bit, an `every`'s index in
/// TickEvents::periodic_effects.
constexpr uint32_t periodic_cause_bit = 0x80000000;
constexpr uint32_t no_cause = 0xffffffff;

/// What one effect did to one stat.
struct StatChange {
    uint32_t cause_index = no_cause;
    EntityId entity = invalid_entity;
    StatId stat{};
    bool felt = false;  ///< The entity witnesses the cause as its target.
    float by = 0;

    HEARSAY_FIELDS(cause_index, entity, as_required(stat), felt, by)
};

/// The max strength that an expression can give an association. Only a concept that `adds` goes higher.
constexpr float max_strength_at_once = 1e9F;

struct Cooldown {
    ActionId action{};
    Tick until = 0;

    HEARSAY_FIELDS(as_required(action), as_tick(until))
};

struct Intent;

/// An agent's own state, which it knows for certain.
struct SelfState {
    EntityId id = invalid_entity;
    KindId kind{};
    ActionId action{};
    bool ordered = false;  ///< A command has replaced its own choice.
    Position position, home;
    std::span<const double> stats;
    const std::vector<Cooldown>* cooldowns = nullptr;
    const Intent* running = nullptr;  ///< The running action. Set only for choosing, where some action has an `if`.
    EntityRef carried;
    Position carried_home;
    TaskId task = none<TaskId>;
    float progress = 0;
    EntityId task_subject = invalid_entity;  ///< The smart object or the item.
    Vec2 heading{1, 0}, velocity;
};

}  // namespace hearsay
