#pragma once

#include <map>

#include "replay/replay_cursor.hpp"

namespace hearsay::replay {

/// Recorded inputs of one command and refusal that the edited world rejected.
struct RejectedInput {
    std::string command;
    std::string reason;  ///< Of the first rejection.
    Tick first_tick = 0;
    uint64_t count = 0;
};

/// What-if replay: runs the history in lockstep with a copy that has edited rules and gets the same inputs.
class Fork {
public:
    /// Swaps the rules after the inputs of tick `at`. Throws InputError if they cannot be loaded into the world.
    Fork(const History& history, Tick at, WorldAsset rules);
    Fork(const Fork&) = delete;
    Fork& operator=(const Fork&) = delete;

    ReplayCursor& cursor() { return recorded_; }
    Simulation& recorded() const { return recorded_.simulation(); }
    Simulation& edited() const { return copy_.simulation(); }

    /// Applies the next tick's inputs to both worlds. `step` calls it if needed.
    void take_inputs();
    void step();

    /// Maps a recorded entity to its counterpart in the edited world, or to `invalid_entity`.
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
    Command translated_;            ///< The current recorded command, in the edited world's ids.
    CommandResult untranslatable_;  ///< The refusal, if it cannot be translated.
    std::map<EntityId, EntityId> made_by_commands_;
    std::map<uint64_t, IntentKey> recorded_intents_;
    std::map<IntentKey, uint64_t> edited_intents_;

    std::vector<std::string> changes_;
    std::vector<Tick> reloads_;
    std::map<std::pair<std::string, Refusal>, RejectedInput> rejected_inputs_;
};

}  // namespace hearsay::replay
