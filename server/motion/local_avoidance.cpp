#include "motion/local_avoidance.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "motion/broad_phase.hpp"
#include "motion/neighbours.hpp"
#include "motion/path_requests.hpp"
#include "motion/preferred_velocity.hpp"
#include "motion/separation.hpp"
#include "motion/solid_bodies.hpp"
#include "motion/solid_detours.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

// As CrowdState::blocked_s rises, a walker first squeezes until it is shoulder to shoulder with others. Later it begins
// to pass through them, and in the end only walls and solid bodies stop it.
constexpr float squeeze_from_s = 0.2F, squeezed_at_s = 0.6F, pass_through_from_s = 2.5F, max_blocked_s = 3.5F;

/// Walkers step aside for each other within this share of their radii.
constexpr float personal_share = 0.85F;

/// One whose steps are longer than this minds only those on its course, or it would brake for all that it passes.
constexpr float longest_stride_m = 1;

float ramp(float value, float from, float to) { return std::clamp((value - from) / (to - from), 0.F, 1.F); }

Vec2 no_longer_than(Vec2 step, float limit_m) {
    return length_squared(step) > square(limit_m) ? step * (limit_m / length(step)) : step;
}

/// One walker's step among its neighbours.
class Avoider {
public:
    Avoider(World& world, Slot slot, NeighbourMask nearby, PreferredStep step)
        : world_(world),
          body_(world.scene.bodies[slot]),
          move_state_(world.move_states[slot]),
          blocked_s_(world.crowd_states[slot].blocked_s),
          radius_m_(world.collision_radii[slot]),
          slot_(slot),
          nearby_(nearby),
          step_(step),
          ahead_m_(std::max(std::min(look_ahead_m(radius_m_), step.range_m + 2 * step.length_m), 2 * step.length_m)) {
        const float speed = step.length_m / world.tick_s;
        preferred_ = {step.direction, speed, std::min(ahead_m_, step.range_m) / speed};
    }

    /// A quick test that most who have neighbours pass: nobody would change its step.
    bool has_clear_way() const {
        if (blocked_s_ > 0 || turns_back(step_.direction)) return false;
        if (nearby_.may_have_solids()) {
            if (has_solid_near()) return false;
            if (!world_.entity_flags[slot_].in_moving_grid) return true;
        }
        return radius_m_ == 0 || !any_candidate(world_, slot_, nearby_, radius_m_ + ahead_m_, [&](Slot slot) {
                   const Body& other = world_.scene.bodies[slot];
                   const Vec2 offset = other.position - body_.position;
                   const float radii_m = radius_m_ + world_.collision_radii[slot];
                   const float distance_squared = length_squared(offset);
                   if (dot(offset, step_.direction) <= 0) return distance_squared < square(personal_share * radii_m);
                   return distance_squared < square(radii_m + 2 * std::min(step_.length_m, longest_stride_m)) ||
                          (!(move_state_.ends_on_touch && other.id == body_.target) &&
                           is_on_collision_course(preferred_, offset, other.velocity, radii_m));
               });
    }

