#include "motion/path_following.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "motion/local_avoidance.hpp"
#include "motion/move_fast_path.hpp"
#include "motion/path_requests.hpp"
#include "motion/steered_movement.hpp"
#include "motion/straight_lines.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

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

    [[gnu::noinline]] void take_step() {
        // Rounded as docs/protocol.md says, since client-side prediction must match it bit for bit.
        const float step_m = speed_ / static_cast<float>(world_.rules->tick_rate);
        body_.position = terrain_.slide(body_.position, move_state_.goal.flat() * step_m, kind_.radius_m);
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

    [[gnu::noinline]] void stand() {
        const Activity& activity = world_.activities[slot_];
        const bool rooted = world_.entity_flags[slot_].controller == Controller::host || body_.progress > 0 ||
                            (activity.stage == Activity::Stage::perform &&
                             world_.rules->traits_of(activity.intent.action).uses_smart_object);
        if (rooted || world_.collision_radii[slot_] == 0) return;
        const LocalAvoidance contacts(world_, slot_, 0);
        if (!contacts.empty()) shift(contacts.push(kind_.radius_m));
    }

    void follow_segment() {
        if (speed_ == 0) return;  // Held by a spell or a door, which does not count as stuck.
        const LocalAvoidance contacts(world_, slot_, 2 * full_step_m_);
        if (!contacts.empty()) return follow_segment_among(contacts);
        const Vec2 step = next_step();
        const Position from = body_.position;
        shift(step);
        if (length_squared(from - body_.position) < length_squared(step) / 4) replan();
        note_progress(full_step_m_ - length(step));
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
        const Vec2 left = move_state_.waypoint - body_.position;
        const float left_m = length(left);
        if (left_m < 1e-5F) return {};
        float step_m = std::min(full_step_m_, left_m);
        const float to_stop_m = left_m - 0.98F * move_state_.stop_m;
        if (to_stop_m < step_m && move_state_.mode == MoveState::MoveMode::position &&
            move_state_.waypoint == move_state_.goal && left_m > move_state_.stop_m)
            step_m = to_stop_m;
        body_.heading = left * (1 / left_m);
        return body_.heading * step_m;
    }

    void follow_segment_among(const LocalAvoidance& contacts) {
        const bool last_segment = move_state_.waypoints.empty();
        const bool impatient = stalled_s() > max_blocked_s;
        if (touches_target(contacts) || (impatient && last_segment && must_settle(contacts))) {
            finish();
            return shift(contacts.push(kind_.radius_m));
        }
        // Skip ahead when possible, since not everyone in a crowd can reach the waypoint itself.
        if (!last_segment && is_open(body_.position, move_state_.waypoints.back()) &&
            (!has_path_costs(*world_.rules) || may_skip_waypoint(world_, slot_)))
            next_segment();
        const Vec2 step = next_step();
        if (impatient) {
            shift(step + contacts.push(0.4F * full_step_m_));
            if ((move_state_.stalled_ticks & 7U) == 0 && !is_open(body_.position, move_state_.waypoint)) replan();
        } else {
            shift(swerve(contacts, step, last_segment ? &move_state_.waypoint : nullptr) +
                  contacts.push(kind_.radius_m));
        }
        note_progress(0);
    }

    /// The step, deflected around others. A very fast body slows down if its swerve would put a wall in its way.
    Vec2 swerve(const LocalAvoidance& contacts, Vec2 step, const Position* goal) const {
        constexpr float long_step_m = 0.5F;
        constexpr float careful_step_m = 0.2F;
        const Vec2 bent = contacts.deflect(step, goal);
        if (length_squared(step) <= square(long_step_m) || bent == step ||
            is_open(terrain_.slide(body_.position, bent, kind_.radius_m), move_state_.waypoint))
            return bent;
        return contacts.deflect(step * (careful_step_m / length(step)), goal);
    }

    bool touches_target(const LocalAvoidance& contacts) const {
        constexpr float touching_m = 0.05F;
        const auto is_target = [&](const LocalAvoidance::Contact& contact) {
            return contact.gap_m < touching_m &&
                   world_.scene.bodies[contact.slot].id == world_.activities[slot_].intent.target;
        };
        return both(move_state_.ends_on_touch, move_state_.mode == MoveState::MoveMode::position) &&
               std::ranges::any_of(contacts.all(), is_target);
    }

    /// Whether another body occupies the segment's end, so that this one should stop instead of pushing. Only bodies
    /// count: a wall needs a new path, and a door needs using.
    [[gnu::noinline]] bool must_settle(const LocalAvoidance& contacts) const {
        // A fast body's contacts include bodies that are metres away.
        if (std::ranges::min(contacts.all(), {}, &LocalAvoidance::Contact::gap_m).gap_m > min_progress_m) return false;
        const bool needs_range = move_state_.mode == MoveState::MoveMode::position &&
                                 !world_.rules->traits_of(world_.activities[slot_].intent.action).travels();
        if (needs_range && terrain_.metric()(body_.position, move_state_.goal) > move_state_.reach_m) return false;
        bool taken = false;
        world_.scene.moving.for_each_near(
            move_state_.waypoint.flat(), 2 * kind_.radius_m, [&](Slot other, Vec2 /*position*/) {
                taken =
                    taken || (other != slot_ && world_.collision_radii[other] > 0 &&
                              terrain_.are_on_one_storey(world_.broad_phase.height_of(other), move_state_.waypoint.z));
            });
        return taken && is_crowded_half_way() &&
               terrain_.can_walk(body_.position, move_state_.waypoint, kind_.radius_m);
    }

    /// Distinguishes the edge of a crowd at the goal from a jam in a doorway on the way there.
    bool is_crowded_half_way() const {
        bool crowded = false;
        world_.scene.moving.for_each_near(
            (body_.position + move_state_.waypoint.flat()) * 0.5F,
            2 * (kind_.radius_m + std::max(kind_.radius_m, world_.broad_phase.usual_radius_m)),
            [&](Slot other, Vec2 /*position*/) {
                crowded = crowded || (other != slot_ && world_.collision_radii[other] > 0);
            });
        return crowded;
    }

    /// It was pushed off its path, and now a wall is in the way.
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
    void note_progress(float spare_m) {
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
        if (stalled_s() > stuck_s) move_state_.state = MoveState::State::stuck;
    }

    World& world_;
    const Terrain& terrain_;
    const Kind& kind_;
    MoveState& move_state_;
    Body& body_;
    float speed_, full_step_m_;
    Slot slot_;
};

