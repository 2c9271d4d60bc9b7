#pragma once

#include "mind/evaluation/beliefs.hpp"
#include "model/task_search.hpp"

namespace hearsay {

/// Answers a task's questions from an agent's memory.
class MemoryTaskKnowledge final : public TaskKnowledge {
public:
    using Wanted = std::function<bool(EntityId)>;

    /// The tasks of a subject that is not `wanted` are ignored.
    explicit MemoryTaskKnowledge(Beliefs& beliefs, const Wanted* wanted = nullptr)
        : beliefs_(beliefs), wanted_(wanted) {}

    BelievedEntity recall(EntityId id) const override;
    bool may_know_any(const KindSet& kinds, const std::function<bool(EntityId)>& test) const override;
    BelievedEntity nearest(LabelId label) const override;
    bool is_ignoring(EntityId subject) const override;

private:
    Beliefs& beliefs_;
    const Wanted* wanted_;
};

/// Whether a `work` option has a task: the one held, or one to reserve. `target` is the option's own, if it has one.
bool has_task(const Option& option, Beliefs& beliefs, EntityId target);

/// The nearest smart object or item that is `wanted` and has a task for the option, if there is one.
EntityId nearest_with_task(const Option& option, Beliefs& beliefs, const MemoryTaskKnowledge::Wanted& wanted);

std::string why_no_task(const Option& option, Beliefs& beliefs);

/// An agent's belief that an item needs a task with a `type`.
struct TaskNeed {
    EntityId item = invalid_entity;
    Tick seen_at = 0;
    EntityId agent = invalid_entity;
    TaskId task{};
    Position position;
    Tick next_think = 0;
};

/// Appends each need that the agent believes in, unless the board already has it until `next_think`.
void note_needs(const Mind& mind, const SelfState& self, const ThinkContext& context, Tick next_think,
                std::vector<TaskNeed>& needs);

/// Makes the agent ignore the tasks of a smart object or an item for a while.
void ignore_tasks_of(EntityId subject, Mind& mind, KindId kind, const ThinkContext& context);

}  // namespace hearsay
