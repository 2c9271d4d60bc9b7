#include "mind/pursuit.hpp"

#include <algorithm>

#include "core/math/fan.hpp"
#include "mind/think.hpp"
#include "model/terrain_queries.hpp"

namespace hearsay {
namespace {

constexpr uint8_t onward_legs = 3;
constexpr float leg_s = 0.75F;  ///< Of the target's own walking.
constexpr float min_leg_m = 1.5F, max_leg_m = 4;
constexpr float close_quarters_m = 2.5F;
constexpr double look_s = 0.25;

class Pursuer {
public:
    Pursuer(Mind& mind, const SelfState& self, const Sighting& target, const ThinkContext& context)
        : pursuit_(mind.pursuit),
          sight_params_(mind.sight_params),
          here_(self.position),
          target_(target),
          context_(context),
          terrain_(terrain_for(context.terrain, context.rules.kinds[self.kind])),
          kind_(context.rules.kinds[self.kind]) {}

    /// A sleeper, a turret and one who never notices that kind have no way to search.
    bool can_search() const {
        return target_.known && !target_.shared && kind_.speed > 0 && sight_params_.view_cone.range_m > 0 &&
               sight_params_.notices->has(target_.kind) &&
               (target_.moving || context_.rules.kinds[target_.kind].speed > 0);
    }

    /// Starts afresh if the target has been seen or felt since.
    void take_up_sighting() {
        const Tick seen_at = context_.now - target_.age;
        if (pursuit_.target == target_.id && pursuit_.seen_at == seen_at) return;
        const bool knows_velocity =
            pursuit_.target == target_.id && target_.moving && seen_at - pursuit_.seen_at <= context_.rules.tick_rate;
        pursuit_ = {target_.id, seen_at, knows_velocity ? pursuit_.velocity : Vec2{}, Stage::unseen};
    }

    void note(const Look& look, bool needs_range) {
        if (pursuit_.stage == Stage::watching) {
            infer_turn(look);
            pursuit_.stage = Stage::unseen;
        }
        // A `move` goes right up to the place anyway.
        if (pursuit_.stage == Stage::missing ||
            (pursuit_.stage == Stage::unseen && needs_range && is_in_view(look, target_.position)))
            begin_search();
    }

    void direct(Decision& decision) const {
        Intent& intent = decision.intent;
        intent.is_searching = true;
        intent.goal = intent.look_at = pursuit_.goal;
        if (pursuit_.stage != Stage::turning && pursuit_.stage != Stage::looking) return;
        intent.goal = here_;
        intent.look_at = here_.level_at(here_ + look_direction());
        decision.think_again_by = std::min(decision.think_again_by, context_.now + context_.rules.ticks(look_s));
    }

    void finish_leg() {
        ++pursuit_.steps;
        if (pursuit_.stage == Stage::turning) return enter(Stage::to_last_seen);
        if (pursuit_.stage == Stage::to_last_seen) enter(target_.moving ? Stage::onward : Stage::over);
        if (pursuit_.stage == Stage::onward && (pursuit_.steps == onward_legs || !plan_onward_leg()))
            enter(Stage::looking);
        if (pursuit_.stage == Stage::looking && pursuit_.steps == looks()) enter(Stage::over);
    }

    void enter(Pursuit::Stage stage) {
        pursuit_.stage = stage;
        pursuit_.steps = 0;
    }

private:
    using Stage = Pursuit::Stage;

    bool is_in_view(const Look& look, Position position) const {
        return look.view_cone.covers(look.heading, position - here_) &&
               terrain_.metric().squared(position, here_) <= square(look.view_cone.range_m) &&
               terrain_.line_of_sight(here_, position);
    }

    /// Had the target kept straight on it would still be in view, so it has turned into cover. Finds the least such
    /// turn.
    void infer_turn(const Look& look) {
        const Position from = target_.position;
        const Vec2 step = pursuit_.velocity * context_.rules.seconds(target_.age);
        if (!look.view_cone.covers(look.heading, from - here_ + step) ||
            !is_in_view(look, terrain_.slide(from, step, kind_.radius_m)))
            return;
        const Vec2 heading = direction_or(step, look.heading);
        const float radius_m = context_.rules.kinds[target_.kind].radius_m;
        for (const Vec2 turn : std::span(fan).first(fan_not_back + 2)) {
            const Vec2 way = rotated(turn, heading);
            const Position there = terrain_.beside(from, from + way * (length(step) + 2 * radius_m));
            if (!terrain_.is_walkable(there) || terrain_.line_of_sight(here_, there)) continue;
            pursuit_.velocity = way * length(pursuit_.velocity);
            return;
        }
    }

