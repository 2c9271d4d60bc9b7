#include <algorithm>

#include "actions/drift.hpp"
#include "motion/far_motion.hpp"
#include "sim/detail/detail.hpp"
#include "sim/phases/dynamic_stats.hpp"
#include "sim/scheduling/update_prefetcher.hpp"
#include "world/detail.hpp"
#include "world/task_reservations.hpp"

namespace hearsay {
namespace {

/// Finds how many of the coming ticks are uneventful for one far entity. Writes only to its slot.
class SleepPlanner {
public:
    SleepPlanner(SimState& state, Slot slot)
        : state_(state),
          world_(state.world),
          body_(world_.scene.bodies[slot]),
          kind_(world_.kind_at(slot)),
          activity_(world_.activities[slot]),
          move_state_(world_.move_states[slot]),
          slot_(slot) {}

    /// Also gives the body the velocity that it keeps meanwhile.
    Ticks plan() {
        wake_by(state_.think_at[slot_]);
        if (!stays_far(world_, slot_)) return 0;
        if (world_.scene.speed_of(slot_, kind_.speed) > world_.max_far_speed) return outrun();
        limit_by_action();
        limit_by_task();
        limit_by_stats();
        if (move_state_.needs_plan || move_state_.mode > MoveState::MoveMode::away || limit_ == 0) return 0;
        if (move_state_.state == MoveState::State::walking && !move_state_.wants_path) return walk();
        return stand();
    }

private:
    void wake_by(Tick tick) { limit_ = static_cast<Ticks>(std::clamp<Tick>(tick - (world_.now() + 1), 0, limit_)); }
    void poll() { wake_by(world_.now() + review_ticks(*world_.rules)); }
    const ActionTraits& traits() const { return world_.rules->traits_of(activity_.intent.action); }

    /// The far grid's slack does not cover a body this fast.
    Ticks outrun() {
        world_.scene.far_states[slot_].near_until = world_.now() + 1 + world_.rules->tick_rate;
        return 0;
    }

    void limit_by_action() {
        if (body_.action != activity_.intent.action) wake_by(world_.now());  // It shows an action that has ended.
        if (activity_.stage == Activity::Stage::over || traits().runs_task()) return;
        if (activity_.stage == Activity::Stage::perform) wake_by(activity_.due);
        const std::vector<bool>& varying = state_.compiled().varying_conditions;
        if (!varying.empty() && varying[raw(activity_.intent.action)]) poll();
        if (is_chasing(world_, slot_))
            wake_by(ThinkInterval(near_think_rate(state_, slot_), world_.rules->tick_rate)
                        .next_think_tick(body_.id, world_.now()));
        const bool is_under_way = move_state_.state == MoveState::State::walking || move_state_.wants_path;
        if (activity_.stage == Activity::Stage::approach && !traits().is_endless() && !is_under_way)
            wake_by(world_.now());
    }

    void limit_by_task() {
        if (body_.task == none<TaskId>) {
            if (is_working(world_, slot_)) wake_by(world_.now());
            return;
        }
        using Stage = TaskReservation::Stage;
        const TaskReservation& reservation = world_.tasks.reservations[slot_];
        if (reservation.stage != Stage::arrive) poll();
        if (!is_working(world_, slot_)) return wake_by(world_.now());
        if (reservation.stage == Stage::perform || reservation.stage == Stage::prepare) return wake_by(reservation.due);
        if (move_state_.state != MoveState::State::walking && !move_state_.wants_path) wake_by(world_.now());
    }

    /// It is awake on the tick that a drift reaches a constant bound, since that is where most rules turn.
    void limit_by_stats() {
        const FarRules& far_rules = state_.compiled().far_rules[body_.kind];
        if (far_rules.always_polls) poll();
        if (!far_rules.polls_while_drifting) return;
        for (const Drift& drift : state_.compiled().stat_updates[body_.kind].drifts) {
            const double value = world_.scene.stats(slot_)[raw(drift.stat)];
            if (value == drift.bound || stat_after(world_, state_, slot_, drift.stat, 1) == value) continue;
            poll();
            const double ticks_left = std::ceil((drift.bound - value) / drift.per_tick - 1e-6);
            wake_by(world_.now() + static_cast<Tick>(std::min<double>(ticks_left, longest_sleep)));
        }
    }

