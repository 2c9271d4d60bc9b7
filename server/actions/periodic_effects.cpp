#include "actions/periodic_effects.hpp"

#include <algorithm>

#include "actions/effects.hpp"
#include "actions/resolve_order.hpp"
#include "core/simd/prefetch.hpp"
#include "world/detail.hpp"
#include "world/disguises.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

void apply_periodic_effect(World& world, const MindReader& minds, Slot slot) {
    const EntityId id = world.scene.bodies[slot].id;
    const Tick age = world.now() - world.spawned_at[slot] - world.every_delays[slot];
    for (const Timer& timer : world.kind_at(slot).timers) {
        if (age % timer.period != 0 || world.scene.bodies[slot].id != id) continue;
        apply_felt_effects(world, minds, timer.effects,
                           bindings_for(world, slot, world.ref_of(world.relations.bearer_of(id))), world.rules->every);
    }
}

/// Entities that spawned together have timers that come due together, which in a large world would stall a tick.
/// So where a kind has far more than its share due, the far ones beyond that share are put back to the following ticks.
class TimerSpreader {
public:
    explicit TimerSpreader(const World& world) : world_(world) {}

    /// The ticks by which to put back a timer that is due. Less than its period.
    Ticks delay_for(Slot slot) {
        if (!world_.scene.has_detail) return 0;
        constexpr uint64_t least_share = 256;
        const KindId kind = world_.scene.bodies[slot].kind;
        const auto period = static_cast<uint64_t>(world_.rules->kinds[kind].every);
        const uint64_t share = least_share + uint64_t{world_.population[kind]} * 5 / 4 / period;
        due_so_far_.resize(world_.rules->kinds.size());
        const uint64_t turn = due_so_far_[raw(kind)]++ / share;
        if (turn == 0 || !stays_far(world_, slot)) return 0;
        // Its last run must still come before its `lifetime` ends.
        const Ticks lifetime = world_.rules->kinds[kind].lifetime;
        const Tick left = after(world_.spawned_at[slot], lifetime) - world_.now();
        const bool loses_a_run = lifetime != forever && static_cast<Tick>(turn) > left % static_cast<Tick>(period);
        return loses_a_run ? 0 : static_cast<Ticks>(turn);
    }

private:
    const World& world_;
    std::vector<uint64_t> due_so_far_;  ///< By kind.
};

struct DueTimer {
    EntityId id = invalid_entity;
    Slot slot = no_slot;
};

/// Sets each timer that is due for its next time, and returns those to run now.
std::vector<DueTimer> advance_timers(World& world) {
    auto& timers = world.periodic_effects;
    std::vector<Slot> slots;
    for (auto timer = timers.begin(); timer != timers.end() && timer->first <= world.now(); ++timer)
        slots.push_back(world.scene.slot_of(timer->second));
    std::vector<DueTimer> due;
    TimerSpreader spreader(world);
    auto hint = timers.end();  // Neighbours in this order mostly stay neighbours.
    const auto advance = [&](Slot slot) {
        auto timer = timers.extract(timers.begin());
        const Ticks delay = spreader.delay_for(slot);
        if (delay == 0) {
            due.push_back({timer.value().second, slot});
        } else {
            world.every_delays[slot] += delay;
        }
        timer.value().first += delay == 0 ? world.kind_at(slot).every : delay;
        hint = std::next(timers.insert(hint, std::move(timer)));
    };
    for_each_prefetched(slots, [&](Slot slot) { prefetch_bytes(&world.scene.bodies[slot], 1); }, advance);
    return due;
}

}  // namespace

void apply_felt_effects(World& world, const MindReader& minds, const Effects& effects, const Bindings& bindings,
                        ActionId felt_as) {
    const EntityRef actor = apparent_owner(world, bindings.my_slot);
    const Position position =
        world.scene.position_of(bindings.my_slot);  // Not the owner's, which its victims cannot know.
    TickEvents& tick_events = world.tick_events;
    const size_t changes = tick_events.changes.size();
    const auto cause_index = static_cast<uint32_t>(tick_events.periodic_effects.size()) | periodic_cause_bit;
    apply_effects(world, minds, effects, bindings, cause_index);
    if (tick_events.changes.size() > changes)
        tick_events.periodic_effects.push_back(
            {.action = felt_as, .actor_kind = actor.kind, .actor = actor.id, .position = position});
}

void apply_periodic_effects(World& world, const MindReader& minds) {
    std::vector<DueTimer> due = advance_timers(world);
    if (has_late_expiries(world))
        std::erase_if(due, [&](const DueTimer& timer) { return has_outlived(world, timer.slot); });
    if (due.empty()) return;
    carry_attached(world);
    std::ranges::sort(due, {}, [order = ResolveOrder(world)](const DueTimer& timer) { return order(timer.id); });
    for (size_t at = 0; at < due.size(); ++at) {
        const Slot next = due[std::min(at + 2, due.size() - 1)].slot;
        prefetch_bytes(world.scene.stats(next).data(), world.scene.stat_count * sizeof(double));
        prefetch_bytes(&world.scene.far_states[next], 1);
        // A slot is not reused within a tick.
        if (world.scene.bodies[due[at].slot].id == due[at].id) apply_periodic_effect(world, minds, due[at].slot);
    }
}

}  // namespace hearsay
