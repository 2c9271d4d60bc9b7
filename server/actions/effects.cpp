#include "actions/effects.hpp"

#include <algorithm>

#include "actions/area_query.hpp"
#include "actions/concealment.hpp"
#include "actions/drift.hpp"
#include "actions/each_plan.hpp"
#include "actions/outcomes.hpp"
#include "actions/projectiles.hpp"
#include "actions/pushes.hpp"
#include "world/detail.hpp"
#include "world/disguises.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"
#include "world/stat_rules.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// A work budget. An `each` inside an `each`, or in every death of a chain, could otherwise stall the tick for minutes.
constexpr uint64_t work_per_entity = 16;  // Examining an entity costs 1.
constexpr uint64_t max_work = 1'000'000 * work_per_entity;

/// One list of effects and all the deaths that follow from it. A queue, since a chain of deaths may be long.
class EffectQueue {
public:
    EffectQueue(World& world, const MindReader& minds)
        : world_(world),
          minds_(minds),
          first_last_id_(world.last_id),
          deferred_before_(world.deferred_spawns.all().size()) {}

    void apply(const Effects& effects, const Bindings& bindings, uint32_t cause_index) {
        cause_index_ = cause_index;
        const EntityId owner = world_.relations.owner_of(bindings.me.id);
        credited_ = owner == invalid_entity ? bindings.me : world_.ref_of(owner);
        origin_.reset();
        apply_each(effects, bindings);
    }

    /// Queues a death check. An entity spawned here waits a tick, or deaths that spawn and kill could loop for ever.
    void queue_death_check(EntityId entity, EntityRef killer) {
        if (raw(entity) <= first_last_id_ || raw(entity) > world_.last_id) death_checks_.emplace_back(entity, killer);
    }

    void settle() {
        size_t next = 0;
        while (next < death_checks_.size()) {  // A death may add more.
            const auto [entity, killer] = death_checks_[next++];
            const Slot slot = world_.scene.slot_of(entity);
            if (slot != no_slot && is_dying(world_, minds_, slot)) die(slot, killer);
        }
    }

private:
    struct Pose {
        Position position;
        Vec2 heading{1, 0};
    };

    void apply_each(std::span<const Effect> effects, const Bindings& bindings) {
        WorldEvalContext world_context(world_, minds_, bindings);
        for (const Effect& effect : effects) {
            const CostScope scope(world_.cost_meter, {CostType::effect, bindings.me.kind, none<OptionId>, &effect});
            if (const Slot me = world_context.slot_of({Subject::Who::me}); me != no_slot) origin_ = pose_at(me);
            apply_one(effect, world_context, bindings);
        }
    }

    void apply_one(const Effect& effect, WorldEvalContext& world_context, const Bindings& bindings) {
        TickEvents& tick_events = world_.tick_events;
        switch (effect.type) {
            case Effect::Type::group:
                return apply_group(effect, world_context, bindings);
            case Effect::Type::spawn:
                return spawn_at(effect, world_context, bindings);
            case Effect::Type::push:
                return push(effect, world_context);
            case Effect::Type::face:
                return face(effect, world_context);
            case Effect::Type::announce:
                return tick_events.announcements.push_back(world_context.entity(effect.subject));
            case Effect::Type::reveal:
                return tick_events.reveals.push_back(
                    {world_context.entity(effect.subject), world_context.entity(effect.agent)});
            case Effect::Type::remember:
            case Effect::Type::forget:
                return plant(effect, world_context);
            case Effect::Type::tell:
                return tell(effect, world_context);
            case Effect::Type::noise:
                return make_noise(effect, world_context, bindings.me);
            case Effect::Type::emit:
                return emit(effect, world_context);
            default:
                if (const Slot slot = world_context.slot_of(effect.subject); slot != no_slot)
                    change(effect, slot, world_context, bindings);
        }
    }

    Pose pose_at(Slot slot) const { return {world_.scene.position_of(slot), world_.scene.bodies[slot].heading}; }

