#include "actions/action_hooks.hpp"

#include <algorithm>
#include <array>

#include "actions/effects.hpp"
#include "rules/builtin_actions.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

bool always_possible(const World& /*world*/, Slot /*actor*/, Slot /*target*/) { return true; }
Slot given_target(const World& /*world*/, Slot /*actor*/, Slot target) { return target; }
void no_effect(const ActionLanding& /*landing*/) {}

void apply_custom(const ActionLanding& landing) {
    apply_effects(landing.world, landing.minds, landing.action.effects, landing.bindings, landing.event);
}

void apply_tell(const ActionLanding& landing) {
    landing.world.tick_events.tellings.push_back({landing.bindings.me, landing.actor, landing.bindings.target.id});
}

bool can_take(const World& world, Slot actor, Slot target) {
    const Body& body = world.scene.bodies[actor];
    return world.kind_at(target).portable && body.holds == no_slot && body.holder == no_slot;
}

void apply_take(const ActionLanding& landing) {
    World& world = landing.world;
    if (const Slot holder = world.scene.bodies[landing.target].holder; holder != no_slot)
        world.tick_events.losses.push_back({landing.event, world.scene.bodies[holder].id});
    pick_up(world, landing.actor, landing.target);
}

Slot held_item(const World& world, Slot actor, Slot /*target*/) { return world.scene.bodies[actor].holds; }
bool can_drop(const World& world, Slot actor, Slot target) { return held_item(world, actor, target) != no_slot; }
void apply_drop(const ActionLanding& landing) { put_down(landing.world, landing.target); }

bool can_use(const World& world, Slot actor, Slot target) {
    const Slot holder = world.scene.bodies[target].holder;
    return holder == no_slot || holder == actor;
}

void apply_use(const ActionLanding& landing) {
    const Effects& effects = landing.world.kind_at(landing.target).on_use;
    apply_effects(landing.world, landing.minds, effects, landing.bindings, landing.event);
}

constexpr ActionHooks custom_action_hooks{"", always_possible, given_target, apply_custom};

constexpr auto builtin_hooks = std::to_array<ActionHooks>({
    {"idle", always_possible, given_target, no_effect},
    {"sleep", always_possible, given_target, no_effect},
    {"wander", always_possible, given_target, no_effect},
    {"move", always_possible, given_target, no_effect},
    {"flee", always_possible, given_target, no_effect},
    {"tell", always_possible, given_target, apply_tell},
    {"take", can_take, given_target, apply_take},
    {"drop", can_drop, held_item, apply_drop},
    {"use", can_use, given_target, apply_use},
    {"work", always_possible, given_target, no_effect},
    {"steer", always_possible, given_target, no_effect},
    {"seen", always_possible, given_target, no_effect},
    {"death", always_possible, given_target, no_effect},
});

static_assert(std::ranges::equal(builtin_hooks, builtin_actions, {}, &ActionHooks::name, &BuiltinAction::name),
              "each row of builtin_actions needs its hooks here, in the same order");

}  // namespace

const ActionHooks& hooks_of(const Action& action) {
    if (action.builtin_row == nullptr) return custom_action_hooks;
    return builtin_hooks.at(static_cast<size_t>(action.builtin_row - builtin_actions.data()));
}

}  // namespace hearsay
