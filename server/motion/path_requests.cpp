#include "motion/path_requests.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "motion/escape.hpp"
#include "motion/solid_detours.hpp"
#include "motion/straight_lines.hpp"
#include "world/avoided_ground.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

constexpr float wander_m = 10;

/// Chooses where a body goes next, for moving to a position, wandering and fleeing.
class MovePlanner {
public:
    MovePlanner(World& world, Slot slot, std::vector<Slot>& requests)
        : world_(world),
          terrain_(terrain_at_slot(world, slot)),
          move_state_(world.move_states[slot]),
          body_(world.scene.bodies[slot]),
          radius_(world.kind_at(slot).radius_m),
          slot_(slot),
          requests_(requests) {}

    void to_position() {
        const Position goal = move_state_.goal;
        if (is_there(move_state_, body_.position, terrain_)) return stop(MoveState::State::arrived);
        const DistanceMetric metric = terrain_.metric();
        const float distance_m = metric(body_.position, goal);
        if (!move_state_.waypoints.empty() && is_small_shift(metric(goal, move_state_.end), distance_m)) return;
        if (is_best_way_to(goal)) return go_straight(goal, goal);
        if (move_state_.stop_m > radius_ && distance_m > move_state_.stop_m) {
            const Position near_enough =
                beside(goal + (body_.position - goal) * (0.99F * move_state_.stop_m / distance_m));
            const bool is_near = !metric.has_heights || metric(near_enough, goal) <= move_state_.stop_m;
            if (is_near && is_best_way_to(near_enough) && terrain_.line_of_sight(near_enough, goal))
                return go_straight(near_enough, goal);
        }
        request_path(goal);
    }

    void anywhere() {
        constexpr int tries = 8;
        const RandomKey key = world_.random.with(world_.now(), body_.id);
        const auto [centre, reach_m] = wander_ground();
        std::optional<Position> indirect_goal;
        for (int attempt = 0; attempt < 2 * tries && !(attempt == tries && indirect_goal); ++attempt) {
            const uint64_t bits = key.with(attempt).bits();
            const Vec2 offset = Vec2{static_cast<float>(static_cast<int16_t>(bits)),
                                     static_cast<float>(static_cast<int16_t>(bits >> 16U))} *
                                (1.F / 32768);
            if (length_squared(offset) > 1 || length_squared(offset) < 0.01F) continue;
            // The later tries stay close, for a body in a small room.
            const Position position =
                terrain_.beside(centre, centre + offset * (attempt < tries ? reach_m : reach_m / 4));
            if (can_walk_to(position)) return go_straight(position, position);
            if (!indirect_goal && can_stand_at(position)) indirect_goal = position;
        }
        indirect_goal ? request_path(*indirect_goal) : wait_a_moment();
    }

    void away() {
        const Position threat = move_state_.goal;
        const Vec2 away = direction_or(body_.position - threat, body_.heading);
        if (move_state_.wants_path || (move_state_.state == MoveState::State::walking && still_leads_away(away)))
            return;
        if (move_state_.state == MoveState::State::standing && world_.now() < move_state_.until) return;  // Cornered.
        const Escape escape = find_escape(terrain_, body_.position, radius_, threat, away, avoided_by(world_, slot_));
        move_state_.is_direct = escape.way == Escape::Way::directly;
        if (escape.way == Escape::Way::none) return wait_a_moment();
        escape.way == Escape::Way::by_path ? request_path(escape.end) : go_straight(escape.end, escape.end);
    }

private:
    Position beside(Vec2 flat) const { return terrain_.beside(body_.position, flat); }
    bool is_open_to(Position position) const { return terrain_.can_walk(body_.position, position, radius_); }
    /// For a body with no goal of its own, which takes any terrain that is open to it.
    bool can_walk_to(Position position) const { return is_open_to(position) && keeps_safe(body_.position, position); }
    bool is_best_way_to(Position position) const {
        return is_open_to(position) &&
               (!has_path_costs(*world_.rules) || is_cheapest_line(world_, slot_, body_.position, position));
    }
    bool keeps_safe(Position from, Position to) const { return !enters_any(avoided_by(world_, slot_), from, to); }
    bool can_stand_at(Position position) const {
        return terrain_.fits(position, radius_) && terrain_.are_connected(body_.position, position) &&
               keeps_safe(position, position);
    }

    /// The circle to pick positions in: around the body, or the nearest one that lies `within` reach of home.
    std::pair<Position, float> wander_ground() const {
        const OptionId option = world_.activities[slot_].intent.option;
        const float within_m = option == none<OptionId> ? infinity : world_.rules->options[option].within_m;
        if (within_m == infinity) return {body_.position, wander_m};
        const float reach_m = std::min(within_m, wander_m);
        const Position home = world_.scene.homes[slot_];
        const Vec2 out = body_.position - home;
        return {terrain_.beside(home, home + direction_or(out, {}) * std::min(length(out), within_m - reach_m)),
                reach_m};
    }