    /// Where it is, or where it was if it despawned on this tick, as after `remove(target)`.
    std::optional<Pose> pose_of(Subject subject, const WorldEvalContext& world_context) const {
        if (subject.who == Subject::Who::me) return origin_;
        if (const Slot slot = world_context.slot_of(subject); slot != no_slot) return pose_at(slot);
        const EntityId id = world_context.ref_of(subject).id;
        const std::vector<DespawnEvent>& despawns = world_.scene.despawns;
        const auto ended =
            std::find_if(despawns.rbegin(), despawns.rend(), [&](const DespawnEvent& it) { return it.id == id; });
        return ended == despawns.rend() ? std::nullopt : std::optional(Pose{ended->position});
    }

    /// The same for an entity or a position. At a position, it faces as `me` does.
    std::optional<Pose> pose_of(const Expression& place, WorldEvalContext& world_context) const {
        if (place.root().position_type == PositionExprType::entity) return pose_of(place.root().subject, world_context);
        const std::optional<Position> position = evaluate_place(place, world_context);
        return position ? std::optional(Pose{*position, origin_.value_or(Pose{}).heading}) : std::nullopt;
    }

    /// Its `at` or `around`.
    std::optional<Pose> centre_of(const Effect& effect, WorldEvalContext& world_context) const {
        return effect.place.empty() ? pose_of(effect.subject, world_context) : pose_of(effect.place, world_context);
    }

    void push(const Effect& effect, WorldEvalContext& world_context) {
        const Slot slot = world_context.slot_of(effect.subject);
        const std::optional<Pose> from = effect.reference.empty() ? origin_ : pose_of(effect.reference, world_context);
        if (slot == no_slot || !from) return;
        const float length_m = evaluate_float(effect.value, world_context);
        if (std::isnan(length_m)) return report_nan(slot);
        const Slot source = world_context.slot_of(effect.reference.empty() ? Subject{Subject::Who::me}
                                                                           : effect.reference.root().subject);
        // One that is pushed from itself goes backwards.
        start_push(
            world_, slot, length_m,
            {from->position, source == slot ? -from->heading : from->heading,
             source == no_slot || source == slot ? std::nullopt : std::optional(world_.kind_at(source).radius_m)});
    }

    void face(const Effect& effect, WorldEvalContext& world_context) {
        const Slot slot = world_context.slot_of(effect.subject);
        if (slot == no_slot) return;
        Vec2 heading = world_.scene.bodies[slot].heading;
        if (effect.reference.empty()) {
            heading = exact::direction(evaluate_float(effect.value, world_context));
        } else if (const std::optional<Pose> there = pose_of(effect.reference, world_context)) {
            heading = direction_or(there->position - world_.scene.position_of(slot), heading);
        }
        if (!is_finite(heading)) return report_nan(slot);
        world_.scene.bodies[slot].heading = heading;
        world_.settled_rules[slot] = {};
    }

    /// Drops those outside the group's `angle`, and the one at the apex.
    void keep_in_cone(const Effect& group, Position apex, EntityId at_apex, std::vector<EntityRef>& crowd) const {
        const ViewCone cone = ViewCone::of(infinity, group.angle_degrees);
        std::erase_if(crowd, [&](EntityRef other) {
            return !origin_ || other.id == at_apex ||
                   !cone.covers(origin_->heading, world_.scene.position_of(world_.scene.slot_of(other.id)) - apex);
        });
    }

