#include "actions/effects.hpp"

#include <algorithm>

#include "actions/crowd.hpp"
#include "world/lifecycle.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

/// An `each` inside an `each`, or in every death of a chain, could otherwise hold up the tick for minutes.
constexpr uint64_t work_of_a_turn = 16;  // Looking at an entity is 1.
constexpr uint64_t max_work = 1'000'000 * work_of_a_turn;

/// One list of effects and all the deaths that follow from it. A queue, since a chain of deaths may be long.
class Consequences {
public:
    Consequences(World& world, const MindReader& minds) : world_(world), minds_(minds), first_last_id_(world.last_id) {}

    void apply(const Effects& effects, const Cast& cast, uint32_t cause_index) {
        cause_index_ = cause_index;
        const EntityId owner = world_.relations.owner_of(cast.me.id);
        credited_ = owner == invalid_entity ? cast.me : world_.ref_of(owner);
        origin_.reset();
        apply_each(effects, cast);
    }

    /// What spawned here is left to die on the next tick, or deaths that spawn and kill could go on for ever.
    void suspect(EntityId entity, EntityRef killer) {
        if (raw(entity) <= first_last_id_ || raw(entity) > world_.last_id) suspects_.emplace_back(entity, killer);
    }

    void settle() {
        size_t next = 0;
        while (next < suspects_.size()) {  // A death may add more.
            const auto [entity, killer] = suspects_[next++];
            const Slot slot = world_.scene.slot_of(entity);
            if (slot != no_slot && is_dying(world_, minds_, slot)) die(slot, killer);
        }
    }

private:
    struct Stance {
        Vec2 position, heading{1, 0};
    };

    void apply_each(const Effects& effects, const Cast& cast) {
        Truth truth(world_, minds_, cast);
        for (const Effect& effect : effects) {
            if (const Slot me = truth.slot_of({Subject::Who::me}); me != no_slot) origin_ = stance_at(me);
            apply_one(effect, truth, cast);
        }
    }

    void apply_one(const Effect& effect, Truth& truth, const Cast& cast) {
        TickEvents& tick_events = world_.tick_events;
        switch (effect.type) {
            case Effect::Type::group:
                return apply_group(effect, truth, cast);
            case Effect::Type::spawn:
                return spawn_at(effect, truth);
            case Effect::Type::announce:
                return tick_events.announcements.push_back(truth.entity(effect.subject));
            case Effect::Type::reveal:
                return tick_events.reveals.push_back({truth.entity(effect.subject), truth.entity(effect.agent)});
            case Effect::Type::remember:
            case Effect::Type::forget:
                return plant(effect, truth);
            case Effect::Type::emit:
                return emit(effect, truth);
            default:
                if (const Slot slot = truth.slot_of(effect.subject); slot != no_slot) change(effect, slot, truth, cast);
        }
    }

    Stance stance_at(Slot slot) const {
        return {world_.scene.bodies[slot].position, world_.scene.bodies[slot].heading};
    }

    /// Where it is, or where it was if it has ended on this tick, as after `remove(target)`.
    std::optional<Stance> stance_of(Subject subject, const Truth& truth) const {
        if (subject.who == Subject::Who::me) return origin_;
        if (const Slot slot = truth.slot_of(subject); slot != no_slot) return stance_at(slot);
        const EntityId id = truth.ref_of(subject).id;
        const std::vector<DespawnEvent>& despawns = world_.scene.despawns;
        const auto ended =
            std::find_if(despawns.rbegin(), despawns.rend(), [&](const DespawnEvent& it) { return it.id == id; });
        return ended == despawns.rend() ? std::nullopt : std::optional(Stance{ended->position});
    }

    void apply_group(const Effect& group, Truth& truth, Cast cast) {
        if (group.each == none<LabelId>) {
            if (holds(group.value, truth)) apply_each(group.effects, cast);
            return;
        }
        const std::optional<Stance> centre = stance_of(group.subject, truth);
        if (work_ > max_work || (!centre && group.within_m != infinity)) return;
        const KindSet& kinds = world_.rules->labels[group.each].kinds;
        const std::vector<EntityRef> crowd =
            crowd_around(world_, centre.value_or(Stance{}).position, group.within_m, kinds, work_);
        work_ += work_of_a_turn * crowd.size();
        if (work_ > max_work) {
            const KindId kind = cast.me.kind == none<KindId> ? kinds.members().front() : cast.me.kind;
            return world_.problem_reports.push_back({Problem::effects_cut_short, kind, none<OptionId>, cast.me.id});
        }
        for (const EntityRef other : crowd) {
            cast.other = other;
            Truth of_turn(world_, minds_, cast);
            if (world_.scene.slot_of(other.id) != no_slot && holds(group.value, of_turn))
                apply_each(group.effects, cast);
        }
    }

    void spawn_at(const Effect& effect, const Truth& truth) {
        const std::optional<Stance> at = stance_of(effect.subject, truth);
        const bool attaches = world_.rules->kinds[effect.kind].attached;
        if (!at || (attaches && truth.slot_of(effect.subject) == no_slot)) return;
        spawn(world_, {.kind = effect.kind,
                       .position = at->position,
                       .heading = at->heading,
                       .owner = truth.ref_of(effect.owner).id,
                       .bearer = attaches ? truth.ref_of(effect.subject).id : invalid_entity});
    }