    AvoidedStep avoid() {
        // In a crowd, only the nearest matter.
        const float ahead_m = blocked_s_ > squeeze_from_s ? ahead_m_ / 2 : ahead_m_;
        Neighbours neighbours(world_, slot_, nearby_, step_.direction, ahead_m, 2 * step_.length_m);
        all_ = neighbours.all();
        for (Neighbour& neighbour : all_) relate_to(neighbour);
        if (touches_target()) return arrive();

        const Neighbour* const blocker = first_in_the_way(all_, preferred_);
        const Vec2 wanted = (blocker == nullptr ? step_.offset() : detour_round(*blocker)) + sidestep();
        Vec2 step = clip_step(no_longer_than(wanted, std::min(step_.length_m, neighbours.around_m() / 2)), all_);
        if (dot(step, step_.direction) < 0) step = {};
        AvoidedStep avoided = slide_along_walls(world_, slot_, step + way_out_of_solids(), all_);
        if (turns_back(avoided.to - body_.position)) avoided.to = body_.position;

        const float progress = dot(avoided.to - body_.position, step_.direction) / step_.length_m;
        if ((progress < 0.3F || blocked_s_ > squeeze_from_s) && is_at_edge_of_crowd()) return arrive();
        note_progress(progress, blocker);
        avoided.has_met_solid = blocker != nullptr && blocker->is_solid;
        if (avoided.has_met_solid && is_stalled()) route_round_standing_bodies();
        avoided.is_held_up =
            blocked_s_ > 0 && (blocked_s_ < max_blocked_s || (blocker != nullptr && !blocker->is_solid));
        avoided.may_skip_waypoint =
            blocker != nullptr && (blocker->is_walking || covers(*blocker, move_state_.waypoint));
        return avoided;
    }

private:
    /// It counts itself, if it is solid. It allows for a full step, since a short one goes on round the corner.
    [[gnu::noinline]] bool has_solid_near() const {
        const Kind& kind = world_.kind_at(slot_);
        const float full_step_m = world_.scene.speed_of(slot_, kind.speed) * world_.tick_s;
        bool found = false;
        for_each_solid_near(world_, body_.position.flat(), kind.radius_m + std::max(ahead_m_, 2 * full_step_m),
                            [&](Slot /*solid*/) { found = true; });
        return found;
    }

    bool is_stalled() const { return static_cast<float>(move_state_.stalled_ticks) * world_.tick_s > 1; }

    /// Paths already go round the standing bodies that are solid themselves.
    [[gnu::noinline]] void route_round_standing_bodies() const {
        for (const Neighbour& neighbour : all_)
            if (neighbour.is_solid && !neighbour.is_walking && !neighbour.is_at_goal &&
                !world_.sets.solids.contains(neighbour.slot))
                route_round_body(world_, slot_, neighbour.slot);
    }

    bool is_on_last_segment() const {
        return move_state_.state == MoveState::State::walking && move_state_.waypoints.empty();
    }

    bool covers(const Neighbour& neighbour, Position place) const {
        return distance_squared(neighbour.offset, place - body_.position) < square(neighbour.radii_m);
    }

    /// Whether the step goes against the last one, though the walker has not changed its mind. It stops first.
    bool turns_back(Vec2 step) const {
        return dot(step, body_.velocity) < 0 && dot(step_.direction, body_.heading) > 0.5F;
    }

    bool is_target(const Neighbour& neighbour) const {
        return move_state_.ends_on_touch && move_state_.mode == MoveState::MoveMode::position &&
               world_.scene.bodies[neighbour.slot].id == world_.activities[slot_].intent.target;
    }

    bool touches_target() const {
        constexpr float touching_m = 0.05F;
        return std::ranges::any_of(all_, [&](const Neighbour& neighbour) {
            return neighbour.is_at_goal && neighbour.distance_m < neighbour.radii_m + touching_m &&
                   is_target(neighbour);
        });
    }

    /// Of two who go the same way, only one leads. A slower one is overtaken instead, unless it waits at a door.
    bool is_led_by(const Neighbour& neighbour) const {
        const Body& other = world_.scene.bodies[neighbour.slot];
        return dot(other.heading, step_.direction) > 0.3F &&
               dot(neighbour.toward, other.heading + step_.direction) > 0 &&
               (world_.scene.speed_of(neighbour.slot, world_.rules->kinds[other.kind].speed) >
                    0.75F * preferred_.speed ||
                other.action == builtin::use);
    }

    void relate_to(Neighbour& neighbour) const {
        const bool stops_on_it =
            !neighbour.is_walking && is_on_last_segment() && covers(neighbour, move_state_.waypoint);
        neighbour.is_at_goal = stops_on_it || is_target(neighbour);
        neighbour.is_leader = neighbour.is_walking && !neighbour.is_at_goal && is_led_by(neighbour);
        if (neighbour.is_solid || blocked_s_ <= squeeze_from_s) return;
        const float smaller_m = std::min(radius_m_, neighbour.radii_m - radius_m_);
        const float squeeze = neighbour.is_leader ? 0 : ramp(blocked_s_, squeeze_from_s, squeezed_at_s);
        neighbour.clearance_m = (neighbour.radii_m - 2 * smaller_m * (1 - squeezed_share) * squeeze) *
                                (1 - ramp(blocked_s_, pass_through_from_s, max_blocked_s));
    }

