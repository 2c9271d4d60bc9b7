#include "motion/walking.hpp"

#include <algorithm>

#include "core/simd/cpu_dispatch.hpp"
#include "motion/contacts.hpp"
#include "motion/planning.hpp"
#include "motion/steered.hpp"
#include "motion/striding.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/open_ground.hpp"

namespace hearsay {
namespace {

class Walker {
public:
    Walker(World& world, Slot slot)
        : world_(world),
          terrain_(*world.terrain),
          kind_(world.kind_at(slot)),
          trip_(world.trips[slot]),
          body_(world.scene.bodies[slot]),
          speed_(world.scene.speed_of(slot, kind_.speed)),
          stride_m_(speed_ * world.tick_s),
          slot_(slot) {}

    [[gnu::noinline]] void take_step() {
        // Rounded as docs/protocol.md says, since clients predict it to the bit.
        const float step_m = speed_ / static_cast<float>(world_.rules->tick_rate);
        body_.position = terrain_.slide(body_.position, trip_.goal * step_m, kind_.radius_m);
        body_.heading = direction_or(trip_.goal, body_.heading);
        trip_.aim = Trip::Aim::stay;
    }

    [[gnu::noinline]] void glide() {
        const Vec2 next = body_.position + trip_.goal * world_.tick_s;
        if (world_.now() >= trip_.until || !terrain_.bounds().contains(next)) {
            trip_.aim = Trip::Aim::stay;
        } else {
            body_.position = terrain_.mesh() == nullptr ? next : terrain_.mesh()->drifted(body_.position, next);
        }
    }

    [[gnu::noinline]] void stand() {
        const Activity& activity = world_.activities[slot_];
        const bool rooted = world_.traits[slot_].driver == Driver::host || body_.progress > 0 ||
                            (activity.intent.action == builtin::use && activity.stage == Activity::Stage::perform);
        if (rooted || world_.collision_radii[slot_] == 0) return;
        const Contacts contacts(world_, slot_, 0);
        if (!contacts.empty()) shift(contacts.push(kind_.radius_m));
    }

    void follow_leg() {
        if (speed_ == 0) return;  // Held by a spell or a door, which is not being stuck.
        const Contacts contacts(world_, slot_, 2 * stride_m_);
        if (!contacts.empty()) return follow_leg_among(contacts);
        const Vec2 step = next_step();
        const Vec2 from = body_.position;
        shift(step);
        if (distance_squared(from, body_.position) < length_squared(step) / 4) find_way_again();
        note_progress(stride_m_ - length(step));
    }

private:
    void shift(Vec2 step) { body_.position = terrain_.slide(body_.position, step, kind_.radius_m); }
    float stalled_s() const { return static_cast<float>(trip_.stalled_ticks) * world_.tick_s; }

    /// A shut door does not count against a leg, since the body will stop at it and use it.
    bool is_open(Vec2 from, Vec2 to) const { return ground_with_doors_open(world_).can_walk(from, to, kind_.radius_m); }

    /// Along the leg, and no further than its end or the stopping distance. Also turns the body that way.
    Vec2 next_step() {
        const Vec2 left = trip_.corner - body_.position;
        const float left_m = length(left);
        if (left_m < 1e-5F) return {};
        float step_m = std::min(stride_m_, left_m);
        const float to_stop_m = left_m - 0.98F * trip_.stop_m;
        if (to_stop_m < step_m && trip_.aim == Trip::Aim::position && trip_.corner == trip_.goal &&
            left_m > trip_.stop_m)
            step_m = to_stop_m;
        body_.heading = left * (1 / left_m);
        return body_.heading * step_m;
    }

    void follow_leg_among(const Contacts& contacts) {
        const bool last_leg = trip_.corners.empty();
        const bool impatient = stalled_s() > patience_s;
        if (touches_target(contacts) || (impatient && last_leg && must_settle(contacts))) {
            finish();
            return shift(contacts.push(kind_.radius_m));
        }
        // Not everyone in a crowd can stand on the corner itself.
        if (!last_leg && is_open(body_.position, trip_.corners.back())) next_leg();
        const Vec2 step = next_step();
        if (impatient) {
            shift(step + contacts.push(0.4F * stride_m_));
            if ((trip_.stalled_ticks & 7U) == 0 && !is_open(body_.position, trip_.corner)) find_way_again();
        } else {
            shift(swerve(contacts, step, last_leg ? &trip_.corner : nullptr) + contacts.push(kind_.radius_m));
        }
        note_progress(0);
    }

    /// The step, bent around others. A very fast body slows down, where its swerve would put a wall in its way.
    Vec2 swerve(const Contacts& contacts, Vec2 step, const Vec2* goal) const {
        constexpr float long_step_m = 0.5F;
        constexpr float careful_step_m = 0.2F;
        const Vec2 bent = contacts.deflect(step, goal);
        if (length_squared(step) <= square(long_step_m) || bent == step ||
            is_open(terrain_.slide(body_.position, bent, kind_.radius_m), trip_.corner))
            return bent;
        return contacts.deflect(step * (careful_step_m / length(step)), goal);
    }