    void apply_group(const Effect& group, WorldEvalContext& world_context, Bindings bindings) {
        if (group.each == none<LabelId>) {
            if (holds(group.value, world_context)) apply_each(effects_of(group, world_context), bindings);
            return;
        }
        // It must see what the effects before it have spawned.
        if (world_.deferred_spawns.all().size() > deferred_before_) spawn_deferred_after(world_, deferred_before_);
        const std::optional<Pose> centre = centre_of(group, world_context);
        if (work_ > max_work || (!centre && group.within_m != infinity)) return;
        const EachPlan plan = plan_each(group, world_context);
        if (plan.is_empty) return;
        if (is_forgetting_by_all(group)) return forget_by_all(group, world_context);
        const KindSet& kinds = world_.rules->labels[group.each].kinds;
        const Position position = centre.value_or(Pose{}).position;
        std::vector<EntityRef> crowd = plan.owner && group.within_m == infinity
                                           ? query_owned(world_, position, *plan.owner, kinds, work_)
                                           : query_area(world_, position, group.within_m, kinds, work_);
        if (group.angle_degrees < 360) keep_in_cone(group, position, world_context.entity(group.subject), crowd);
        work_ += work_per_entity * crowd.size();
        if (work_ > max_work) {
            const KindId kind = bindings.me.kind == none<KindId> ? kinds.members().front() : bindings.me.kind;
            return world_.problem_reports.push_back({Problem::effects_cut_short, kind, none<OptionId>, bindings.me.id});
        }
        for (const EntityRef other : crowd) {
            bindings.other = other;
            WorldEvalContext of_turn(world_, minds_, bindings);
            if (world_.scene.slot_of(other.id) != no_slot && holds(group.value, of_turn))
                apply_each(effects_of(group, of_turn), bindings);
        }
    }

    void forget_by_all(const Effect& group, const WorldEvalContext& world_context) {
        for (const Effect& forget : group.effects) {
            work_ += work_per_entity;
            const EntityRef actor = world_context.ref_of(forget.subject);
            if (names_nobody(forget, actor)) continue;
            auto& edits = world_.tick_events.memory_edits;
            edits.push_back({.concept_id = forget.concept_id, .actor = actor, .each = group.each});
            if (!world_.rules->uses.disguises || forget.subject.who == Subject::Who::named) continue;
            if (const EntityRef alias = alias_of(world_, actor.id); alias.id != invalid_entity)
                edits.push_back({.concept_id = forget.concept_id, .actor = alias, .each = group.each});
        }
    }

    static bool names_nobody(const Effect& effect, EntityRef subject) {
        return subject.id == invalid_entity && effect.subject.who != Subject::Who::absent;
    }

    void spawn_at(const Effect& effect, WorldEvalContext& world_context, const Bindings& bindings) {
        const std::optional<Pose> at = centre_of(effect, world_context);
        const Kind& kind = world_.rules->kinds[effect.kind];
        const EntityRef source = world_context.ref_of(effect.subject);
        if (!at || (kind.attached && world_context.slot_of(effect.subject) == no_slot)) return;
        EffectSpawn request{.kind = effect.kind,
                            .position = at->position,
                            .heading = at->heading,
                            .owner = world_context.ref_of(effect.owner).id,
                            .bearer = kind.attached ? source.id : invalid_entity};
        const std::optional<Pose> toward = effect.reference.empty() ? at : pose_of(effect.reference, world_context);
        if (!toward) return;
        request.heading = direction_or(toward->position - at->position, at->heading);
        if (kind.flies_or_touches() && effect.owner.who == Subject::Who::absent)
            request.owner = bindings.me.id == invalid_entity ? source.id
                            : flies_or_touches(bindings.me)  ? credited_.id
                                                             : bindings.me.id;
        if (kind.is_projectile) return launch(world_, request, toward->position, source.id);
        if (flies_or_touches(source)) request.position = world_.terrain->ground_at(request.position.point());
        if (!effect.place.empty()) {
            const std::optional<Position> floor = landing_at(request.position, kind, kind.speed > 0);
            if (!floor) return;
            request.position = *floor;
        }
        spawn_or_defer(world_, request);
    }

    bool flies_or_touches(EntityRef entity) const {
        return entity.kind != none<KindId> && world_.rules->kinds[entity.kind].flies_or_touches();
    }

    /// The position, or the nearest floor to one that is off the map, or that `needs_floor` and has none.
    std::optional<Position> landing_at(Position position, const Kind& kind, bool needs_floor) const {
        constexpr float nearest_floor_m = 16;
        const Terrain& terrain = terrain_for(*world_.terrain, kind);
        const bool will_do = needs_floor ? terrain.is_walkable(position) : terrain.bounds().contains(position.flat());
        return will_do ? position
                       : terrain.nearest_fit(terrain.nearest_on_map(position), kind.radius_m, nearest_floor_m);
    }

