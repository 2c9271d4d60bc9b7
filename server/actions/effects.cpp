#include "actions/effects.hpp"

#include <algorithm>

#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// One list of effects and all the deaths that follow from it. A queue, since a chain of deaths may be long.
class Consequences {
public:
    Consequences(World& world, const MindReader& minds) : world_(world), minds_(minds) {}

    void apply(const Effects& effects, const Cast& cast) {
        Truth truth(world_, minds_, cast);
        // `spawn` is at `me` even after `remove(me)`, and in a script without `me` has nowhere to go.
        std::optional<Body> origin;
        for (const Effect& effect : effects) {
            if (const Slot me = truth.slot_of({Subject::Who::me}); me != no_slot) origin = world_.scene.bodies[me];
            if (effect.type != Effect::Type::spawn) {
                apply_to_subject(effect, truth, cast);
            } else if (origin) {
                spawn(world_, {effect.kind, origin->place, origin->heading});
            }
        }
    }

    void suspect(EntityId entity, Someone killer) { suspects_.emplace_back(entity, killer); }

    void settle() {
        size_t next = 0;
        while (next < suspects_.size()) {  // A death may add more.
            const auto [entity, killer] = suspects_[next++];
            const Slot slot = world_.scene.slot_of(entity);
            if (slot != no_slot && is_dying(world_, minds_, slot)) die(slot, killer);
        }
    }

private:
    void apply_to_subject(const Effect& effect, Truth& truth, const Cast& cast) {
        if (effect.type == Effect::Type::announce)
            return world_.news.announcements.push_back(truth.entity(effect.subject));
        if (effect.type == Effect::Type::reveal)
            return world_.news.reveals.push_back({truth.entity(effect.subject), truth.entity(effect.agent)});
        const Slot slot = truth.slot_of(effect.subject);
        if (slot == no_slot) return;
        if (effect.type == Effect::Type::remove) return end(world_, slot, Ending::Cause::removed, cast.me.id);

        const bool done = effect.type == Effect::Type::teleport
                              ? teleport(slot, {evaluate(effect.value, truth), evaluate(effect.y, truth)})
                              : write(effect, slot, evaluate(effect.value, truth));
        const Someone subject = world_.someone_at(slot);
        if (!done) world_.flags.push_back({Problem::nan_input, subject.kind, none<OptionId>, subject.id});
        if (!world_.kind_at(slot).dies_when.empty()) suspect(subject.id, cast.me);
    }

    bool write(const Effect& effect, Slot slot, float value) {
        const float had = world_.scene.stats(slot)[raw(effect.stat)];
        if (effect.type == Effect::Type::add) value = had + value;
        if (effect.type == Effect::Type::subtract) value = had - value;
        if (std::isnan(value)) return false;
        world_.set_stat(slot, effect.stat, value);
        return true;
    }

    /// Into a wall or off the map, it lands on the nearest floor, if there is any near.
    bool teleport(Slot slot, Vec2 place) {
        constexpr float nearest_floor_m = 16;
        if (!is_finite(place)) return false;
        const Terrain& terrain = *world_.terrain;
        const Vec2 on_map{std::clamp(place.x, 0.F, terrain.size_m().x), std::clamp(place.y, 0.F, terrain.size_m().y)};
        const std::optional<Vec2> landing =
            terrain.is_walkable(place) ? place
                                       : terrain.nearest_fit(on_map, world_.kind_at(slot).radius_m, nearest_floor_m);
        if (landing) relocate(world_, slot, *landing);
        return true;
    }

    void die(Slot slot, Someone killer) {
        const Someone victim = world_.someone_at(slot);
        world_.scene.events.push_back(
            {builtin::death, victim.kind, victim.kind, victim.id, victim.id, world_.scene.bodies[slot].place});
        apply(world_.kind_at(slot).on_death, {victim, {}, killer, slot});
        if (world_.scene.bodies[slot].id == victim.id) end(world_, slot, Ending::Cause::died, killer.id);
    }

    World& world_;
    const MindReader& minds_;
    std::vector<std::pair<EntityId, Someone>> suspects_;
};

}  // namespace

void apply_effects(World& world, const MindReader& minds, const Effects& effects, const Cast& cast) {
    Consequences consequences(world, minds);
    consequences.apply(effects, cast);
    consequences.settle();
}

bool is_dying(const World& world, const MindReader& minds, Slot slot) {
    const Expression& condition = world.kind_at(slot).dies_when;
    if (condition.empty()) return false;
    Truth truth(world, minds, {.me = world.someone_at(slot), .my_slot = slot});
    return holds(condition, truth);
}

void settle_fate(World& world, const MindReader& minds, EntityId entity, Someone killer) {
    Consequences consequences(world, minds);
    consequences.suspect(entity, killer);
    consequences.settle();
}

}  // namespace hearsay
