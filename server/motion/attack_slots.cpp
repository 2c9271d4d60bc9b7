#include "motion/attack_slots.hpp"

#include <algorithm>
#include <array>

#include "world/avoided_ground.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// How far outside its range a body starts to look for a place.
constexpr float lookout_m = 4;
constexpr float elbow_room_m = 0.06F;

/// Works on the ring round the target at which the body would stop. Offsets are from the target.
class AttackSlotSearch {
public:
    AttackSlotSearch(World& world, Slot slot)
        : world_(world),
          terrain_(terrain_at_slot(world, slot)),
          body_(world.scene.bodies[slot]),
          move_state_(world.move_states[slot]),
          slot_(slot),
          radius_m_(world.collision_radii[slot]),
          ring_m_(0.98F * move_state_.stop_m),
          orbit_m_(ring_m_ + 2 * radius_m_ + 0.25F),
          offset_(body_.position - move_state_.goal),
          distance_m_(length(offset_)),
          is_waiting_(move_state_.state == MoveState::State::standing && !move_state_.needs_plan &&
                      !move_state_.wants_path) {}

    void run() {
        if (!is_closing_in() || !find_others()) return walk_straight_in();
        const Vec2 bearing = offset_ * (1 / distance_m_);
        // The first to come leave a gap of one body between them, which later ones fill.
        std::optional<Vec2> free =
            distance_m_ > orbit_m_ + 0.3F && !is_waiting_ ? nearest_free(bearing, 2) : std::nullopt;
        if (!free) free = nearest_free(bearing, 1);
        if (!free) free = nearest_free(bearing, 0.68F);  // Shoulder to shoulder.
        if (!free) return must_wait() ? wait() : walk_straight_in();
        if (*free == bearing) return walk_straight_in();
        go_round_to(bearing, *free);
    }

private:
    struct Other {
        Vec2 offset;
        Vec2 claim;     ///< Where it stands, or for a rival that is ahead of this body, where it will meet the ring.
        float width_m;  ///< The least distance between its centre and this body's.
        bool is_rival, stands;
    };

    bool is_closing_in() const {
        return radius_m_ > 0 && distance_m_ > move_state_.stop_m && distance_m_ < ring_m_ + lookout_m;
    }

    std::span<const Other> others() const { return std::span(others_).first(count_); }

    /// Returns whether there are any.
    bool find_others() {
        const EntityId target = world_.activities[slot_].intent.target;
        const float around_m = std::min(ring_m_, lookout_m);
        const Vec2 centre = move_state_.goal + offset_ * ((ring_m_ - around_m) / distance_m_);
        const float reach_m = around_m + distance_m_ - ring_m_ + 1;
        world_.scene.moving.for_each_near(centre, reach_m, [&](Slot slot, Vec2 /*position*/) {
            const Body& other = world_.scene.bodies[slot];
            const bool is_rival = other.target == target, stands = other.velocity == Vec2{};
            if (!(is_rival || stands) || slot == slot_ || other.id == target || count_ == others_.size() ||
                world_.collision_radii[slot] == 0 || !terrain_.are_on_one_storey(other.position.z, body_.position.z))
                return;
            const Vec2 offset = other.position - move_state_.goal;
            const float away_m = length(offset);
            if (!stands && away_m >= distance_m_) return;
            others_[count_++] = {offset, stands || away_m <= ring_m_ ? offset : offset * (ring_m_ / away_m),
                                 radius_m_ + world_.collision_radii[slot] + elbow_room_m, is_rival, stands};
        });
        return count_ > 0;
    }

    /// Sweeps both ways from `bearing`, for a place with that many widths of room. The way that it faces has a start.
    std::optional<Vec2> nearest_free(Vec2 bearing, float widths) const {
        constexpr int max_steps = 40, start = 6;
        const float step_degrees = std::clamp(radius_m_ / 2 / ring_m_ * 57.3F, 0.1F, 30.F);
        const int steps = std::min(max_steps, static_cast<int>((widths > 1 ? 120 : 180) / step_degrees));
        const Vec2 turn = exact::direction(cross(bearing, body_.heading) >= 0 ? step_degrees : -step_degrees);
        if (is_free(bearing, widths)) return bearing;
        Vec2 ahead = bearing, behind = bearing;
        for (int step = 0; step < steps + start; ++step) {
            ahead = rotated(turn, ahead);
            if (step < steps && is_free(ahead, widths)) return ahead;
            if (step < start) continue;
            behind = rotated({turn.x, -turn.y}, behind);
            if (is_free(behind, widths)) return behind;
        }
        return std::nullopt;
    }