    void plant(const Effect& effect, WorldEvalContext& world_context) {
        const Slot agent = world_context.slot_of(effect.agent);
        if (agent == no_slot || !world_.entity_flags[agent].thinks) return;
        TickEvents::MemoryEdit memory_edit{world_.scene.bodies[agent].id, effect.concept_id,
                                           world_context.ref_as_seen_by(agent, effect.subject)};
        if (names_nobody(effect, memory_edit.actor)) return;
        if (effect.type == Effect::Type::remember) {
            const float strength = effect.value.empty() ? world_.rules->concepts[effect.concept_id].strength
                                                        : evaluate_float(effect.value, world_context);
            if (std::isnan(strength)) report_nan(agent);
            if (!(strength > 0)) return;
            memory_edit.strength = std::min(strength, max_strength_at_once);
            // It must not learn where someone is whom it cannot find.
            const Slot there = world_context.slot_of(effect.subject);
            const bool is_unseen =
                there != no_slot && slot_as_perceived(world_, minds_, agent, memory_edit.actor.id) == no_slot;
            memory_edit.position =
                (is_unseen ? std::nullopt : pose_of(effect.subject, world_context)).value_or(pose_at(agent)).position;
        }
        world_.tick_events.memory_edits.push_back(memory_edit);
    }

    void tell(const Effect& effect, const WorldEvalContext& world_context) {
        const Slot from = world_context.slot_of(effect.subject);
        const Slot to = world_context.slot_of(effect.agent);
        if (from == no_slot || to == no_slot || from == to) return;
        const EntityRef about = world_context.ref_as_seen_by(from, effect.about);
        if (effect.about.who != Subject::Who::absent && about.id == invalid_entity) return;
        world_.tick_events.tellings.push_back({world_.ref_at(from), from, world_.scene.bodies[to].id,
                                               effect.topic == none<LabelId> ? effect.concept_id : none<ConceptId>,
                                               effect.topic, about});
    }

    void make_noise(const Effect& effect, WorldEvalContext& world_context, EntityRef me) {
        const float reach_m = evaluate_float(effect.value, world_context);
        if (const Slot slot = world_context.slot_of(effect.subject); std::isnan(reach_m) && slot != no_slot)
            report_nan(slot);
        if (!origin_ || !(reach_m > 0)) return;
        constexpr float loudest_m = 1e6F;
        world_.tick_events.noises.push_back({.action = effect.action,
                                             .actor = me.id,
                                             .position = origin_->position,
                                             .noise_m = std::min(reach_m, loudest_m)});
    }

    void emit(const Effect& effect, WorldEvalContext& world_context) {
        Emission& emission = world_.scene.emissions.emplace_back(Emission{effect.event});
        for (const EmitArgument& argument : effect.arguments) {
            const bool is_entity = argument.number.empty();
            const EntityRef who = world_context.ref_of(argument.entity);
            emission.values.push_back({argument.text, is_entity,
                                       is_entity ? 0 : evaluate_to_keep(argument.number, world_context), who.id,
                                       who.kind == none<KindId> ? "" : world_.rules->kinds[who.kind].name});
        }
    }

    void change(const Effect& effect, Slot slot, WorldEvalContext& world_context, const Bindings& bindings) {
        if (effect.type == Effect::Type::remove)
            return despawn(world_, slot, DespawnEvent::Cause::removed, bindings.me.id);
        const bool was_dying = is_dying(world_, minds_, slot);
        const bool done = effect.type == Effect::Type::teleport
                              ? teleport(slot, world_.terrain->ground_at({evaluate_float(effect.value, world_context),
                                                                          evaluate_float(effect.y, world_context)},
                                                                         evaluate_if_given(effect.z, world_context),
                                                                         world_.scene.position_of(slot)))
                              : write(effect, slot, evaluate_to_keep(effect.value, world_context), bindings);
        if (!done) report_nan(slot);
        if (is_dying(world_, minds_, slot))
            queue_death_check(world_.scene.bodies[slot].id, was_dying ? EntityRef{} : credited_);
    }