    Vec2 detour_round(const Neighbour& blocker) const {
        const Detours detours = choose_detours(all_, preferred_, body_.velocity, blocker.is_walking ? 0.25F : 0.02F);
        const auto has_room = [&](Vec2 direction) {
            const Terrain& terrain = terrain_at_slot(world_, slot_);
            const Vec2 abreast = body_.position + direction * std::max(dot(blocker.offset, direction), radius_m_);
            return terrain.can_walk(body_.position, terrain.beside(body_.position, abreast), radius_m_);
        };
        const bool changes_side = !blocker.is_walking && !has_room(detours.best) &&
                                  dot(detours.other_side, step_.direction) < 1 - 1e-3F && has_room(detours.other_side);
        const Vec2 direction = changes_side ? detours.other_side : detours.best;
        // It waits its turn behind a leader, unless a slight turn gets it by.
        const float pace = blocker.is_leader ? 0.6F * ramp(dot(direction, step_.direction), 0.75F, 1) : 1;
        // It makes half the change, since the other may make the rest.
        const Vec2 last = dot(body_.velocity, step_.direction) > 0 ? body_.velocity * world_.tick_s : Vec2{};
        return (direction * (step_.length_m * pace) + last) * 0.5F;
    }

    /// Sideways, away from walkers who are too close. This opens a lane through a queue.
    Vec2 sidestep() const {
        constexpr float share = 0.3F;
        const Vec2 right{-step_.direction.y, step_.direction.x};
        float aside_m = 0;
        for (const Neighbour& neighbour : all_)
            if (const float overlap_m = personal_share * neighbour.radii_m - neighbour.distance_m;
                overlap_m > 0 && neighbour.is_walking)
                aside_m -= overlap_m * dot(neighbour.toward, right);
        return right * (aside_m * share);
    }

    /// One may have been placed on it.
    Vec2 way_out_of_solids() const {
        if (!world_.rules->uses.solid) return {};
        Vec2 out;
        for (const Neighbour& neighbour : all_)
            if (neighbour.distance_m < neighbour.radii_m && world_.sets.solids.contains(neighbour.slot))
                out += neighbour.toward * neighbour.gap_m();
        return clip_step(no_longer_than(out, step_.length_m), all_);
    }

    /// `progress` is the share of its preferred step that it has made.
    void note_progress(float progress, const Neighbour* blocker) {
        constexpr float fair_progress = 0.7F, room_m = 0.5F;
        // Between a wall and one who stands it can go to and fro, with half of its steps forward.
        if (is_stalled() && std::ranges::none_of(all_, &Neighbour::is_walking)) progress = 0;
        const auto is_close = [](const Neighbour& other) { return other.distance_m < other.radii_m + room_m; };
        float rate = std::clamp(1 - progress / fair_progress, blocked_s_ > squeezed_at_s ? -2.F : -0.2F, 1.F);
        if (blocked_s_ > squeezed_at_s) {
            // A queue that moves at all is worth waiting in, and a body that stands is not worth waiting for.
            if (blocker != nullptr && blocker->is_leader) rate = progress > 0.05F ? -1 : 0.125F;
            if (blocker != nullptr && !blocker->is_walking && blocked_s_ < pass_through_from_s) rate *= 3;
        }
        const bool is_free = progress > fair_progress && std::ranges::none_of(all_, is_close);
        // One that steers has no trip to finish, so it never needs to pass through anybody.
        const float most_s = move_state_.mode == MoveState::MoveMode::steer ? squeezed_at_s : max_blocked_s;
        blocked_s_ = is_free ? 0 : std::clamp(blocked_s_ + rate * world_.tick_s, 0.F, most_s);
    }