    bool is_free(Vec2 bearing, float widths) const {
        const Vec2 place = bearing * ring_m_;
        for (const Other& other : others())
            if (distance_squared(other.claim, place) < square(other.width_m * (other.is_rival ? widths : 1)))
                return false;
        // Of those who wait, only the nearest steps up.
        for (const Other& other : others())
            if (is_waiting_ && other.is_rival && length(other.offset) > ring_m_ + other.width_m / 2 &&
                distance_squared(other.offset, place) < distance_squared(offset_, place))
                return false;
        const Position there = at(place);
        return terrain_.fits(there, radius_m_) && terrain_.line_of_sight(there, move_state_.goal) &&
               terrain_.are_connected(body_.position, there) && !enters_any(avoided_by(world_, slot_), there, there);
    }

    /// One who strikes from afar has room further in, and nobody waits for mere bystanders.
    bool must_wait() const {
        constexpr float melee_m = 3, stride_m = 1;
        const float touching_m = radius_m_ + world_.rules->kinds[world_.activities[slot_].intent.target_kind].radius_m;
        const auto is_engaged = [&](const Other& other) { return other.is_rival && length(other.offset) <= orbit_m_; };
        const auto is_just_ahead = [&](const Other& other) {
            return other.stands && dot(other.offset - offset_, offset_) < 0 &&
                   distance(other.offset, offset_) < other.width_m + stride_m;
        };
        return ring_m_ - touching_m < melee_m && std::ranges::any_of(others(), is_engaged) &&
               (is_waiting_ || distance_m_ < orbit_m_ + 2 * radius_m_ + stride_m ||
                std::ranges::any_of(others(), is_just_ahead)) &&
               terrain_.line_of_sight(body_.position, move_state_.goal);
    }

    /// Keeps outside the ring, by at most 45 degrees a leg. At the leg's end the usual plan leads straight in.
    void go_round_to(Vec2 bearing, Vec2 free) {
        constexpr float root_half = 0.70710678F;
        const bool is_last_leg = dot(bearing, free) > root_half;
        const Vec2 way =
            is_last_leg ? free : rotated({root_half, std::copysign(root_half, cross(bearing, free))}, bearing);
        for (const float out_m : {orbit_m_, ring_m_}) {
            const Position waypoint = at(way * out_m);
            if (!terrain_.can_walk(body_.position, waypoint, radius_m_)) continue;
            stop(MoveState::State::walking);
            move_state_.waypoint = move_state_.end = waypoint;
            return;
        }
        must_wait() ? wait() : walk_straight_in();
    }

    Position at(Vec2 offset) const { return terrain_.beside(move_state_.goal, move_state_.goal + offset); }

    void stop(MoveState::State state) {
        move_state_.state = state;
        move_state_.needs_plan = move_state_.wants_path = false;
        move_state_.waypoints.clear();
    }

    void wait() {
        stop(MoveState::State::standing);
        move_state_.stalled_ticks = 0;
    }

    void walk_straight_in() {
        const bool is_going_round =
            move_state_.state == MoveState::State::walking && move_state_.end != move_state_.goal;
        if (is_waiting_ || (is_going_round && move_state_.waypoints.empty())) move_state_.needs_plan = true;
    }

    const World& world_;
    const Terrain& terrain_;
    const Body& body_;
    MoveState& move_state_;
    Slot slot_;
    float radius_m_, ring_m_, orbit_m_;
    Vec2 offset_;
    float distance_m_;
    bool is_waiting_;
    size_t count_ = 0;
    std::array<Other, 96> others_;
};

}  // namespace

void take_attack_slot(World& world, Slot slot) { AttackSlotSearch(world, slot).run(); }

}  // namespace hearsay
