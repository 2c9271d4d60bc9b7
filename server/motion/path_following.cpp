#include "motion/path_following.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "motion/move_fast_path.hpp"
#include "motion/path_requests.hpp"
#include "motion/preferred_velocity.hpp"
#include "motion/solid_detours.hpp"
#include "motion/steered_movement.hpp"
#include "motion/straight_lines.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// How long a body waits in a queue that does not move, before it gives its trip up.
constexpr float longest_wait_s = 30;

class PathFollower {
public:
    PathFollower(World& world, Slot slot)
        : world_(world),
          terrain_(terrain_at_slot(world, slot)),
          kind_(world.kind_at(slot)),
          move_state_(world.move_states[slot]),
          body_(world.scene.bodies[slot]),
          speed_(world.scene.speed_of(slot, kind_.speed)),
          full_step_m_(speed_ * world.tick_s),
          slot_(slot) {}

    [[gnu::noinline]] void take_step(const AvoidedStep* avoided) {
        body_.position = avoided != nullptr ? avoided->to
                                            : terrain_.slide(body_.position, step_of_input(world_, move_state_, speed_),
                                                             kind_.radius_m);
        body_.heading = direction_or(move_state_.goal.flat(), body_.heading);
        move_state_.mode = MoveState::MoveMode::stay;
    }

    [[gnu::noinline]] void glide() {
        const Vec2 next = body_.position + move_state_.goal.flat() * world_.tick_s;
        if (world_.now() >= move_state_.until || !terrain_.bounds().contains(next)) {
            move_state_.mode = MoveState::MoveMode::stay;
        } else {
            body_.position =
                terrain_.mesh() == nullptr ? Position::on_tiles(next) : terrain_.mesh()->drifted(body_.position, next);
        }
    }

    void follow_segment() {
        if (speed_ == 0) return;  // Held by a spell or a door, which does not count as stuck.
        const Vec2 step = next_step();
        const Position from = body_.position;
        shift(step);
        if (length_squared(from - body_.position) < length_squared(step) / 4) replan();
        note_progress(full_step_m_ - length(step));
    }

    /// Returns whether others have held it up for so long that a designer should know.
    bool follow_segment_among_others(const AvoidedStep& avoided) {
        constexpr float jammed_s = 2, patience_s = 0.5F;
        next_step();
        body_.position = avoided.to;
        if (avoided.has_arrived) {
            finish();
            return false;
        }
        if (avoided.may_skip_waypoint && can_skip_waypoint()) next_segment();
        const bool looks_again = move_state_.stalled_ticks % 8 == 7;
        if (looks_again && ((avoided.has_met_wall && !is_open(body_.position, move_state_.waypoint)) ||
                            (avoided.has_met_solid && stalled_s() > patience_s)))
            replan();
        note_progress(0, avoided.is_held_up);
        return avoided.is_held_up && move_state_.stalled_ticks == world_.rules->ticks(jammed_s);
    }

private:
    void shift(Vec2 step) { body_.position = terrain_.slide(body_.position, step, kind_.radius_m); }
    float stalled_s() const { return static_cast<float>(move_state_.stalled_ticks) * world_.tick_s; }

    /// Closed doors do not block a segment, since the body will stop at one and use it.
    bool is_open(Position from, Position to) const {
        return terrain_with_doors_open(world_, slot_).can_walk(from, to, kind_.radius_m);
    }

    /// Along the segment, and no further than its end or the stopping distance. Also turns the body that way.
    Vec2 next_step() {
        const PreferredStep step = step_along_path(move_state_, body_, full_step_m_);
        body_.heading = step.direction;
        return step.offset();
    }

    /// Not everyone in a crowd can reach the waypoint itself.
    bool can_skip_waypoint() const {
        return !move_state_.waypoints.empty() && is_open(body_.position, move_state_.waypoints.back()) &&
               (!has_path_costs(*world_.rules) ||
                (may_skip_waypoint(world_, slot_) &&
                 !meets_solid(world_, slot_, body_.position, move_state_.waypoints.back())));
    }

    /// It has left its path, and now a wall or a solid body is in the way.
    void replan() {
        move_state_.waypoints.clear();
        move_state_.state = MoveState::State::standing;
        move_state_.needs_plan = true;
    }

    void finish() {
        move_state_.waypoints.clear();
        move_state_.wants_path = false;
        move_state_.stalled_ticks = 0;
        move_state_.state =
            move_state_.mode == MoveState::MoveMode::position ? MoveState::State::arrived : MoveState::State::standing;
    }