    bool touches_target(const Contacts& contacts) const {
        constexpr float touching_m = 0.05F;
        const auto is_target = [&](const Contacts::Contact& contact) {
            return contact.gap_m < touching_m &&
                   world_.scene.bodies[contact.slot].id == world_.activities[slot_].intent.target;
        };
        return both(trip_.ends_on_touch, trip_.aim == Trip::Aim::position) &&
               std::ranges::any_of(contacts.all(), is_target);
    }

    /// Whether someone else stands where the leg ends, so that pushing on would only start a shoving match.
    /// Only bodies may be what holds it up: a wall calls for a new path, and a door for using it.
    [[gnu::noinline]] bool must_settle(const Contacts& contacts) const {
        // A fast body's contacts reach for metres.
        if (std::ranges::min(contacts.all(), {}, &Contacts::Contact::gap_m).gap_m > headway_m) return false;
        const bool needs_range =
            trip_.aim == Trip::Aim::position && world_.activities[slot_].intent.action != builtin::move;
        if (needs_range && terrain_.metric()(body_.position, trip_.goal) > trip_.reach_m) return false;
        bool taken = false;
        world_.scene.moving.for_each_near(trip_.corner, 2 * kind_.radius_m, [&](Slot other, Vec2 position) {
            taken = taken || (other != slot_ && world_.collision_radii[other] > 0 &&
                              terrain_.are_on_one_storey(position, trip_.corner));
        });
        return taken && is_crowded_half_way() && terrain_.can_walk(body_.position, trip_.corner, kind_.radius_m);
    }

    /// Tells the edge of the crowd at the goal from a crush in a doorway on the way there.
    bool is_crowded_half_way() const {
        bool crowded = false;
        world_.scene.moving.for_each_near(
            (body_.position + trip_.corner) * 0.5F, 2 * (kind_.radius_m + world_.max_collision_radius_m),
            [&](Slot other, Vec2 /*position*/) {
                crowded = crowded || (other != slot_ && world_.collision_radii[other] > 0);
            });
        return crowded;
    }

    /// It was jostled off its way, and now a wall is in it.
    void find_way_again() {
        trip_.corners.clear();
        trip_.state = Trip::State::standing;
        trip_.needs_plan = true;
    }

    void finish() {
        trip_.corners.clear();
        trip_.wants_route = false;
        trip_.stalled_ticks = 0;
        trip_.state = trip_.aim == Trip::Aim::position ? Trip::State::arrived : Trip::State::standing;
    }

    void next_leg() {
        trip_.corner = trip_.corners.back();
        trip_.corners.pop_back();
        if (trip_.corners.empty() && trip_.aim == Trip::Aim::position && trip_.end != trip_.goal)
            trip_.needs_plan = true;
    }

    /// `spare_m` is what is left of this tick's stride.
    void note_progress(float spare_m) {
        const bool to_position = trip_.aim == Trip::Aim::position;
        if (is_there(trip_, body_.position, terrain_) && to_position) return finish();
        if (trip_.state == Trip::State::walking && distance_squared(body_.position, trip_.corner) < square(0.01F)) {
            if (!terrain_.are_on_one_storey(body_.position, trip_.corner)) {
                find_way_again();
            } else if (!trip_.corners.empty()) {
                next_leg();
                const Vec2 left = trip_.corner - body_.position;
                shift(direction_or(left, {}) * std::min(spare_m, length(left)));
            } else if (to_position && trip_.end == trip_.goal && !trip_.wants_route) {
                return finish();
            } else {
                trip_.state = Trip::State::standing;
                trip_.needs_plan = !trip_.wants_route;
            }
        }
        note_headway(trip_, float4_of(body_.position, body_.position), Gait::headway_squared_at(speed_));
        if (stalled_s() > stuck_s) trip_.state = Trip::State::stuck;
    }

    World& world_;
    const Terrain& terrain_;
    const Kind& kind_;
    Trip& trip_;
    Body& body_;
    float speed_, stride_m_;
    Slot slot_;
};

bool is_due_a_plan(const Trip& trip, Tick now) {
    if (trip.needs_plan) return true;
    if (trip.state != Trip::State::standing) return false;
    const bool roams = trip.aim == Trip::Aim::anywhere || trip.aim == Trip::Aim::away;
    return roams && !trip.wants_route && now >= trip.until;
}

void walk_with_care(World& world, Slot slot, std::vector<Slot>& route_requests) {
    Body& body = world.scene.bodies[slot];
    const Trip& trip = world.trips[slot];
    if (is_due_a_plan(trip, world.now())) plan(world, slot, route_requests);
    if (body.holder != no_slot) return;

    const Vec2 from = body.position;
    Walker walker(world, slot);
    if (trip.state == Trip::State::walking) {
        walker.follow_leg();
    } else if (trip.aim == Trip::Aim::step) {
        walker.take_step();
    } else if (trip.aim == Trip::Aim::glide) {
        walker.glide();
    } else if (trip.aim == Trip::Aim::steer) {
        move_steered(world, slot);
    } else {
        walker.stand();
    }
    body.velocity = (body.position - from) * static_cast<float>(world.rules->tick_rate);
}

}  // namespace

void walk(World& world, Slot slot, std::vector<Slot>& route_requests) {
    dispatch_avx2<walk_with_care>(world, slot, route_requests);
}

}  // namespace hearsay
