// Continuous collision detection: a projectile and each body are swept together through the tick, so none tunnels.
#include "actions/projectiles.hpp"

#include <algorithm>
#include <cmath>

#include "actions/area_query.hpp"
#include "actions/drift.hpp"
#include "actions/periodic_effects.hpp"
#include "actions/resolve_order.hpp"
#include "space/raycast.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

struct Touch {
    float share = 0;  ///< Of the tick.
    EntityId id = invalid_entity;

    friend auto operator<=>(const Touch&, const Touch&) = default;
};

/// The first share of `step` at which a point that starts at `offset` from a circle's centre is within it.
std::optional<float> time_of_impact(Vec2 offset, Vec2 step, float radius_m) {
    if (length_squared(offset) <= square(radius_m)) return 0;
    const float step_m = length(step);
    if (step_m == 0) return std::nullopt;
    const float ahead_m = -dot(offset, step) / step_m, aside_m = cross(offset, step) / step_m;
    if (ahead_m <= 0 || std::abs(aside_m) > radius_m) return std::nullopt;
    return std::max(ahead_m - std::sqrt(square(radius_m) - square(aside_m)), 0.F) / step_m;
}

/// The most that a body which can be touched has moved on this tick.
float longest_move_m(const World& world) {
    float speed = std::max(world.max_speed, world.scene.has_detail ? world.max_far_speed : 0);
    const auto note = [&](Slot slot) { speed = std::max(speed, length(world.scene.bodies[slot].velocity)); };
    world.sets.controlled.for_each(note);
    for (const auto& [id, push] : world.ballistics.pushes) note(world.scene.slot_of(id));
    return speed * world.tick_s;
}

float widest_touched_m(const World& world, const Kind& toucher) {
    float radius_m = 0;
    for (const KindId kind : toucher.touches.members())
        if (world.population[kind] > 0) radius_m = std::max(radius_m, world.rules->kinds[kind].radius_m);
    return radius_m;
}

/// One tick of one projectile, or of a trap, which stays where it is.
class TouchSweep {
public:
    TouchSweep(World& world, const MindReader& minds, Slot slot)
        : world_(world),
          minds_(minds),
          kind_(world.kind_at(slot)),
          slot_(slot),
          id_(world.scene.bodies[slot].id),
          from_(world.scene.position_of(slot)),
          to_(from_),
          flies_(kind_.is_projectile && world.entity_flags[slot].controller == Controller::itself) {}

    /// A body that it can touch is no further than `margin_m` from its way.
    void run(float margin_m) {
        std::optional<float> wall;
        if (flies_) {
            to_ = end_of_step();
            wall = share_before_wall(*world_.terrain, from_, to_);
        }
        const std::vector<Touch> touches = find_touches(margin_m, wall.value_or(1));
        std::vector<EntityId> fresh = note_touched(touches);
        for (const Touch& touch : touches)
            if (std::ranges::count(fresh, touch.id) > 0 && !meet(touch)) return;
        if (!flies_) return;
        if (!wall) return displace(world_, slot_, to_);
        // Short of the wall, so that it ends where it can be seen.
        constexpr float short_m = 0.01F;
        const float step_m = std::max(world_.rules->metric(from_, to_), short_m);
        displace(world_, slot_, part_way(from_, to_, std::max(*wall - short_m / step_m, 0.F)));
        despawn(world_, slot_, DespawnEvent::Cause::removed);
    }

private:
    /// Also sets its velocity.
    Position end_of_step() {
        constexpr double fastest = 10'000;
        const double own = kind_.speed_rule.empty()
                               ? kind_.speed
                               : own_number(world_, minds_, slot_, kind_.speed_rule, world_.problem_reports);
        const auto speed = static_cast<float>(std::clamp(own, 0.0, fastest));
        const float climb = world_.ballistics.flights[id_].climb;
        Body& body = world_.scene.bodies[slot_];
        body.velocity = body.heading * (speed * std::sqrt(1 - square(climb)));
        return Position::at(from_ + body.velocity * world_.tick_s, from_.z + climb * speed * world_.tick_s);
    }

    /// In order, up to that share of the tick.
    std::vector<Touch> find_touches(float margin_m, float last_share) const {
        const Position end = part_way(from_, to_, last_share);
        const float reach_m = length(end - from_) / 2 + kind_.radius_m + margin_m;
        const EntityId owner = world_.relations.owner_of(id_);
        std::vector<Touch> touches;
        for (const Slot slot : bodies_near(world_, part_way(from_, end, 0.5F), reach_m, kind_.touches)) {
            const Body other = world_.scene.body_now(slot);
            if (other.id == owner || other.id == id_) continue;
            const Vec2 moved = other.velocity * world_.tick_s;
            const std::optional<float> share = time_of_impact((from_ - other.position) + moved, (to_ - from_) - moved,
                                                              kind_.radius_m + world_.kind_at(slot).radius_m);
            if (share && *share <= last_share && is_exposed(other, moved, *share, last_share))
                touches.push_back({*share, other.id});
        }
        std::ranges::sort(touches);
        return touches;
    }