    void next_segment() {
        move_state_.waypoint = move_state_.waypoints.back();
        move_state_.waypoints.pop_back();
        if (move_state_.waypoints.empty() && move_state_.mode == MoveState::MoveMode::position &&
            move_state_.end != move_state_.goal)
            move_state_.needs_plan = true;
    }

    /// `spare_m` is the unused part of this tick's step.
    void note_progress(float spare_m, bool is_held_up = false) {
        const bool to_position = move_state_.mode == MoveState::MoveMode::position;
        if (is_there(move_state_, body_.position, terrain_) && to_position) return finish();
        if (move_state_.state == MoveState::State::walking &&
            length_squared(body_.position - move_state_.waypoint) < square(0.01F)) {
            if (!terrain_.are_on_one_storey(body_.position.z, move_state_.waypoint.z)) {
                replan();
            } else if (!move_state_.waypoints.empty()) {
                next_segment();
                const Vec2 left = move_state_.waypoint - body_.position;
                shift(direction_or(left, {}) * std::min(spare_m, length(left)));
            } else if (to_position && move_state_.end == move_state_.goal && !move_state_.wants_path) {
                return finish();
            } else {
                move_state_.state = MoveState::State::standing;
                move_state_.needs_plan = !move_state_.wants_path;
            }
        }
        note_progress_made(move_state_, float4_of(body_.position, body_.position),
                           MoveParams::min_progress_squared_at(speed_));
        if (stalled_s() > (is_held_up ? longest_wait_s : stuck_s)) move_state_.state = MoveState::State::stuck;
    }

    World& world_;
    const Terrain& terrain_;
    const Kind& kind_;
    MoveState& move_state_;
    Body& body_;
    float speed_, full_step_m_;
    Slot slot_;
};

/// Returns whether this makes it turn back so often that it seems to vibrate.
bool note_reversal(World& world, Slot slot) {
    constexpr uint8_t too_many = 6;
    CrowdState& crowd_state = world.crowd_states[slot];
    if (world.now() - std::exchange(crowd_state.reversed_at, world.now()) > world.rules->tick_rate * 3 / 4)
        crowd_state.reversals = 0;
    if (++crowd_state.reversals < too_many) return false;
    crowd_state.reversals = 0;
    return true;
}

void walk_slow_path(World& world, Slot slot, const AvoidedStep* avoided, std::vector<Slot>& path_requests,
                    ProblemReports& problem_reports) {
    constexpr float visible_speed = 0.4F;
    Body& body = world.scene.bodies[slot];
    const MoveState& move_state = world.move_states[slot];
    if (avoided == nullptr && is_due_a_plan(move_state, world.now())) plan(world, slot, path_requests);
    if (body.holder != no_slot || world.scene.is_on_link(slot)) return;

    const auto report = [&](Problem problem) {
        problem_reports.push_back({problem, body.kind, world.activities[slot].intent.option, body.id});
    };
    const Position from = body.position;
    const bool was_walking = move_state.state == MoveState::State::walking;
    const MoveState::MoveMode mode = move_state.mode;
    PathFollower walker(world, slot);
    if (was_walking && avoided == nullptr) {
        walker.follow_segment();
    } else if (was_walking) {
        if (walker.follow_segment_among_others(*avoided)) report(Problem::jammed);
    } else if (mode == MoveState::MoveMode::step) {
        walker.take_step(avoided);
    } else if (mode == MoveState::MoveMode::glide) {
        walker.glide();
    } else if (mode == MoveState::MoveMode::steer) {
        move_steered(world, slot, avoided);
    } else if (avoided != nullptr) {
        body.position = avoided->to;
    }
    const Vec2 before =
        std::exchange(body.velocity, (body.position - from) * static_cast<float>(world.rules->tick_rate));
    if (dot(before, body.velocity) < -square(visible_speed) && world.entity_flags[slot].thinks &&
        note_reversal(world, slot))
        report(Problem::jitter);
    if (was_walking || (mode > MoveState::MoveMode::away && body.velocity != Vec2{})) {
        world.stances[slot] = Stance::walking;
    } else {
        note_standing(world, slot, avoided != nullptr);
    }
}

}  // namespace

void walk(World& world, Slot slot, const AvoidedStep* avoided, std::vector<Slot>& path_requests,
          ProblemReports& problem_reports) {
    dispatch_avx2<walk_slow_path>(world, slot, avoided, path_requests, problem_reports);
}

}  // namespace hearsay