    Ticks walk() {
        const float speed = speed_of_next_step(state_, slot_) * activity_.intent.pace;
        if (speed > world_.max_far_speed) return outrun();
        if (!(speed > 0)) return stand();
        const bool begins_in_range =
            activity_.stage == Activity::Stage::approach && traits().takes_effect() && !traits().uses_smart_object;
        const float range_m = std::max(move_state_.stop_m, begins_in_range ? move_state_.reach_m : 0);
        return start_leg(world_, slot_, speed, range_m, limit_);
    }

    Ticks stand() {
        if (move_state_.wants_path) {
            constexpr size_t long_queue = 1024;
            state_.path_queue.size() < long_queue ? wake_by(world_.now()) : poll();
        } else if (move_state_.mode >= MoveState::MoveMode::anywhere &&
                   move_state_.state == MoveState::State::standing) {
            wake_by(move_state_.until);
        }
        if (limit_ > 0) body_.velocity = {};
        return limit_;
    }

    SimState& state_;
    World& world_;
    Body& body_;
    const Kind& kind_;
    const Activity& activity_;
    MoveState& move_state_;
    Slot slot_;
    Ticks limit_ = longest_sleep;
};

/// Far rivals that meet at one target would stand on one spot, choose alike, and all but one lose for ever. So the
/// loser of a race, and the far bodies that it overlaps, are near for long enough to be pushed apart.
void part_from_rivals(World& world, Slot loser) {
    std::vector<Slot> rivals;
    for_each_far_within(world, world.scene.position_of(loser).flat(), 2 * world.collision_radii[loser],
                        [&](Slot other, auto /*position*/) {
                            if (other != loser && world.collision_radii[other] > 0) rivals.push_back(other);
                        });
    if (rivals.empty()) return;
    rivals.push_back(loser);
    for (const Slot slot : rivals) keep_near_until(world, slot, world.now() + 1 + world.rules->tick_rate);
}

/// Whether an action that ended on the tick that it began has changed what the agent would choose next.
bool leads_on(const ActionResult& ended, const Rulebook& rules) {
    return rules.traits_of(ended.outcome.action).takes_effect() ||
           (ended.option != none<OptionId> && rules.options[ended.option].to.type == PositionExprType::route);
}

/// A near agent's next think soon follows an instant action, and so does a far one's.
void note_action_results(SimState& state) {
    World& world = state.world;
    for (const ActionResult& ended : world.tick_events.action_results) {
        const Slot slot = ended.slot;
        if (!world.entity_flags[slot].thinks || ended.secondary) continue;
        const Result result = ended.outcome.result;
        if (result == Result::absent || result == Result::refused || result == Result::condition_failed)
            part_from_rivals(world, slot);
        if (!world.entity_flags[slot].is_far) continue;
        if (!world.sets.updated.contains(slot)) wake(world, slot);
        if (!ended.at_once || !leads_on(ended, *world.rules)) continue;
        const ThinkInterval interval(near_think_rate(state, slot), world.rules->tick_rate);
        state.think_at[slot] =
            std::min(state.think_at[slot], interval.next_think_tick(ended.outcome.actor, world.now()));
    }
}

}  // namespace

void put_far_entities_to_sleep(SimState& state) {
    if (!state.rules().detail) return;
    World& world = state.world;
    std::vector<Slot> alerted;
    state.gather(alerted, [](WorkerOutput& output) -> auto& { return output.detail.alerted; });
    for (const Slot slot : alerted) alert(world, slot);
    note_action_results(state);

    SlotSets& sets = world.sets;
    state.jobs.for_ranges(sets.block_count(), 128, [&](size_t first, size_t last, size_t /*worker*/) {
        UpdatePrefetcher::for_each_awake(state, first, last, [&](Slot slot) {
            Tick& wake_at = world.scene.far_states[slot].wake_at;
            // One that was woken after the move phase has yet to respond.
            const bool has_responded = wake_at <= world.now();
            wake_at = world.now() + 1 + (has_responded ? SleepPlanner(state, slot).plan() : 0);
            sets.wake_ticks[slot] = static_cast<uint8_t>(wake_at);
            sets.updated.set(slot, wake_at == world.now() + 1);
        });
    });
}

}  // namespace hearsay
