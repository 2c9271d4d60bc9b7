#pragma once

#include <array>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/lazy.hpp"
#include "memory/memory.hpp"
#include "mind/awareness.hpp"
#include "mind/evaluation/caches.hpp"
#include "mind/known_aliases.hpp"
#include "mind/pursuit.hpp"
#include "mind/scoring/compiled_scoring.hpp"
#include "mind/seen_motions.hpp"
#include "mind/sighting_informants.hpp"
#include "model/cost_meter.hpp"
#include "model/task_board.hpp"
#include "model/task_search.hpp"
#include "space/pathfinding/cost_circle.hpp"
#include "space/terrain.hpp"

namespace hearsay {

class SpawnInfoReader;
class RayReader;

/// One level of the behavior stack.
struct Frame {
    OptionId option = none<OptionId>;
    EntityId target = invalid_entity;
    Tick pushed_at = 0;

    bool same_choice(const Frame& other) const { return option == other.option && target == other.target; }

    HEARSAY_FIELDS(option, target, as_tick(pushed_at))
};

/// The behavior stack, from the root down to the option whose action is running.
using Stack = PooledVector<Frame>;

/// How long a target or a position is ignored after an action fails on it.
constexpr double ignore_target_s = 5;

/// Positions nearer than this count as the same when deciding whether to try again.
constexpr float same_spot_m = 0.5F;

struct IgnoredTarget {
    EntityId target = invalid_entity;
    Position position;  ///< Where it was believed to be. Seeing it elsewhere gives it another chance.
    Tick until = 0;

    HEARSAY_FIELDS(target, as_position(position), as_tick(until))
};

/// A temporary block on choosing an option, such as a cooldown.
struct OptionBlock {
    enum class Reason : uint8_t {
        cooldown,
        no_path,
        been_there,  ///< Only while its `to` gives `position`.
        misled,      ///< Only for `target`, on which the action's `if` proved false against the agent's beliefs.
        at_step,     ///< The steps of its sequence before it are over.
        past_step,   ///< So is the step itself.
    };
    OptionId option{};
    Reason reason = Reason::cooldown;
    Position position;
    Tick until = 0;
    EntityId target = invalid_entity;

    bool is_progress() const { return reason >= Reason::at_step; }

    HEARSAY_FIELDS(as_required(option), reason, as_position(position), as_tick(until), target)
};

/// Just enough history to detect dithering (oscillation between choices) and an action that keeps failing.
struct DecisionHistory {
    Frame before;  ///< The choice before the present one.
    std::array<Stamp, 4> switched_at{};
    uint8_t switches = 0;  ///< In a row, between the same two choices.
    uint8_t failures = 0;  ///< In a row, of `failing`.
    OptionId failing = none<OptionId>;
    ActionId failed_condition = none<ActionId>;  ///< The last action to fail its `if`, for explanations.
    Stamp failed_condition_at = 0;               ///< 0 while there is none.

    HEARSAY_FIELDS(before, as_stamp(switched_at), switches, failures, failing, failed_condition,
                   as_stamp(failed_condition_at))
};

/// An NPC's AI state: its memory, its behavior stack and its cooldowns.
struct Mind {
    /// `pool` must outlive the mind and its copies. Null stands for the heap.
    Mind(const Kind& kind, const Rulebook& rules, BlockPool* pool);

    // A mind lies in the same pool as its parts, so it comes from `make_mind` or `copy_mind`.
    static void* operator new(size_t bytes) = delete;
    static void operator delete(Mind* mind, std::destroying_delete_t /*tag*/);

