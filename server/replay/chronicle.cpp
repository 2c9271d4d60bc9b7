#include "replay/chronicle.hpp"

#include <algorithm>
#include <array>

#include "model/wording.hpp"
#include "replay/inputs.hpp"

namespace hearsay::replay {
namespace {

constexpr std::array ending_names = {"removed", "died", "expired", "logged_out", "crossed"};
static_assert(ending_names.size() == raw(Ending::Cause::crossed) + 1);

/// Walking comes on every tick, and a removal shows as an ending.
bool is_worth_listing(const Command& command) {
    return !std::holds_alternative<command::Step>(command) && !std::holds_alternative<command::MovePuppet>(command) &&
           !std::holds_alternative<command::Remove>(command);
}

}  // namespace

std::string spell(const Happening& happening) {
    const auto& [tick, type, what, actor, target] = happening;
    if (type == Happening::Type::command) return "command " + what + " for " + spell_who(target);
    if (type == Happening::Type::ending)
        return spell_who(target) + " " + what + (actor.id == nobody ? "" : ", by " + spell_who(actor));
    return spell_who(actor) + " " + what +
           (target.id == nobody || target.id == actor.id ? "" : " " + spell_who(target));
}

Chronicle::Chronicle(const History& history, EntityQuery entity, Tick from, size_t most)
    : entity_(std::move(entity)), from_(from), most_(most), reel_(history, from, listen()) {}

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
    if (const EntityId id = bearer_of(entity_, reel_.simulation().state()); id != nobody) bearers_.insert(id);
}

void Chronicle::note_command(Command command, const CommandResult& result) {
    note_bearer();
    EntityId made = result.entity;
    std::vector<EntityId*> ids = entities_in(command);
    if (made != nobody) ids.push_back(&made);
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
    for (const Ending& ending : simulation.scene().endings)
        if (bearers_.contains(ending.id) || bearers_.contains(ending.by))
            note({tick, Happening::Type::ending, ending_names[raw(ending.cause)], names_.who(ending.by, simulation),
                  names_.who(ending.id, ending.kind, simulation)});
}

void Chronicle::note(Happening happening) {
    if (happening.tick < from_) return;
    happenings_.push_back(std::move(happening));
    if (happenings_.size() <= most_) return;
    happenings_.pop_front();
    ++left_out_;
}

}  // namespace hearsay::replay
