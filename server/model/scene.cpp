#include "model/scene.hpp"

#include <algorithm>

#include "rules/rulebook.hpp"

namespace hearsay {

Position Scene::extrapolated_position(Slot slot) const {
    const Body& body = bodies[slot];
    if (body.velocity == Vec2{}) return body.position;
    const FarState& far_state = far_states[slot];
    if (far_state.moved_to >= moves_done()) return body.position;
    const float lag_s = static_cast<float>(moves_done() - far_state.moved_to) * tick_s;
    return Position::at(body.position + body.velocity * lag_s, body.position.z + far_state.climb * lag_s);
}

Position Scene::ground_position_of(Slot slot) const {
    if (!is_on_link(slot)) return position_of(slot);
    const LinkCrossing& crossing = crossings.at(bodies[slot].id);
    return tick - crossing.began_at < crossing.ends_at - tick ? crossing.from : crossing.to;
}

double Scene::extrapolated_stat(Slot slot, StatId stat, const Rulebook& rules) const {
    const double stored = stats(slot)[raw(stat)];
    const Tick lag = drift_lag(slot);
    if (lag == 0) return stored;
    const std::vector<StatValue>& drifts = rules.kinds[bodies[slot].kind].drift;
    const auto drift = std::ranges::find(drifts, stat, &StatValue::stat);
    const Stat& bounds = rules.stats[stat];
    if (drift == drifts.end() || !(drift->value > 0 ? bounds.max_rule : bounds.min_rule).empty()) return stored;
    return std::clamp(stored + drift->value * static_cast<double>(lag) / rules.tick_rate, bounds.min, bounds.max);
}

}  // namespace hearsay