    AvoidedStep arrive() {
        blocked_s_ = 0;
        return {.to = body_.position, .has_arrived = true};
    }

    /// Whether others stand on the end of its path and all the way to it, so that it should stop and not squeeze in.
    bool is_at_edge_of_crowd() const {
        constexpr float touching_m = 0.1F;
        if (!is_on_last_segment()) return false;
        bool is_against_one = false;
        bool is_taken = false;
        for (const Neighbour& neighbour : all_) {
            if (neighbour.is_walking || neighbour.distance_m > neighbour.radii_m + touching_m ||
                dot(neighbour.toward, step_.direction) <= 0)
                continue;
            is_against_one = true;
            is_taken |= covers(neighbour, move_state_.waypoint);
        }
        if (!is_against_one) return false;
        const bool needs_range = move_state_.mode == MoveState::MoveMode::position &&
                                 !world_.rules->traits_of(world_.activities[slot_].intent.action).travels();
        if (needs_range && world_.terrain->metric()(body_.position, move_state_.goal) > move_state_.reach_m)
            return false;
        return (is_taken || is_crowded_to_goal()) &&
               (needs_range ? world_.terrain->line_of_sight(body_.position, move_state_.goal)
                            : terrain_at_slot(world_, slot_).can_walk(body_.position, move_state_.waypoint, radius_m_));
    }

    /// Tells a crowd round the goal from a line or a wall of bodies, which it should get past. In a corner or a
    /// corridor no crowd is round, so there it settles for less once it has tried for a while.
    [[gnu::noinline]] bool is_crowded_to_goal() const {
        constexpr float covered_share = 0.4F, patience_s = 2.4F;
        const float usual_m = std::max(radius_m_, world_.broad_phase.usual_radius_m);
        const auto stands = [&](Slot other) {
            return other != slot_ && world_.collision_radii[other] > 0 && world_.stances[other] != Stance::walking &&
                   world_.terrain->are_on_one_storey(world_.scene.bodies[other].position.z, move_state_.waypoint.z);
        };
        const Vec2 goal = move_state_.waypoint.flat(), way = body_.position - move_state_.waypoint;
        const float away_m = length(way), width_m = radius_m_ + usual_m;
        if (!world_.scene.moving.any_near(goal, width_m, stands)) return false;
        for (int step = 1; static_cast<float>(step) * width_m < away_m; ++step)
            if (!world_.scene.moving.any_near(goal + way * (static_cast<float>(step) * width_m / away_m),
                                              1.25F * width_m, stands))
                return false;
        if (blocked_s_ >= patience_s) return true;
        float covered = 0;
        world_.scene.moving.for_each_near(goal, away_m, [&](Slot other, Vec2 /*position*/) {
            if (stands(other)) covered += square(world_.collision_radii[other]);
        });
        return covered >= covered_share * square(away_m);
    }

    World& world_;
    const Body& body_;
    const MoveState& move_state_;
    float& blocked_s_;
    float radius_m_;
    Slot slot_;
    NeighbourMask nearby_;
    PreferredStep step_;
    float ahead_m_;
    PreferredVelocity preferred_;
    std::span<Neighbour> all_;
};

/// A player steers for itself, and its client predicts the result. So only solid bodies change its step.
[[gnu::noinline]] bool keep_input_out_of_solids(World& world, Slot slot, NeighbourMask nearby, Vec2 step) {
    if (!nearby.may_have_solids()) return false;
    Neighbours neighbours(world, slot, nearby, {}, 0, 2 * length(step));
    const std::span<Neighbour> all = neighbours.all();
    const std::span<const Neighbour> solids(all.begin(), std::ranges::find(all, false, &Neighbour::is_solid));
    if (solids.empty()) return false;
    const Vec2 clipped = clip_step(no_longer_than(step, neighbours.around_m() / 2 * 1.001F), solids);
    world.avoided_steps[slot] = slide_along_walls(world, slot, clipped, solids);
    return true;
}