    void begin_search() {
        const Vec2 towards = target_.position - here_;
        if (target_.moving && pursuit_.velocity == Vec2{})
            pursuit_.velocity = direction_or(towards, {1, 0}) * context_.rules.kinds[target_.kind].speed;
        pursuit_.goal = target_.position;
        const bool may_be_behind = target_.moving && looks() > 1 && length(towards) < close_quarters_m;
        enter(may_be_behind ? Stage::turning : Stage::to_last_seen);
    }

    /// Follows the heading, and bends it where a wall would have bent the target's. Returns false at a dead end.
    bool plan_onward_leg() {
        const float speed = length(pursuit_.velocity);
        const float leg_m = std::clamp(speed * leg_s, min_leg_m, max_leg_m);
        const Vec2 heading = direction_or(pursuit_.velocity, {1, 0});
        const Position from = pursuit_.steps == 0 ? target_.position : here_;
        for (const Vec2 turn : std::span(fan).first(fan_not_back)) {
            const Position end = terrain_.slide(from, rotated(turn, heading) * leg_m, kind_.radius_m);
            if (length(end - from) < 0.6F * leg_m) continue;
            pursuit_.goal = end;
            pursuit_.velocity = direction_or(end - from, heading) * speed;
            return true;
        }
        return false;
    }

    /// How many view cones make up the whole circle.
    uint8_t looks() const {
        constexpr float narrowest_degrees = 30;
        return static_cast<uint8_t>(std::ceil(360 / std::max(sight_params_.angle_degrees, narrowest_degrees)));
    }

    /// The last look is along the heading again.
    Vec2 look_direction() const {
        const Vec2 heading = direction_or(pursuit_.velocity, {1, 0});
        if (pursuit_.stage == Stage::turning)
            return direction_or(heading - direction_or(target_.position - here_, {}) * 0.5F, heading);
        const float share = static_cast<float>(pursuit_.steps + 1) / static_cast<float>(looks());
        return rotated(exact::direction(360 * share), heading);
    }

    Pursuit& pursuit_;
    const SightParams& sight_params_;
    Position here_;
    const Sighting& target_;
    const ThinkContext& context_;
    const Terrain& terrain_;
    const Kind& kind_;
};

}  // namespace

void pursue(Mind& mind, const SelfState& self, const Look& look, const ThinkContext& context, Decision& decision) {
    const Sighting target = mind.memory.recall(decision.intent.target, memory_context_of(mind, self.kind, context));
    Pursuer pursuer(mind, self, target, context);
    if (target.in_sight || !pursuer.can_search()) return;
    pursuer.take_up_sighting();
    pursuer.note(look, !context.rules.traits_of(decision.intent.action).travels());
    if (mind.pursuit.is_searching()) pursuer.direct(decision);
}

PursuitVerdict update_pursuit(Mind& mind, const SelfState& self, const Outcome& outcome, const ThinkContext& context) {
    using Stage = Pursuit::Stage;
    Pursuit& pursuit = mind.pursuit;
    const Sighting target = mind.memory.recall(outcome.target, memory_context_of(mind, self.kind, context));
    Pursuer pursuer(mind, self, target, context);
    if (!pursuer.can_search()) return PursuitVerdict::unconcerned;
    const bool is_searching =
        pursuit.target == target.id && pursuit.is_searching() && pursuit.seen_at == context.now - target.age;
    if (!is_searching) {
        if (outcome.result != Result::absent || !target.moving) return PursuitVerdict::unconcerned;
        pursuer.take_up_sighting();
        if (pursuit.stage == Stage::over) return PursuitVerdict::unconcerned;
        pursuit.stage = Stage::missing;
        return PursuitVerdict::goes_on;
    }
    if (outcome.result == Result::absent) return PursuitVerdict::goes_on;
    if (outcome.result == Result::out_of_range) {
        pursuer.finish_leg();
    } else if (outcome.result == Result::unreachable) {
        pursuer.enter(pursuit.stage == Stage::onward ? Stage::looking : Stage::over);
    } else {
        return PursuitVerdict::unconcerned;
    }
    return pursuit.stage == Stage::over ? PursuitVerdict::given_up : PursuitVerdict::leg_done;
}

}  // namespace hearsay