bool is_due_a_plan(const MoveState& move_state, Tick now) {
    if (move_state.needs_plan) return true;
    if (move_state.state != MoveState::State::standing) return false;
    const bool roams = move_state.mode == MoveState::MoveMode::anywhere || move_state.mode == MoveState::MoveMode::away;
    return roams && !move_state.wants_path && now >= move_state.until;
}

void walk_slow_path(World& world, Slot slot, std::vector<Slot>& path_requests) {
    Body& body = world.scene.bodies[slot];
    const MoveState& move_state = world.move_states[slot];
    if (is_due_a_plan(move_state, world.now())) plan(world, slot, path_requests);
    if (body.holder != no_slot || world.scene.is_on_link(slot)) return;

    const Position from = body.position;
    PathFollower walker(world, slot);
    if (move_state.state == MoveState::State::walking) {
        walker.follow_segment();
    } else if (move_state.mode == MoveState::MoveMode::step) {
        walker.take_step();
    } else if (move_state.mode == MoveState::MoveMode::glide) {
        walker.glide();
    } else if (move_state.mode == MoveState::MoveMode::steer) {
        move_steered(world, slot);
    } else {
        walker.stand();
    }
    body.velocity = (body.position - from) * static_cast<float>(world.rules->tick_rate);
}

}  // namespace

void walk(World& world, Slot slot, std::vector<Slot>& path_requests) {
    dispatch_avx2<walk_slow_path>(world, slot, path_requests);
}

}  // namespace hearsay