    /// Whether the body is level with it, with no wall between, as they first overlap or as they are nearest.
    bool is_exposed(const Body& other, Vec2 moved, float first_share, float last_share) const {
        const Vec2 closing = (to_ - from_) - moved;
        const float nearest =
            closing == Vec2{} ? first_share : dot((other.position - from_) - moved, closing) / length_squared(closing);
        return std::ranges::any_of(
            std::array{first_share, std::clamp(nearest, first_share, last_share)}, [&](float share) {
                const Position here = part_way(from_, to_, share);
                const Position there = other.position.level_at(other.position + moved * (share - 1));
                return world_.terrain->are_on_one_storey(here.z, there.z) && world_.terrain->line_of_sight(here, there);
            });
    }

    /// Returns those that are new. A projectile touches each body once, and a trap once for each time that it comes.
    std::vector<EntityId> note_touched(const std::vector<Touch>& touches) {
        std::vector<EntityId>& touched = world_.ballistics.flights[id_].touched;
        std::vector<EntityId> fresh;
        for (const Touch& touch : touches)
            if (std::ranges::count(touched, touch.id) == 0) fresh.push_back(touch.id);
        if (!flies_)
            std::erase_if(touched, [&](EntityId id) { return std::ranges::count(touches, id, &Touch::id) == 0; });
        touched.insert(touched.end(), fresh.begin(), fresh.end());
        return fresh;
    }

    /// Returns whether it goes on along the same line.
    bool meet(const Touch& touch) {
        const Slot other = world_.scene.slot_of(touch.id);
        if (other == no_slot) return true;
        const bool is_stopped = flies_ && world_.kind_at(other).solid;
        const Position contact = part_way(from_, to_, touch.share);
        if (flies_) displace(world_, slot_, contact);
        Bindings bindings = bindings_for(world_, slot_);
        bindings.other = world_.ref_at(other);
        apply_felt_effects(world_, minds_, kind_.on_touch, bindings, world_.rules->on_touch);
        if (world_.scene.bodies[slot_].id != id_) return false;
        if (is_stopped) despawn(world_, slot_, DespawnEvent::Cause::removed);
        return !is_stopped && world_.scene.bodies[slot_].position == contact;
    }

    World& world_;
    const MindReader& minds_;
    const Kind& kind_;
    Slot slot_;
    EntityId id_;
    Position from_, to_;
    bool flies_;
};

}  // namespace

void launch(World& world, const EffectSpawn& request, Position toward, EntityId launcher) {
    const Slot slot =
        spawn(world,
              {.kind = request.kind, .position = request.position, .heading = request.heading, .owner = request.owner});
    if (slot == no_slot) return;
    Body& body = world.scene.bodies[slot];
    Flight& flight = world.ballistics.flights[body.id];
    if (const float rise_m = toward.z - body.position.z; rise_m != 0)
        flight.climb = std::clamp(rise_m / world.rules->metric(toward, body.position), -1.F, 1.F);
    if (launcher != invalid_entity) flight.touched.push_back(launcher);
    // So that clients have it in flight from the first.
    body.velocity = body.heading * (world.kind_at(slot).speed * std::sqrt(1 - square(flight.climb)));
}

void advance_projectiles(World& world, const MindReader& minds) {
    std::vector<EntityId> ids;
    world.sets.touchers.for_each([&](Slot slot) {
        if (world.scene.bodies[slot].holder == no_slot && !has_outlived(world, slot))
            ids.push_back(world.scene.bodies[slot].id);
    });
    if (ids.empty()) return;
    std::ranges::sort(ids, {}, ResolveOrder(world));
    const float move_m = longest_move_m(world);
    std::vector<float> widest_m(world.rules->kinds.size(), -1);
    for (const EntityId id : ids) {
        const Slot slot = world.scene.slot_of(id);
        if (slot == no_slot) continue;
        float& radius_m = widest_m[raw(world.scene.bodies[slot].kind)];
        if (radius_m < 0) radius_m = widest_touched_m(world, world.kind_at(slot));
        TouchSweep(world, minds, slot).run(radius_m + move_m);
    }
}

}  // namespace hearsay