    /// One that is breaking out of a corner keeps going, while that leads farther off and not right past the threat.
    bool still_leads_away(Vec2 away) const {
        const Position here = body_.position, threat = move_state_.goal;
        const Vec2 left = move_state_.waypoint - here;
        if (move_state_.waypoints.empty() && dot(left, away) > (move_state_.is_direct ? 0.95F : 0) * length(left))
            return true;
        if (move_state_.is_direct) return false;
        const float now_m = length(here - threat);
        return length(move_state_.end - threat) > now_m &&
               (!move_state_.waypoints.empty() || closest_approach(here, move_state_.waypoint, threat) > now_m / 2);
    }

    void stop(MoveState::State state) {
        move_state_.state = state;
        move_state_.wants_path = false;
        move_state_.waypoints.clear();
    }

    void wait_a_moment() {
        stop(MoveState::State::standing);
        move_state_.stalled_ticks = 0;
        move_state_.until = world_.now() + std::max(world_.rules->tick_rate / 2, 1);
    }

    void go_straight(Position waypoint, Position end) {
        stop(MoveState::State::walking);
        move_state_.waypoint = waypoint;
        move_state_.end = end;
        if (!world_.rules->uses.solid || route_round_solids(world_, slot_) == SolidDetour::found) return;
        stop(MoveState::State::standing);
        request_path(end);
    }

    /// Meanwhile the body keeps following its current segment, if it has one.
    void request_path(Position end) {
        move_state_.end = end;
        if (move_state_.state != MoveState::State::walking) move_state_.state = MoveState::State::standing;
        if (!std::exchange(move_state_.wants_path, true)) requests_.push_back(slot_);
    }

    World& world_;
    const Terrain& terrain_;
    MoveState& move_state_;
    const Body& body_;
    float radius_;
    Slot slot_;
    std::vector<Slot>& requests_;
};

void plan_path(World& world, Slot slot, std::vector<Slot>& requests) {
    if (world.scene.is_on_link(slot)) return;
    MoveState& move_state = world.move_states[slot];
    move_state.needs_plan = false;
    const Body& body = world.scene.bodies[slot];
    if (world.kind_at(slot).speed == 0 || body.holder != no_slot) {
        if (move_state.mode != MoveState::MoveMode::position) return;
        const bool in_reach =
            world.terrain->metric()(body.position, move_state.goal) <= std::max(move_state.stop_m, move_state.reach_m);
        move_state.state = in_reach ? MoveState::State::arrived : MoveState::State::no_path;
        return;
    }
    MovePlanner planner(world, slot, requests);
    if (move_state.mode == MoveState::MoveMode::position) planner.to_position();
    if (move_state.mode == MoveState::MoveMode::anywhere) planner.anywhere();
    if (move_state.mode == MoveState::MoveMode::away) planner.away();
}

}  // namespace

void plan(World& world, Slot slot, std::vector<Slot>& requests) { dispatch_avx2<plan_path>(world, slot, requests); }

PathRequest path_request_of(const World& world, Slot slot) {
    const MoveState& move_state = world.move_states[slot];
    const Kind& kind = world.kind_at(slot);
    const std::span<const CostCircle> avoided = avoided_by(world, slot);
    return {.from = world.scene.bodies[slot].position,
            .to = move_state.end,
            .radius = kind.radius_m,
            .reach_m = move_state.mode == MoveState::MoveMode::position ? move_state.reach_m : 0,
            .travels = world.rules->uses.travels ? &kind.travels : nullptr,
            .avoided = {avoided.begin(), avoided.end()}};
}

PathResult find_requested_path(World& world, Slot slot, const PathFinder& paths, PathScratch& scratch,
                               uint32_t work_limit) {
    const PathResult result =
        paths.view(world.kind_at(slot).mobility)
            .find_directly(path_request_of(world, slot), world.move_states[slot].waypoints, scratch, work_limit);
    if (!result.is_unfinished) answer_path_request(world, slot, result.found);
    return result;
}

void answer_path_request(World& world, Slot slot, bool found) {
    MoveState& move_state = world.move_states[slot];
    move_state.wants_path = false;
    if (found && !move_state.waypoints.empty()) {
        std::ranges::reverse(move_state.waypoints);
        move_state.waypoint = move_state.waypoints.back();
        move_state.waypoints.pop_back();
        move_state.state = MoveState::State::walking;
        const SolidDetour detour = world.rules->uses.solid ? route_round_solids(world, slot) : SolidDetour::found;
        if (detour == SolidDetour::found) return;
        if (detour == SolidDetour::needs_search && move_state.mode == MoveState::MoveMode::position) {
            move_state.waypoints.clear();
            move_state.state = MoveState::State::standing;
            move_state.needs_plan = true;
            return;
        }
        found = false;
    }
    if (move_state.mode == MoveState::MoveMode::position) {
        move_state.waypoints.clear();
        move_state.state = found ? MoveState::State::arrived : MoveState::State::no_path;
    } else {
        move_state.waypoints.clear();
        move_state.state = MoveState::State::standing;
        move_state.until = world.now() + world.rules->tick_rate;
    }
}

}  // namespace hearsay
