#include "replay/fork.hpp"

#include <algorithm>

#include "hearsay/save/v1/transfer.pb.h"
#include "replay/inputs.hpp"
#include "rules/former_names.hpp"
#include "scenario/scenario.hpp"
#include "sim/api/entities.hpp"
#include "sim/api/forking.hpp"
#include "sim/api/lookup.hpp"
#include "sim/api/orders.hpp"
#include "sim/api/players.hpp"
#include "store/transfer/transfer.hpp"

namespace hearsay::replay {

Fork::Fork(const History& history, Tick at, WorldAsset rules) : recorded_(history, at, listen()), copy_(history, at) {
    for (ReplayCursor* cursor : {&recorded_, &copy_}) {
        cursor->run_to(at);
        cursor->take_inputs();
    }
    changes_ = reload_as_fork(edited(), recorded(), std::move(rules));
    last_shared_id_ = raw(last_entity_id(recorded()));
    last_shared_intent_ = last_intent_number(recorded());
    has_forked_ = true;
}

store::PlaybackOptions Fork::listen() {
    store::PlaybackOptions options;
    // Translate ids before the command runs. It may despawn the entities that it names, which loses their mapping.
    options.before_command = [this](const Command& command) {
        if (has_forked_) translate(command);
    };
    options.on_command = [this](const Command& /*command*/, const CommandResult& result) {
        if (has_forked_) pass_on(result);
    };
    options.on_reload = [this](const std::vector<std::string>& changes) {
        if (has_forked_ && !changes.empty()) reloads_.push_back(recorded_.tick());
    };
    options.before_transfer_op = [this](const save::v1::TransferOp& transfer_op) {
        if (has_forked_) pass_on(transfer_op);
    };
    return options;
}

void Fork::take_inputs() {
    recorded_.take_inputs();
    skip_ids_to(edited(), last_entity_id(recorded()));
}

void Fork::step() {
    take_inputs();
    recorded_.run_to(recorded_.tick() + 1);
    run_script(edited());
    edited().tick();
    note_intents();
}

EntityId Fork::counterpart(EntityId id) const {
    if (const auto made = made_by_commands_.find(id); made != made_by_commands_.end()) return made->second;
    const bool is_foreign = zone_number_of(id) != zone_number_of(EntityId{last_shared_id_});
    if (is_foreign || raw(id) <= last_shared_id_) return id;
    // Since the fork, each world has allocated ids in its own order.
    if (const std::string name = recorded().name_of(id); !name.empty()) {
        const bool is_player = player_name_of(recorded(), id).has_value();
        return living_entity_named({name, is_player ? Lookup::player : Lookup::spawn}, edited());
    }
    const Slot theirs = recorded().scene().slot_of(id);
    const Slot ours = edited().scene().slot_of(id);
    if (ours == no_slot) return theirs == no_slot ? id : invalid_entity;
    const bool is_alike =
        theirs != no_slot && find_by_any_name(edited().rules().kinds,
                                              recorded().rules().kinds[recorded().scene().bodies[theirs].kind].name) ==
                                 edited().scene().bodies[ours].kind;
    return is_alike ? id : invalid_entity;
}

void Fork::translate(const Command& command) {
    translated_ = command;
    update_names(translated_, edited().rules());
    auto* const answer = std::get_if<command::Answer>(&translated_);
    untranslatable_ = answer == nullptr ? CommandResult{} : translate_answer(*answer);
    for (EntityId* id : entities_in(translated_)) {
        const EntityId theirs = std::exchange(*id, counterpart(*id));
        if (*id == invalid_entity && untranslatable_.ok())
            untranslatable_ = {Refusal::no_such_entity,
                               "entity " + std::to_string(raw(theirs)) + " has no counterpart"};
    }
}

CommandResult Fork::translate_answer(command::Answer& answer) {
    if (answer.intent <= last_shared_intent_) return {};
    // Since the fork, each world has numbered its own intents, so match by actor and action.
    const auto asked = recorded_intents_.extract(answer.intent);
    if (!asked) return {Refusal::invalid, "no such intent is waiting"};
    const auto ours = edited_intents_.extract(asked.mapped());
    if (!ours) return {Refusal::no_such_entity, "the actor has not asked for " + asked.mapped().second};
    answer.intent = ours.mapped();
    return {};
}

void Fork::pass_on(const CommandResult& result) {
    const EntityId made = result.entity;
    // An id determines an agent's think schedule and random numbers, so give a spawned entity the same id if possible.
    if (made != invalid_entity && made == last_entity_id(recorded())) skip_ids_to(edited(), EntityId{raw(made) - 1});
    const CommandResult echo = untranslatable_.ok() ? edited().apply(translated_) : untranslatable_;
    if (made != invalid_entity) made_by_commands_[made] = echo.entity;
    if (result.ok() && !echo.ok()) note_rejected_input(name_of(translated_), echo);
}

void Fork::pass_on(save::v1::TransferOp transfer_op) {
    if (transfer_op.has_depart()) {
        for (uint64_t& id : *transfer_op.mutable_depart()->mutable_entities()) {
            const EntityId theirs{id};
            id = raw(counterpart(theirs));
            made_by_commands_.erase(theirs);  // If it comes back, it has the recorded id in both worlds.
        }
    }
    if (const CommandResult echo = store::apply_transfer_op(edited(), transfer_op); !echo.ok())
        note_rejected_input("crossing", echo);
}

void Fork::note_rejected_input(const std::string& input, const CommandResult& echo) {
    ++rejected_inputs_.try_emplace({input, echo.refusal}, RejectedInput{input, echo.message, recorded_.tick()})
          .first->second.count;
}

void Fork::note_intents() {
    for (const DueIntent& intent : recorded().scene().due_intents)
        recorded_intents_[intent.number] = {counterpart(intent.actor), intent.action};
    for (const DueIntent& intent : edited().scene().due_intents)
        edited_intents_[{intent.actor, intent.action}] = intent.number;
}

}  // namespace hearsay::replay
