// Each command's writer is next to its reader. Writers use structured bindings, so a new field fails to compile here.
#include "core/optional_if.hpp"
#include "store/codec/inputs.hpp"

namespace hearsay::store {
namespace {

static_assert(raw(command::Order::By::host) == 2, "these are saved by number, so new ones go last");

void put(const command::Join& join, saved::Command& out) {
    const auto& [player, kind, at, stats] = join;
    saved::Command::Join& row = *out.mutable_join();
    row.set_player(player);
    row.set_kind(kind);
    if (at) write(*at, row.mutable_at());
    write_values(stats, row.mutable_stats());
}
command::Join get(const saved::Command::Join& from, const Terrain& terrain) {
    return {from.player(), from.kind(), optional_if(from.has_at(), read_position(from.at(), terrain)),
            read_values(from.stats())};
}

void put(const command::Leave& leave, saved::Command& out) {
    const auto& [player] = leave;
    out.set_leave(player);
}

void put(const command::Forget& forget, saved::Command& out) {
    const auto& [player] = forget;
    out.set_forget(player);
}

void put(const command::Remove& remove, saved::Command& out) {
    const auto& [entity] = remove;
    out.set_remove(raw(entity));
}

void put(const command::Step& step, saved::Command& out) {
    const auto& [entity, direction] = step;
    out.mutable_step()->set_entity(raw(entity));
    write(direction, out.mutable_step()->mutable_direction());
}
command::Step get(const saved::Command::Step& from) { return {EntityId{from.entity()}, read(from.direction())}; }

void put(const command::Order& order, saved::Command& out) {
    const auto& [by, entity, action, target, to] = order;
    saved::Command::Order& row = *out.mutable_order();
    row.set_by(raw(by));
    row.set_entity(raw(entity));
    row.set_action(action);
    row.set_target(raw(target));
    if (to) write(*to, row.mutable_to());
}
command::Order get(const saved::Command::Order& from, const Terrain& terrain) {
    return {read_enum(from.by(), command::Order::By::host), EntityId{from.entity()}, from.action(),
            EntityId{from.target()}, optional_if(from.has_to(), read_position(from.to(), terrain))};
}

void put(const command::Spawn& spawn, saved::Command& out) {
    const auto& [kind, at, facing_degrees, stats, puppet] = spawn;
    saved::Command::Spawn& row = *out.mutable_spawn();
    row.set_kind(kind);
    write(at, row.mutable_at());
    row.set_facing_degrees(facing_degrees);
    write_values(stats, row.mutable_stats());
    row.set_puppet(puppet);
}
command::Spawn get(const saved::Command::Spawn& from, const Terrain& terrain) {
    return {from.kind(), read_position(from.at(), terrain), from.facing_degrees(), read_values(from.stats()),
            from.puppet()};
}

void put(const command::SetStats& change, saved::Command& out) {
    const auto& [entity, stats] = change;
    out.mutable_set_stats()->set_entity(raw(entity));
    write_values(stats, out.mutable_set_stats()->mutable_stats());
}
command::SetStats get(const saved::Command::SetStats& from) {
    return {EntityId{from.entity()}, read_values(from.stats())};
}

void put(const command::ApplyEffects& apply, saved::Command& out) {
    const auto& [effects, me, target] = apply;
    saved::Command::ApplyEffects& row = *out.mutable_apply_effects();
    for (const std::string& effect : effects) row.add_effects(effect);
    row.set_me(raw(me));
    row.set_target(raw(target));
}
command::ApplyEffects get(const saved::Command::ApplyEffects& from) {
    return {{from.effects().begin(), from.effects().end()}, EntityId{from.me()}, EntityId{from.target()}};
}

void put(const command::PlantMemory& plant, saved::Command& out) {
    const auto& [agent, concept_name, actor, target, position, strength] = plant;
    saved::Command::PlantMemory& row = *out.mutable_plant_memory();
    row.set_agent(raw(agent));
    row.set_concept_name(concept_name);
    row.set_actor(raw(actor));
    row.set_target(raw(target));
    if (position) write(*position, row.mutable_position());
    if (strength) row.set_strength(*strength);
}
command::PlantMemory get(const saved::Command::PlantMemory& from, const Terrain& terrain) {
    return {EntityId{from.agent()},
            from.concept_name(),
            EntityId{from.actor()},
            EntityId{from.target()},
            optional_if(from.has_position(), read_position(from.position(), terrain)),
            optional_if(from.has_strength(), from.strength())};
}

void put(const command::EraseMemory& erase, saved::Command& out) {
    const auto& [agent, concept_name, actor] = erase;
    saved::Command::EraseMemory& row = *out.mutable_erase_memory();
    row.set_agent(raw(agent));
    row.set_concept_name(concept_name);
    row.set_actor(raw(actor));
}
command::EraseMemory get(const saved::Command::EraseMemory& from) {
    return {EntityId{from.agent()}, from.concept_name(), EntityId{from.actor()}};
}

void put(const command::MovePuppet& move, saved::Command& out) {
    const auto& [entity, position, velocity, facing_degrees] = move;
    saved::Command::MovePuppet& row = *out.mutable_move_puppet();
    row.set_entity(raw(entity));
    write(position, row.mutable_position());
    write(velocity, row.mutable_velocity());
    if (facing_degrees) row.set_facing_degrees(*facing_degrees);
}
command::MovePuppet get(const saved::Command::MovePuppet& from, const Terrain& terrain) {
    return {EntityId{from.entity()}, read_position(from.position(), terrain), read(from.velocity()),
            optional_if(from.has_facing_degrees(), from.facing_degrees())};
}

void put(const command::PuppetAct& act, saved::Command& out) {
    const auto& [entity, action, target, aim] = act;
    saved::Command::PuppetAct& row = *out.mutable_puppet_act();
    row.set_entity(raw(entity));
    row.set_action(action);
    row.set_target(raw(target));
    if (aim) write(*aim, row.mutable_aim());
}
command::PuppetAct get(const saved::Command::PuppetAct& from, const Terrain& terrain) {
    return {EntityId{from.entity()}, from.action(), EntityId{from.target()},
            from.has_aim() ? std::optional(read_position(from.aim(), terrain)) : std::nullopt};
}

void put(const command::Answer& answer, saved::Command& out) {
    const auto& [intent, success] = answer;
    out.mutable_answer()->set_intent(intent);
    out.mutable_answer()->set_success(success);
}
command::Answer get(const saved::Command::Answer& from) { return {from.intent(), from.success()}; }

}  // namespace

void write_command(const Command& command, saved::Command& out) {
    std::visit([&](const auto& one) { put(one, out); }, command);
}

Command read_command(const saved::Command& from, const Terrain& terrain) {
    switch (from.what_case()) {
        case saved::Command::kJoin:
            return get(from.join(), terrain);
        case saved::Command::kLeave:
            return command::Leave{from.leave()};
        case saved::Command::kForget:
            return command::Forget{from.forget()};
        case saved::Command::kRemove:
            return command::Remove{EntityId{from.remove()}};
        case saved::Command::kStep:
            return get(from.step());
        case saved::Command::kOrder:
            return get(from.order(), terrain);
        case saved::Command::kSpawn:
            return get(from.spawn(), terrain);
        case saved::Command::kSetStats:
            return get(from.set_stats());
        case saved::Command::kApplyEffects:
            return get(from.apply_effects());
        case saved::Command::kPlantMemory:
            return get(from.plant_memory(), terrain);
        case saved::Command::kEraseMemory:
            return get(from.erase_memory());
        case saved::Command::kMovePuppet:
            return get(from.move_puppet(), terrain);
        case saved::Command::kPuppetAct:
            return get(from.puppet_act(), terrain);
        case saved::Command::kAnswer:
            return get(from.answer());
        case saved::Command::WHAT_NOT_SET:
            break;
    }
    throw StoreError("the journal has a command that this release does not know");
}

}  // namespace hearsay::store
