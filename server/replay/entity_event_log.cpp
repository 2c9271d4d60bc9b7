#include "replay/entity_event_log.hpp"

#include <algorithm>
#include <array>

#include "model/format.hpp"
#include "replay/inputs.hpp"

namespace hearsay::replay {
namespace {

constexpr std::array despawn_cause_names = {"removed", "died", "expired", "logged_out", "crossed"};
static_assert(despawn_cause_names.size() == raw(DespawnEvent::Cause::crossed) + 1);

/// Movement commands come every tick, and a removal is already listed as a despawn.
bool is_worth_listing(const Command& command) {
    return !std::holds_alternative<command::Step>(command) && !std::holds_alternative<command::MovePuppet>(command) &&
           !std::holds_alternative<command::Remove>(command);
}

}  // namespace

std::string format(const EntityEvent& entity_event) {
    const auto& [tick, type, what, actor, target] = entity_event;
    if (type == EntityEvent::Type::command) return "command " + what + " for " + format_who(target);
    if (type == EntityEvent::Type::despawned)
        return format_who(target) + " " + what + (actor.id == invalid_entity ? "" : ", by " + format_who(actor));
    return format_who(actor) + " " + what +
           (target.id == invalid_entity || target.id == actor.id ? "" : " " + format_who(target));
}

EntityEventLog::EntityEventLog(const History& history, EntityQuery entity, Tick from, size_t maximum)
    : entity_(std::move(entity)), from_(from), maximum_(maximum), cursor_(history, from, listen()) {}

store::PlaybackOptions EntityEventLog::listen() {
    store::PlaybackOptions options;
    options.on_command = [this](const Command& command, const CommandResult& result) {
        if (result.ok() && is_worth_listing(command)) note_command(command, result);
    };
    return options;
}

void EntityEventLog::run_to(Tick last) {
    while (cursor_.tick() < last) {
        names_.note_names(cursor_.simulation());
        note_matching_entity();
        cursor_.run_to(cursor_.tick() + 1);
        note_tick();
    }
}

void EntityEventLog::note_matching_entity() {
    if (const EntityId id = entity_named(entity_, cursor_.simulation()); id != invalid_entity)
        matching_entities_.insert(id);
}

void EntityEventLog::note_command(Command command, const CommandResult& result) {
    note_matching_entity();
    EntityId made = result.entity;
    std::vector<EntityId*> ids = entities_in(command);
    if (made != invalid_entity) ids.push_back(&made);
    if (std::ranges::any_of(ids, [&](const EntityId* id) { return matching_entities_.contains(*id); }))
        note({cursor_.tick(),
              EntityEvent::Type::command,
              name_of(command),
              {},
              names_.who(*ids[0], cursor_.simulation())});
}

void EntityEventLog::note_tick() {
    const Simulation& simulation = cursor_.simulation();
    const Tick tick = cursor_.tick() - 1;
    note_matching_entity();
    for (const Event& event : simulation.scene().events)
        if (!simulation.rules().traits_of(event.action).is_death() &&
            (matching_entities_.contains(event.actor) || matching_entities_.contains(event.target)))
            note({tick, EntityEvent::Type::action, simulation.rules().actions[event.action].name,
                  names_.who(event.actor, event.actor_kind, simulation),
                  names_.who(event.target, event.target_kind, simulation)});
    for (const DespawnEvent& despawned : simulation.scene().despawns)
        if (matching_entities_.contains(despawned.id) || matching_entities_.contains(despawned.by))
            note({tick, EntityEvent::Type::despawned, despawn_cause_names[raw(despawned.cause)],
                  names_.who(despawned.by, simulation), names_.who(despawned.id, despawned.kind, simulation)});
}

void EntityEventLog::note(EntityEvent entity_event) {
    if (entity_event.tick < from_) return;
    entity_events_.push_back(std::move(entity_event));
    if (entity_events_.size() <= maximum_) return;
    entity_events_.pop_front();
    ++left_out_;
}

}  // namespace hearsay::replay
