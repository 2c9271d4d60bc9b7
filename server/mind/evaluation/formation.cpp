#include "mind/evaluation/formation.hpp"

#include "rules/functions/places.hpp"

namespace hearsay {
namespace {

/// Dead reckoning: how long a leader that is out of sight is taken to go on as it was.
constexpr float longest_guess_s = 2;

/// More than two thinks, so that the follower never arrives and stops between them.
float lead_s(const Kind& follower) { return std::max(0.6F, 2.5F / follower.think_rate); }

const Terrain& ground_of(const Beliefs& beliefs) {
    return beliefs.context.terrain.view(beliefs.memory_context.kind.mobility);
}

std::optional<Vec2> velocity_of_leader(const Option& option, Beliefs& beliefs) {
    constexpr float standing_speed = 0.05F;
    const Sighting leader = beliefs.recall({beliefs.entity(option.to.place.root().subject)});
    const std::optional<Motion> motion = beliefs.motion_of(leader);
    if (!motion || motion->speed_mps < standing_speed || leader.id == beliefs.self.id ||
        beliefs.context.rules.seconds(leader.age) > longest_guess_s)
        return std::nullopt;
    return motion->heading * motion->speed_mps;
}

}  // namespace

std::optional<Position> locate_offset(Vec3 operands, const Sighting& leader, const Beliefs& beliefs) {
    if (!leader.known) return std::nullopt;
    const Motion motion = beliefs.motion_of(leader).value_or(Motion{{1, 0}});
    operands.x += motion.speed_mps * std::min<float>(beliefs.context.rules.seconds(leader.age), longest_guess_s);
    return functions::offset_from(leader.position, motion.heading, operands, ground_of(beliefs),
                                  beliefs.memory_context.kind.radius_m);
}

std::optional<Position> lead_point(const Option& option, Position place, Beliefs& beliefs) {
    const std::optional<Vec2> velocity = velocity_of_leader(option, beliefs);
    if (!velocity) return std::nullopt;
    const Kind& kind = beliefs.memory_context.kind;
    return ground_of(beliefs).slide(place, *velocity * lead_s(kind), kind.radius_m);
}

float pace_to_follow(const Option& option, Position goal, Beliefs& beliefs) {
    if (!velocity_of_leader(option, beliefs)) return infinity;
    const Kind& kind = beliefs.memory_context.kind;
    const float top_speed = kind.speed_rule.empty() ? kind.speed : evaluate_float(kind.speed_rule, beliefs);
    return top_speed > 0 ? beliefs.context.rules.metric(goal, beliefs.self.position) / lead_s(kind) / top_speed : 1;
}

}  // namespace hearsay