    Stack stack, secondary;
    Memory memory;
    SightParams sight_params;
    EntityId target = invalid_entity;  ///< Of the running action.
    Position goal;                     ///< Where that action is headed.
    std::vector<IgnoredTarget> ignored_targets;
    std::vector<OptionBlock> option_blocks;
    Caches caches;
    DecisionHistory decision_history;
    uint32_t route_point = 0;   ///< The patrol point that it is heading for. A reload may leave it past the end.
    float varying_range_m = 0;  ///< The last value of `sight_range_rule`.
    SeenMotions seen_motions;
    Pursuit pursuit;
    Lazy<Awareness> awareness;
    Lazy<KnownAliases> aliases;
    Lazy<SightingInformants> informants;

    /// Replaces one with the same option, reason and target.
    void add_option_block(const OptionBlock& added);
    void start_cooldown(OptionId option, const Rulebook& rules, Tick now);

    /// The `sight.range` that is in force, if it is an expression.
    const Expression* sight_range_rule(const Kind& kind, const Rulebook& rules) const;

    /// The `sight.gain` that is in force, or null.
    const Expression* sight_gain(const Kind& kind, const Rulebook& rules) const;

    /// Call it after the stack changes.
    void update_sight_params(const Kind& kind, const Rulebook& rules) { sight_params_by(stack, kind, rules); }
    void sight_params_by(const Stack& options, const Kind& kind, const Rulebook& rules);

    HEARSAY_FIELDS(stack, secondary, custom_remap(memory), as_derived(sight_params), target, as_position(goal),
                   ignored_targets, option_blocks, caches, decision_history, route_point, varying_range_m, seen_motions,
                   pursuit, awareness, aliases, informants)
};

std::unique_ptr<Mind> make_mind(const Kind& kind, const Rulebook& rules, BlockPool* pool);
std::unique_ptr<Mind> copy_mind(const Mind& mind);

/// A shared entry or a node of a kind's tree, with its squared distance from the agent.
struct CommonSearchStep {
    float squared = 0;
    uint32_t node = 0;
    KindId kind{};
    EntityId id = invalid_entity;
    const CommonKnowledge::Entry* entry = nullptr;
};

/// A candidate of a position query. Of equal ranks the nearest wins, and then the first.
struct QueryPoint {
    Position position;
    float score, rank, away_squared;
    uint32_t number;
};

/// An agent's new place in a sequence.
struct StepChange {
    BehaviorId sequence{};
    OptionId step = none<OptionId>;  ///< None if it is to start afresh.
    OptionBlock::Reason reason = OptionBlock::Reason::at_step;
    OptionId ended = none<OptionId>;  ///< The option that did it, if it has just ended.
};

/// Buffers that a think reuses. Nothing in them carries over from one use to the next.
struct ThinkScratch {
    Stack next_stack, next_secondary;
    std::vector<Percept> novel;
    std::vector<std::pair<const SynthesisRule*, float>> fired_rules;  ///< Each with its strength.
    std::vector<Frame> dead_ends;          ///< Choices whose behavior had nothing to do, level by level.
    std::vector<StepChange> step_changes;  ///< Of the last choice, in order.
    std::vector<CommonSearchStep> common_search;
    TaskSearchScratch task_search;
    std::vector<QueryPoint> query_points;
    std::vector<CostCircle> taken_ground;  ///< Where a position query may not end.
};

/// The inputs of a think on one tick. None of it reveals an entity's true position. Each thread needs its own, because
/// of `scratch`.
struct ThinkContext {
    const Rulebook& rules;
    const CompiledScoring& scoring;
    const Terrain& terrain;
    const CommonKnowledge& common;
    const TaskBoard& tasks;
    ThinkScratch& scratch;
    RandomKey random;  ///< Keyed by seed and tick.
    Tick now;
    const RayReader* rays = nullptr;
    const SpawnInfoReader* spawn_info = nullptr;
    CostMeter* cost_meter = nullptr;  ///< Only within a profiled think.
};

inline MemoryContext memory_context_of(const Mind& mind, KindId kind, const ThinkContext& context) {
    return {context.rules, context.common, context.rules.kinds[kind], mind.sight_params, mind.target, context.now};
}

}  // namespace hearsay
