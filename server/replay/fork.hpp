#pragma once

#include <map>

#include "replay/replay_cursor.hpp"

namespace hearsay::replay {

/// Inputs of one sort that the history took and the edited world did not.
struct RejectedInput {
    std::string command;
    std::string reason;  ///< For the first.
    Tick first_tick = 0;
    uint64_t count = 0;
};

/// The history, and in step with it a copy that is given other rules and the same inputs.
class Fork {
public:
    /// The rules are swapped after the inputs of tick `at`. Throws InputError when the world cannot take them.
    Fork(const History& history, Tick at, WorldAsset rules);
    Fork(const Fork&) = delete;
    Fork& operator=(const Fork&) = delete;

    ReplayCursor& cursor() { return recorded_; }
    Simulation& recorded() const { return recorded_.simulation(); }
    Simulation& edited() const { return copy_.simulation(); }

    /// Gives both the next tick's inputs. `step` does so if need be.
    void take_inputs();
    void step();

    /// Who stands for one of the history's entities in the edited world. Nobody, when none can.
    EntityId counterpart(EntityId id) const;

    const std::vector<std::string>& changes() const { return changes_; }
    const std::vector<Tick>& reloads_skipped() const { return reloads_; }
    const std::map<std::pair<std::string, Refusal>, RejectedInput>& rejected_inputs() const { return rejected_inputs_; }

private:
    using IntentKey = std::pair<EntityId, std::string>;  ///< An actor of the edited world, and its action.

    store::PlaybackOptions listen();
    void translate(const Command& command);
    CommandResult translate_answer(command::Answer& answer);
    void pass_on(const CommandResult& result);
    void pass_on(save::v1::TransferOp transfer_op);
    void note_rejected_input(const std::string& input, const CommandResult& echo);

    void note_intents();

    ReplayCursor recorded_, copy_;
    bool has_forked_ = false;
    uint64_t last_shared_id_ = 0, last_shared_intent_ = 0;
    Command translated_;            ///< The one that the history is applying, in the edited world's ids.
    CommandResult untranslatable_;  ///< Why it has no such form, if it has none.
    std::map<EntityId, EntityId> made_by_commands_;
    std::map<uint64_t, IntentKey> recorded_intents_;
    std::map<IntentKey, uint64_t> edited_intents_;

    std::vector<std::string> changes_;
    std::vector<Tick> reloads_;
    std::map<std::pair<std::string, Refusal>, RejectedInput> rejected_inputs_;
};

}  // namespace hearsay::replay
