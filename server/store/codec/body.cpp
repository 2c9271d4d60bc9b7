#include "store/codec/body.hpp"

#include <algorithm>

#include "world/columns.hpp"

/// Writes `value` to that field of `message`, or reads it from there, as `codec` does. Only the accessors that suit
/// the value's type are instantiated.
#define SAVED(name, value)                                                        \
    codec.field(                                                                  \
        value, message, [](auto& from) -> decltype(auto) { return from.name(); }, \
        [](auto& to, auto number) { to.set_##name(number); }, [](auto& to) { return to.mutable_##name(); })

namespace hearsay::store {
namespace {

void saved_body_fields(const auto& codec, auto& message, auto& world, Slot slot) {
    auto& body = world.scene.bodies[slot];
    SAVED(id, body.id);
    SAVED(kind, body.kind);
    SAVED(controller, world.entity_flags[slot].controller);
    SAVED(position, body.position);
    SAVED(heading, body.heading);
    SAVED(velocity, body.velocity);
    SAVED(home, world.scene.homes[slot]);
    SAVED(spawned_at, world.spawned_at[slot]);
    SAVED(cooldowns, world.cooldowns[slot]);
    SAVED(action, body.action);
    SAVED(target, body.target);
    SAVED(activity, world.activities[slot]);
    SAVED(move_state, world.move_states[slot]);
    SAVED(stance, world.stances[slot]);
    SAVED(blocked_s, world.crowd_states[slot].blocked_s);
    SAVED(reversals, world.crowd_states[slot].reversals);
    SAVED(reversed_at, world.crowd_states[slot].reversed_at);
    auto& disguise = world.scene.disguises[slot];
    SAVED(alias, disguise.alias.id);
    SAVED(alias_kind, disguise.alias.kind);
    SAVED(owner_alias, disguise.owner_alias.id);
    SAVED(owner_alias_kind, disguise.owner_alias.kind);
}

void saved_activity_fields(const auto& codec, auto& message, auto& activity) {
    auto& intent = activity.intent;
    SAVED(action, intent.action);
    SAVED(option, intent.option);
    SAVED(target_kind, intent.target_kind);
    SAVED(is_new, intent.is_new);
    SAVED(has_position, intent.has_position);
    SAVED(target, intent.target);
    SAVED(goal, intent.goal);
    SAVED(look_at, intent.look_at);
    SAVED(target_speed, intent.target_speed);
    SAVED(target_age, intent.target_age);
    SAVED(seed, intent.seed);
    SAVED(is_searching, intent.is_searching);
    SAVED(stage, activity.stage);
    SAVED(ordered, activity.ordered);
    SAVED(may_walk, activity.may_walk);
    SAVED(began, activity.began);
    SAVED(due, activity.due);
    SAVED(target_seen_at, activity.target_seen_at);
}

void saved_move_state_fields(const auto& codec, auto& message, auto& move_state) {
    SAVED(mode, move_state.mode);
    SAVED(state, move_state.state);
    SAVED(needs_plan, move_state.needs_plan);
    SAVED(wants_path, move_state.wants_path);
    SAVED(is_direct, move_state.is_direct);
    SAVED(ends_on_touch, move_state.ends_on_touch);
    SAVED(stalled_ticks, move_state.stalled_ticks);
    SAVED(goal, move_state.goal);
    SAVED(stop_m, move_state.stop_m);
    SAVED(reach_m, move_state.reach_m);
    SAVED(waypoint, move_state.waypoint);
    SAVED(end, move_state.end);
    SAVED(anchor, move_state.anchor);
    SAVED(until, move_state.until);
    SAVED(waypoints, move_state.waypoints);
}

static_assert(raw(Controller::host) == 2 && raw(Activity::Stage::perform) == 2 &&
                  raw(MoveState::MoveMode::steer) == 6 && raw(MoveState::State::stuck) == 4,
              "these are saved by number, so new members go last");

constexpr Controller last_member(Controller /*of*/) { return Controller::host; }
constexpr auto last_member(Stance /*type*/) { return Stance::settled; }
constexpr Activity::Stage last_member(Activity::Stage /*of*/) { return Activity::Stage::perform; }
constexpr MoveState::MoveMode last_member(MoveState::MoveMode /*of*/) { return MoveState::MoveMode::steer; }
constexpr MoveState::State last_member(MoveState::State /*of*/) { return MoveState::State::stuck; }

struct FieldWriter {
    const Encoder& encoder;

    template <class T>
    void field(const T& value, auto& message, auto /*get*/, auto set, auto get_mutable) const {
        if constexpr (std::is_class_v<T>) {
            write_nested(value, get_mutable(message));
        } else if constexpr (RuleId<T>) {
            set(message, Encoder::name(value));
        } else if constexpr (std::is_enum_v<T>) {
            set(message, raw(value));
        } else if constexpr (std::is_same_v<T, Tick>) {
            set(message, encoder.time(value));
        } else {
            set(message, value);
        }
    }

    static void write_nested(Vec2 point, saved::Planar* out) { write(point, out); }
    static void write_nested(Position point, saved::Point* out) { write(point, out); }
    static void write_nested(const std::vector<Position>& points, Messages<saved::Point>* out) {
        for (const Position point : points) write(point, out->Add());
    }
    void write_nested(const std::vector<Cooldown>& cooldowns, Messages<saved::Cooldown>* out) const {
        write(encoder, cooldowns, out);
    }
    void write_nested(const Activity& activity, saved::Activity* out) const {
        saved_activity_fields(*this, *out, activity);
        if (activity.intent.pace != 1) out->set_pace(activity.intent.pace);
    }
    void write_nested(const MoveState& move_state, saved::MoveState* out) const {
        saved_move_state_fields(*this, *out, move_state);
    }
};

/// Leaves ids, ticks and positions as they were saved, for the remap.
struct FieldReader {
    const Decoder& decoder;

    template <class T>
    void field(T& value, const auto& message, auto get, auto /*set*/, auto /*get_mutable*/) const {
        if constexpr (std::is_class_v<T>) {
            read_nested(get(message), value);
        } else if constexpr (RuleId<T>) {
            value = decoder.saved_id<T>(get(message));
        } else if constexpr (std::is_enum_v<T> && !std::is_same_v<T, EntityId>) {
            value = read_enum(get(message), last_member(value));
        } else {
            value = static_cast<T>(get(message));
        }
    }

    static void read_nested(const saved::Planar& from, Vec2& point) { point = read(from); }
    void read_nested(const saved::Point& from, Position& point) const { point = decoder.position(from); }
    void read_nested(const Messages<saved::Point>& from, std::vector<Position>& points) const {
        for (const saved::Point& point : from) points.push_back(decoder.position(point));
    }
    void read_nested(const Messages<saved::Cooldown>& from, std::vector<Cooldown>& cooldowns) const {
        cooldowns = read_saved(decoder, from);
    }
    void read_nested(const saved::Activity& from, Activity& activity) const {
        saved_activity_fields(*this, from, activity);
        activity.intent.pace = from.has_pace() ? from.pace() : 1;
    }
    void read_nested(const saved::MoveState& from, MoveState& move_state) const {
        saved_move_state_fields(*this, from, move_state);
    }
};

}  // namespace

void write(const ActionNumbers& numbers, saved::ActionNumbers* out) {
    out->set_range_m(numbers.range_m);
    out->set_noise_m(numbers.noise_m);
    out->set_duration(numbers.duration);
    out->set_cooldown(numbers.cooldown);
}

ActionNumbers read(const saved::ActionNumbers& from) {
    return {from.range_m(), from.noise_m(), from.duration(), from.cooldown()};
}

void write_body(const Encoder& encoder, const World& world, Slot slot, saved::Body& out) {
    saved_body_fields(FieldWriter{encoder}, out, world, slot);
    if (world.varying_numbers[slot] != ActionNumbers{})
        write(world.varying_numbers[slot], out.mutable_varying_numbers());
    for (const double stat : world.scene.stats(slot)) out.add_exact_stats(stat);
    const auto has_bits = [](double remainder) { return std::bit_cast<uint64_t>(remainder) != 0; };
    if (const auto remainders = world.remainders(slot); std::ranges::any_of(remainders, has_bits))
        out.mutable_drift_remainders()->Add(remainders.begin(), remainders.end());
}

void read_body(const Decoder& decoder, const saved::Body& from, World& world, Slot slot) {
    reset_slot(world, slot);
    saved_body_fields(FieldReader{decoder}, from, world, slot);
    world.varying_numbers[slot] = read(from.varying_numbers());
    remap_slot(world, slot, decoder.remap);
    decoder.read_stats(from, world.scene.stats(slot));
    decoder.read_by_stat(from.drift_remainders(), world.remainders(slot));
}

}  // namespace hearsay::store

#undef SAVED