    void report_nan(Slot slot) {
        const EntityRef subject = world_.ref_at(slot);
        world_.problem_reports.push_back({Problem::nan_input, subject.kind, none<OptionId>, subject.id});
    }

    bool write(const Effect& effect, Slot slot, double value, const Bindings& bindings) {
        prepare_to_write_stats(world_, minds_, slot);
        const double had = world_.scene.stats(slot)[raw(effect.stat)];
        if (effect.type == Effect::Type::add) value = had + value;
        if (effect.type == Effect::Type::subtract) value = had - value;
        if (std::isnan(value)) return false;
        world_.set_stat(slot, effect.stat, value);
        clamp_stats(world_, slot);
        const EntityId id = world_.scene.bodies[slot].id;
        const double by = world_.scene.stats(slot)[raw(effect.stat)] - had;
        if (by != 0 && id != bindings.me.id && bindings.me.id != invalid_entity) alert(world_, slot);
        if (cause_index_ == no_cause) return true;

        const bool is_periodic_effect = (cause_index_ & periodic_cause_bit) != 0;
        // A far agent does not think on account of its own `every`, so only synthesis could make use of it.
        if (is_periodic_effect && world_.entity_flags[slot].thinks && stays_far(world_, slot) &&
            (by == 0 || world_.kind_at(slot).synthesis[world_.rules->every].empty()))
            return true;
        const bool felt = world_.entity_flags[slot].thinks &&
                          (is_periodic_effect ? by != 0 : effect.subject.who == Subject::Who::other);
        if (felt || (world_.rules->uses.change && !is_periodic_effect &&
                     (id == bindings.target.id || world_.entity_flags[slot].thinks)))
            world_.tick_events.changes.push_back({cause_index_, id, effect.stat, felt, static_cast<float>(by)});
        return true;
    }

    bool teleport(Slot slot, Position position) {
        if (!is_finite(position)) return false;
        if (const auto landing = landing_at(position, world_.kind_at(slot), true)) relocate(world_, slot, *landing);
        return true;
    }

    void die(Slot slot, EntityRef killer) {
        const EntityRef victim = world_.ref_at(slot);
        world_.scene.events.push_back(
            {builtin::death, victim.kind, victim.kind, victim.id, victim.id, world_.scene.position_of(slot)});
        Bindings bindings = bindings_for(world_, slot, world_.ref_of(world_.relations.bearer_of(victim.id)));
        bindings.actor = killer;
        apply(world_.kind_at(slot).on_death, bindings, no_cause);
        if (world_.scene.bodies[slot].id == victim.id) despawn(world_, slot, DespawnEvent::Cause::died, killer.id);
    }

    World& world_;
    const MindReader& minds_;
    uint64_t first_last_id_;  ///< Ids above it, up to the last, were spawned here.
    size_t deferred_before_;  ///< Deferred spawns past this many were asked for here.
    std::vector<std::pair<EntityId, EntityRef>> death_checks_;
    uint64_t work_ = 0;

    // Of the list being applied.
    uint32_t cause_index_ = no_cause;
    EntityRef credited_;
    std::optional<Pose> origin_;  ///< Where `me` last stood. A script may have no `me`.
};

}  // namespace

void apply_effects(World& world, const MindReader& minds, const Effects& effects, const Bindings& bindings,
                   uint32_t cause_index) {
    EffectQueue effect_queue(world, minds);
    effect_queue.apply(effects, bindings, cause_index);
    effect_queue.settle();
}

bool is_dying(const World& world, const MindReader& minds, Slot slot) {
    const Expression& condition = world.kind_at(slot).dies_when;
    if (condition.empty()) return false;
    WorldEvalContext world_context(world, minds, bindings_for(world, slot));
    return holds(condition, world_context);
}

void die_if_due(World& world, const MindReader& minds, EntityId entity, EntityRef killer) {
    EffectQueue effect_queue(world, minds);
    effect_queue.queue_death_check(entity, killer);
    effect_queue.settle();
}

}  // namespace hearsay