void avoid_in_full(World& world, Slot slot, Avoider& avoider) { world.avoided_steps[slot] = avoider.avoid(); }

bool avoid_for(World& world, Slot slot, std::vector<Slot>& path_requests, std::vector<Slot>& unsettled) {
    const NeighbourMask nearby = std::exchange(world.nearby[slot], {});
    const MoveState& move_state = world.move_states[slot];
    const Body& body = world.scene.bodies[slot];
    if (is_due_a_plan(move_state, world.now())) plan(world, slot, path_requests);
    if (body.holder != no_slot) return false;
    const Kind& kind = world.kind_at(slot);
    const float speed = world.scene.speed_of(slot, kind.speed);

    PreferredStep step;
    if (move_state.state == MoveState::State::walking) {
        step = step_along_path(move_state, body, speed * world.tick_s);
    } else if (move_state.mode == MoveState::MoveMode::steer && kind.steering) {
        step = steered_step(world, slot);
    } else if (move_state.mode == MoveState::MoveMode::step) {
        return keep_input_out_of_solids(world, slot, nearby, step_of_input(world, move_state, speed));
    } else {
        return (world.stances[slot] != Stance::settled || nearby.may_have_solids()) &&
               separate(world, slot, nearby, unsettled);
    }
    if (!(step.length_m > 0)) {
        // It is on a waypoint, and alone it would take the whole of the next step unchecked.
        if (!(speed > 0) || move_state.state != MoveState::State::walking || !nearby.may_have_solids()) return false;
        world.avoided_steps[slot] = {body.position};
        return true;
    }
    Avoider avoider(world, slot, nearby, step);
    if (avoider.has_clear_way()) return false;
    dispatch_avx2<avoid_in_full>(world, slot, avoider);
    return true;
}

LaneMask avoid_for_lanes(World& world, Slot first, LaneMask lanes, std::vector<Slot>& path_requests,
                         std::vector<Slot>& unsettled) {
    if (world.rules->uses.solid) mark_unlisted(world, first, lanes);
    const NeighbourMask* const nearby = &world.nearby[first];
    LaneMask crowded = 0;
    for (; lanes != 0; lanes &= lanes - 1) crowded |= nearby[std::countr_zero(lanes)].lanes != 0 ? lanes & -lanes : 0;
    if (world.exceeds_cpu_cache()) prefetch_neighbours(world, first, crowded);
    LaneMask avoiding = 0;
    for (; crowded != 0; crowded &= crowded - 1)
        if (avoid_for(world, first + static_cast<Slot>(std::countr_zero(crowded)), path_requests, unsettled))
            avoiding |= crowded & -crowded;
    return avoiding;
}

}  // namespace

LaneMask avoid_neighbours(World& world, Slot first, LaneMask lanes, std::vector<Slot>& path_requests,
                          std::vector<Slot>& unsettled) {
    return dispatch_avx2<avoid_for_lanes>(world, first, lanes, path_requests, unsettled);
}

AvoidedStep slide_along_walls(const World& world, Slot slot, Vec2 step, std::span<const Neighbour> neighbours) {
    constexpr float tolerance_m = 0.004F;
    const Position from = world.scene.bodies[slot].position;
    if (step == Vec2{}) return {from};
    const auto slide = [&](Vec2 by) {
        return terrain_at_slot(world, slot).slide(from, by, world.kind_at(slot).radius_m);
    };
    Position to = slide(step);
    const bool has_met_wall = distance_squared(to - from, step) > square(tolerance_m);
    if (!has_met_wall && (neighbours.empty() || !neighbours.front().is_solid)) return {to};
    if (const float share = allowed_share(to - from, neighbours, tolerance_m); share < 1) {
        to = slide((to - from) * (0.99F * share));
        if (allowed_share(to - from, neighbours, tolerance_m) < 1) to = from;
    }
    return {.to = to, .has_met_wall = has_met_wall};
}

}  // namespace hearsay