    void plant(const Effect& effect, Truth& truth) {
        const Slot agent = truth.slot_of(effect.agent);
        if (agent == no_slot || !world_.entity_flags[agent].thinks) return;
        TickEvents::MemoryEdit memory_edit{truth.entity(effect.agent), effect.concept_id, truth.ref_of(effect.subject)};
        if (memory_edit.actor.id == invalid_entity && effect.subject.who != Subject::Who::absent) return;
        if (effect.type == Effect::Type::remember) {
            const float strength = effect.value.empty() ? world_.rules->concepts[effect.concept_id].strength
                                                        : evaluate_float(effect.value, truth);
            if (std::isnan(strength)) report_nan(agent);
            if (!(strength > 0)) return;
            memory_edit.strength = std::min(strength, max_strength_at_once);
            memory_edit.position = stance_of(effect.subject, truth).value_or(stance_at(agent)).position;
        }
        world_.tick_events.memory_edits.push_back(memory_edit);
    }

    void emit(const Effect& effect, Truth& truth) {
        Emission& emission = world_.scene.emissions.emplace_back(Emission{effect.event});
        for (const EmitArgument& argument : effect.arguments) {
            const bool is_entity = argument.number.empty();
            const EntityRef who = truth.ref_of(argument.entity);
            emission.values.push_back({argument.text, is_entity,
                                       is_entity ? 0 : evaluate_to_keep(argument.number, truth), who.id,
                                       who.kind == none<KindId> ? "" : world_.rules->kinds[who.kind].name});
        }
    }

    void change(const Effect& effect, Slot slot, Truth& truth, const Cast& cast) {
        if (effect.type == Effect::Type::remove) return despawn(world_, slot, DespawnEvent::Cause::removed, cast.me.id);
        const bool was_dying = is_dying(world_, minds_, slot);
        const bool done =
            effect.type == Effect::Type::teleport
                ? teleport(slot, world_.terrain->ground_at(
                                     {evaluate_float(effect.value, truth), evaluate_float(effect.y, truth)},
                                     evaluate_if_given(effect.z, truth), world_.scene.bodies[slot].position))
                : write(effect, slot, evaluate_to_keep(effect.value, truth), cast);
        if (!done) report_nan(slot);
        if (is_dying(world_, minds_, slot)) suspect(world_.scene.bodies[slot].id, was_dying ? EntityRef{} : credited_);
    }

    void report_nan(Slot slot) {
        const EntityRef subject = world_.ref_at(slot);
        world_.problem_reports.push_back({Problem::nan_input, subject.kind, none<OptionId>, subject.id});
    }

    bool write(const Effect& effect, Slot slot, double value, const Cast& cast) {
        const double had = world_.scene.stats(slot)[raw(effect.stat)];
        if (effect.type == Effect::Type::add) value = had + value;
        if (effect.type == Effect::Type::subtract) value = had - value;
        if (std::isnan(value)) return false;
        world_.set_stat(slot, effect.stat, value);
        clamp_stats(world_, slot);
        if (cause_index_ == no_cause) return true;

        const EntityId id = world_.scene.bodies[slot].id;
        const double by = world_.scene.stats(slot)[raw(effect.stat)] - had;
        const bool is_periodic_effect = (cause_index_ & periodic_cause_bit) != 0;
        const bool felt = world_.entity_flags[slot].thinks &&
                          (is_periodic_effect ? by != 0 : effect.subject.who == Subject::Who::other);
        if (felt || (world_.rules->uses.change && !is_periodic_effect &&
                     (id == cast.target.id || world_.entity_flags[slot].thinks)))
            world_.tick_events.changes.push_back({cause_index_, id, effect.stat, felt, static_cast<float>(by)});
        return true;
    }

    /// Into a wall or off the map, it lands on the nearest floor, if there is any near.
    bool teleport(Slot slot, Vec2 position) {
        constexpr float nearest_floor_m = 16;
        if (!is_finite(position)) return false;
        const Terrain& terrain = *world_.terrain;

        const std::optional<Vec2> landing =
            terrain.is_walkable(position)
                ? position
                : terrain.nearest_fit(terrain.nearest_on_map(position), world_.kind_at(slot).radius_m, nearest_floor_m);
        if (landing) relocate(world_, slot, *landing);
        return true;
    }

    void die(Slot slot, EntityRef killer) {
        const EntityRef victim = world_.ref_at(slot);
        world_.scene.events.push_back(
            {builtin::death, victim.kind, victim.kind, victim.id, victim.id, world_.scene.bodies[slot].position});
        Cast cast = cast_for(world_, slot, world_.ref_of(world_.relations.bearer_of(victim.id)));
        cast.actor = killer;
        apply(world_.kind_at(slot).on_death, cast, no_cause);
        if (world_.scene.bodies[slot].id == victim.id) despawn(world_, slot, DespawnEvent::Cause::died, killer.id);
    }

    World& world_;
    const MindReader& minds_;
    uint64_t first_last_id_;  ///< The ids after it, up to the last, have spawned here.
    std::vector<std::pair<EntityId, EntityRef>> suspects_;
    uint64_t work_ = 0;

    // Of the list being applied.
    uint32_t cause_index_ = no_cause;
    EntityRef credited_;
    std::optional<Stance> origin_;  ///< Where `me` last stood. A script may have no `me`.
};

}  // namespace

void apply_effects(World& world, const MindReader& minds, const Effects& effects, const Cast& cast,
                   uint32_t cause_index) {
    Consequences consequences(world, minds);
    consequences.apply(effects, cast, cause_index);
    consequences.settle();
}

bool is_dying(const World& world, const MindReader& minds, Slot slot) {
    const Expression& condition = world.kind_at(slot).dies_when;
    if (condition.empty()) return false;
    Truth truth(world, minds, cast_for(world, slot));
    return holds(condition, truth);
}

void settle_fate(World& world, const MindReader& minds, EntityId entity, EntityRef killer) {
    Consequences consequences(world, minds);
    consequences.suspect(entity, killer);
    consequences.settle();
}

}  // namespace hearsay
