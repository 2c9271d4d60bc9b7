#include "store/codec/body.hpp"

#include <algorithm>

#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(Controller::host) == 2 && raw(Activity::Stage::perform) == 2 &&
                  raw(MoveState::MoveMode::steer) == 6 && raw(MoveState::State::stuck) == 4,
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

void write_move_state(const Encoder& encoder, const MoveState& move_state, saved::MoveState& out) {
    out.set_mode(raw(move_state.mode));
    out.set_state(raw(move_state.state));
    out.set_needs_plan(move_state.needs_plan);
    out.set_wants_path(move_state.wants_path);
    out.set_is_direct(move_state.is_direct);
    out.set_ends_on_touch(move_state.ends_on_touch);
    out.set_stalled_ticks(move_state.stalled_ticks);
    write(move_state.goal, out.mutable_goal());
    out.set_stop_m(move_state.stop_m);
    out.set_reach_m(move_state.reach_m);
    write(move_state.waypoint, out.mutable_waypoint());
    write(move_state.end, out.mutable_end());
    write(move_state.anchor, out.mutable_anchor());
    out.set_until(encoder.time(move_state.until));
    for (const Vec2 waypoint : move_state.waypoints) write(waypoint, out.add_waypoints());
}

void read_move_state(const Decoder& decoder, const saved::MoveState& from, MoveState& move_state) {
    move_state.mode = read_enum(from.mode(), MoveState::MoveMode::steer);
    move_state.state = read_enum(from.state(), MoveState::State::stuck);
    move_state.needs_plan = from.needs_plan();
    move_state.wants_path = from.wants_path();
    move_state.is_direct = from.is_direct();
    move_state.ends_on_touch = from.ends_on_touch();
    move_state.stalled_ticks = static_cast<uint16_t>(from.stalled_ticks());
    move_state.goal = read(from.goal());
    move_state.stop_m = from.stop_m();
    move_state.reach_m = from.reach_m();
    move_state.waypoint = read(from.waypoint());
    move_state.end = read(from.end());
    move_state.anchor = read(from.anchor());
    move_state.until = decoder.time(from.until());
    move_state.waypoints.clear();
    for (const saved::Point& waypoint : from.waypoints()) move_state.waypoints.push_back(read(waypoint));
}

}  // namespace

void write_body(const Encoder& encoder, const World& world, Slot slot, saved::Body& out) {
    const Body& body = world.scene.bodies[slot];
    out.set_id(raw(body.id));
    out.set_kind(Encoder::name(body.kind));
    out.set_controller(raw(world.entity_flags[slot].controller));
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
    write_move_state(encoder, world.move_states[slot], *out.mutable_move_state());
}

void read_body(const Decoder& decoder, const saved::Body& from, World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    body.id = EntityId{from.id()};
    body.kind = decoder.needed<KindId>(from.kind());
    world.entity_flags[slot].controller = read_enum(from.controller(), Controller::host);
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
    read_move_state(decoder, from.move_state(), world.move_states[slot]);
    derive_entity_flags(world, slot);
}

}  // namespace hearsay::store
