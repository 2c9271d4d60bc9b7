#include "replay/chronicle.hpp"

#include <algorithm>
#include <array>

#include "model/format.hpp"
#include "replay/inputs.hpp"

namespace hearsay::replay {
namespace {

constexpr std::array ending_names = {"removed", "died", "expired", "logged_out", "crossed"};
static_assert(ending_names.size() == raw(DespawnEvent::Cause::crossed) + 1);

/// Walking comes on every tick, and a removal shows as an ending.
bool is_worth_listing(const Command& command) {
    return !std::holds_alternative<command::Step>(command) && !std::holds_alternative<command::MovePuppet>(command) &&
           !std::holds_alternative<command::Remove>(command);
}

}  // namespace

std::string format(const Happening& happening) {
    const auto& [tick, type, what, actor, target] = happening;
    if (type == Happening::Type::command) return "command " + what + " for " + format_who(target);
    if (type == Happening::Type::despawned)
        return format_who(target) + " " + what + (actor.id == invalid_entity ? "" : ", by " + format_who(actor));
    return format_who(actor) + " " + what +
           (target.id == invalid_entity || target.id == actor.id ? "" : " " + format_who(target));
}

Chronicle::Chronicle(const History& history, EntityQuery entity, Tick from, size_t maximum)
    : entity_(std::move(entity)), from_(from), maximum_(maximum), reel_(history, from, listen()) {}

store::PlaybackOptions Chronicle::listen() {
    store::PlaybackOptions options;
    options.on_command = [this](const Command& command, const CommandResult& result) {
        if (result.ok() && is_worth_listing(command)) note_command(command, result);
    };
    return options;
}

void Chronicle::run_to(Tick last) {
    while (reel_.tick() < last) {
        names_.note_names(reel_.simulation());
        note_bearer();
        reel_.run_to(reel_.tick() + 1);
        note_tick();
    }
}

void Chronicle::note_bearer() {
    if (const EntityId id = bearer_of(entity_, reel_.simulation().state()); id != invalid_entity) bearers_.insert(id);
}

void Chronicle::note_command(Command command, const CommandResult& result) {
    note_bearer();
    EntityId made = result.entity;
    std::vector<EntityId*> ids = entities_in(command);
    if (made != invalid_entity) ids.push_back(&made);
    if (std::ranges::any_of(ids, [&](const EntityId* id) { return bearers_.contains(*id); }))
        note({reel_.tick(), Happening::Type::command, name_of(command), {}, names_.who(*ids[0], reel_.simulation())});
}

void Chronicle::note_tick() {
    const Simulation& simulation = reel_.simulation();
    const Tick tick = reel_.tick() - 1;
    note_bearer();
    for (const Event& event : simulation.scene().events)
        if (event.action != builtin::death && (bearers_.contains(event.actor) || bearers_.contains(event.target)))
            note({tick, Happening::Type::action, simulation.rules().actions[event.action].name,
                  names_.who(event.actor, event.actor_kind, simulation),
                  names_.who(event.target, event.target_kind, simulation)});
    for (const DespawnEvent& despawned : simulation.scene().despawns)
        if (bearers_.contains(despawned.id) || bearers_.contains(despawned.by))
            note({tick, Happening::Type::despawned, ending_names[raw(despawned.cause)],
                  names_.who(despawned.by, simulation), names_.who(despawned.id, despawned.kind, simulation)});
}

void Chronicle::note(Happening happening) {
    if (happening.tick < from_) return;
    happenings_.push_back(std::move(happening));
    if (happenings_.size() <= maximum_) return;
    happenings_.pop_front();
    ++left_out_;
}

}  // namespace hearsay::replay
