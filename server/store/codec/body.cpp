#include "store/codec/body.hpp"

#include <algorithm>

#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(Driver::host) == 2 && raw(Activity::Stage::perform) == 2 && raw(Trip::Aim::steer) == 6 &&
                  raw(Trip::State::stuck) == 4,
              "these are saved by number, so new members go last");

void write_activity(const Encoder& encoder, const Activity& activity, saved::Activity& out) {
    const Intent& intent = activity.intent;
    out.set_action(Encoder::name(intent.action));
    out.set_option(Encoder::name(intent.option));
    out.set_target_kind(Encoder::name(intent.target_kind));
    out.set_is_new(intent.is_new);
    out.set_has_position(intent.has_position);
    out.set_target(raw(intent.target));
    write(intent.goal, out.mutable_goal());
    write(intent.look_at, out.mutable_look_at());
    out.set_target_speed(intent.target_speed);
    out.set_target_age(intent.target_age);
    if (intent.pace != 1) out.set_pace(intent.pace);
    out.set_seed(intent.seed);
    out.set_stage(raw(activity.stage));
    out.set_ordered(activity.ordered);
    out.set_may_walk(activity.may_walk);
    out.set_began(encoder.time(activity.began));
    out.set_due(encoder.time(activity.due));
    out.set_target_seen_at(encoder.time(activity.target_seen_at));
}

void read_activity(const Decoder& decoder, const saved::Activity& from, Activity& activity) {
    Intent& intent = activity.intent;
    intent.action = decoder.action_or_idle(from.action());
    intent.option = decoder.name<OptionId>(from.option());
    intent.target_kind = decoder.name<KindId>(from.target_kind());
    intent.is_new = from.is_new();
    intent.has_position = from.has_position();
    intent.target = EntityId{from.target()};
    intent.goal = read(from.goal());
    intent.look_at = read(from.look_at());
    intent.target_speed = from.target_speed();
    intent.target_age = from.target_age();
    intent.pace = from.has_pace() ? from.pace() : 1;
    intent.seed = from.seed();
    activity.stage = read_enum(from.stage(), Activity::Stage::perform);
    activity.ordered = from.ordered();
    activity.may_walk = from.may_walk();
    activity.began = decoder.time(from.began());
    activity.due = decoder.time(from.due());
    activity.target_seen_at = decoder.time(from.target_seen_at());
}

void write_trip(const Encoder& encoder, const Trip& trip, saved::Trip& out) {
    out.set_aim(raw(trip.aim));
    out.set_state(raw(trip.state));
    out.set_needs_plan(trip.needs_plan);
    out.set_wants_route(trip.wants_route);
    out.set_is_direct(trip.is_direct);
    out.set_ends_on_touch(trip.ends_on_touch);
    out.set_stalled_ticks(trip.stalled_ticks);
    write(trip.goal, out.mutable_goal());
    out.set_stop_m(trip.stop_m);
    out.set_reach_m(trip.reach_m);
    write(trip.corner, out.mutable_corner());
    write(trip.end, out.mutable_end());
    write(trip.anchor, out.mutable_anchor());
    out.set_until(encoder.time(trip.until));
    for (const Vec2 corner : trip.corners) write(corner, out.add_corners());
}

void read_trip(const Decoder& decoder, const saved::Trip& from, Trip& trip) {
    trip.aim = read_enum(from.aim(), Trip::Aim::steer);
    trip.state = read_enum(from.state(), Trip::State::stuck);
    trip.needs_plan = from.needs_plan();
    trip.wants_route = from.wants_route();
    trip.is_direct = from.is_direct();
    trip.ends_on_touch = from.ends_on_touch();
    trip.stalled_ticks = static_cast<uint16_t>(from.stalled_ticks());
    trip.goal = read(from.goal());
    trip.stop_m = from.stop_m();
    trip.reach_m = from.reach_m();
    trip.corner = read(from.corner());
    trip.end = read(from.end());
    trip.anchor = read(from.anchor());
    trip.until = decoder.time(from.until());
    trip.corners.clear();
    for (const saved::Point& corner : from.corners()) trip.corners.push_back(read(corner));
}

}  // namespace

void write_body(const Encoder& encoder, const World& world, Slot slot, saved::Body& out) {
    const Body& body = world.scene.bodies[slot];
    out.set_id(raw(body.id));
    out.set_kind(Encoder::name(body.kind));
    out.set_driver(raw(world.traits[slot].driver));
    write(body.position, out.mutable_position());
    write(body.heading, out.mutable_heading());
    write(body.velocity, out.mutable_velocity());
    write(world.scene.homes[slot], out.mutable_home());
    out.set_spawned_at(encoder.time(world.spawned_at[slot]));
    for (const double stat : world.scene.stats(slot)) out.add_exact_stats(stat);
    if (const auto remainders = world.remainders(slot); std::ranges::any_of(remainders, is_true))
        out.mutable_drift_remainders()->Add(remainders.begin(), remainders.end());
    write(encoder, world.cooldowns[slot], out.mutable_cooldowns());
    out.set_action(Encoder::name(body.action));
    out.set_target(raw(body.target));
    write_activity(encoder, world.activities[slot], *out.mutable_activity());
    write_trip(encoder, world.trips[slot], *out.mutable_trip());
}

void read_body(const Decoder& decoder, const saved::Body& from, World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    body.id = EntityId{from.id()};
    body.kind = decoder.needed<KindId>(from.kind());
    world.traits[slot].driver = read_enum(from.driver(), Driver::host);
    body.position = read(from.position());
    body.heading = read(from.heading());
    body.velocity = read(from.velocity());
    world.scene.homes[slot] = read(from.home());
    world.spawned_at[slot] = decoder.time(from.spawned_at());
    decoder.read_stats(from, world.scene.stats(slot));
    decoder.read_by_stat(from.drift_remainders(), world.remainders(slot));
    world.cooldowns[slot] = read(decoder, from.cooldowns());
    body.action = decoder.action_or_idle(from.action());
    body.target = EntityId{from.target()};
    read_activity(decoder, from.activity(), world.activities[slot]);
    read_trip(decoder, from.trip(), world.trips[slot]);
    derive_traits(world, slot);
}

}  // namespace hearsay::store
