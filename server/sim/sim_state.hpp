#pragma once

#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "actions/activity.hpp"
#include "actions/doors.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/mind.hpp"
#include "model/mind_reader.hpp"
#include "model/ray_fan.hpp"
#include "model/spawn_info_reader.hpp"
#include "motion/link_traversal.hpp"
#include "motion/long_paths.hpp"
#include "perception/witnesses.hpp"
#include "sim/concept_holders.hpp"
#include "sim/loading/compiled_rules.hpp"
#include "sim/loading/memory_migration.hpp"
#include "sim/mind_copies.hpp"
#include "sim/scheduling/job_system.hpp"
#include "sim/scheduling/think_scheduler.hpp"
#include "sim/scheduling/worker_scratch.hpp"
#include "sim/sighting_holders.hpp"
#include "sim/simulation.hpp"
#include "sim/zone_transfer_state.hpp"

namespace hearsay {

/// An event to deliver to one mind at the end of the tick. Stimuli sort by mind, and then in processing order.
struct Stimulus {
    enum class Type : uint8_t {
        announcement,
        removal,
        event,
        noise,
        telling,
        reveal,
        despawned,
        memory_edit,
        action_result
    };

    Slot to = no_slot;
    Type type{};
    uint32_t index = 0;  ///< In the tick's list of that type; for an event, a cause index.
    why::Source source{};

    auto operator<=>(const Stimulus&) const = default;
};

/// What a worker leaves for the later steps of level of detail.
struct DetailOutput {
    std::vector<Slot> approached;  ///< Far, and within `near` of an avatar.
    std::vector<Slot> promoted;    ///< To be made near before the publish phase.
    std::vector<Slot> thinkers;    ///< Far, and due to think.
    std::vector<Slot> guided;      ///< Far, and chasing or steering between thinks.
    std::vector<Slot> alerted;     ///< They gained an association.
};

/// What one worker's share of a parallel phase leaves for a later phase.
struct alignas(64) WorkerOutput {
    std::vector<Slot> path_requests;
    std::vector<std::pair<Slot, Vec2>> turns;  ///< Each with its new heading.
    std::vector<Slot> glided;                  ///< Puppets, which may go faster than any kind.
    WorkerResults results;
    std::vector<EntityId> dying, working;
    std::vector<AtDoor> at_doors;
    std::vector<AtLink> at_links;
    std::vector<Slot> unsettled;
    std::vector<std::pair<Slot, KindId>> new_disguises;  ///< `none` where one comes off.
    std::vector<TaskNeed> needs;
    std::vector<Stimulus> stimuli;
    std::vector<ConceptHolders::Holding> holdings;
    std::vector<SightingHolders::Holding> sighting_holdings;
    DetailOutput detail;
    std::unique_ptr<CostMeter> cost_meter;  ///< While the world is profiled.
    float max_speed = 0;
    uint64_t far_thinks = 0, far_agent_ticks = 0, updates = 0;
    uint64_t thinks = 0, sightings = 0, routes = 0, path_work = 0;
};

struct Watch {
    int watchers = 0;
    std::optional<why::Explanation> last_think;
    std::map<ActivityTagId, float> best_scores;  ///< Of that think.
};

/// The internal state of a Simulation. Vectors are indexed by slot. store/codec saves all that affects later ticks.
struct SimState final : MindReader, RayReader, SpawnInfoReader, Concealment {
    SimState(WorldAsset loaded, const SimulationOptions& given);

    std::optional<double> ask(Slot agent, const Node& query, Vec3 operands, EntityRef about) const override;
    std::optional<Position> believed_position(Slot agent, EntityRef about) const override;
    std::optional<Position> believed_place(Slot agent, const Node& place, Vec3 operands,
                                           EntityRef about) const override;
    EntityRef recalled_actor(Slot agent, ConceptId concept_id) const override;
    EntityRef identity_to(Slot observer, EntityRef truth, Slot slot) const override;
    bool is_hidden_from(Slot observer, Slot slot) const override;
    EntityId owner_known_to(EntityId asker, EntityId entity) const override;
    float last_score(Slot agent, ActivityTagId option) const override;
    float ray(EntityId agent, LabelId name, float degrees) const override;
    EntityId owner_of(EntityId entity) const override { return world.relations.owner_of(entity); }
    std::vector<EntityId> owned_by(EntityId owner) const override;
    std::span<const Position> route_of(EntityId entity) const override;

    const Rulebook& rules() const { return *asset.rules; }
    const CompiledRules& compiled() const { return *asset.compiled; }
    PerceptionContext perception_context() const { return {world.scene, *world.terrain, rules(), this}; }
    ScratchLease borrow_scratch() const { return runtime->scratch().borrow(); }
    ThinkContext think_context(WorkerScratch& scratch) const { return think_context_at(world.now(), scratch); }
    ThinkContext think_context_at(Tick now, WorkerScratch& scratch) const {
        return {rules(),
                compiled().scoring,
                *world.terrain,
                common,
                world.tasks,
                scratch.think,
                world.random.with(now),
                now,
                this,
                this};
    }
    const Mind* mind_at(Slot slot) const {
        if (slot >= minds.size() || !world.entity_flags[slot].thinks) return nullptr;
        will_read_mind(slot);
        return minds[slot].get();
    }

    /// Call it before reading a mind's memory, which a reload may have left under the old rules.
    void will_read_mind(Slot slot) const {
        if (memory_migration != nullptr) [[unlikely]]
            memory_migration->bring_up_to_date(slot, minds[slot].get());
    }

    /// Call it before changing or dropping a mind, so that a snapshot in progress can copy it first.
    void will_write_mind(Slot slot) const {
        will_read_mind(slot);
        if (mind_copies != nullptr) mind_copies->keep(slot, minds[slot].get());
    }
    Mind* mind_to_write(Slot slot) const {
        if (mind_at(slot) == nullptr) return nullptr;
        will_write_mind(slot);
        return minds[slot].get();
    }
    void drop_mind(Slot slot) {
        will_write_mind(slot);
        minds[slot].reset();
        think_at[slot] = never;
        view_cones[slot] = {};
    }

    /// Call it in a parallel phase, after a mind may have gained sightings.
    void note_new_sightings(Slot slot, WorkerOutput& output) const {
        if (!sighting_holders.in_use()) return;
        Memory& memory = minds[slot]->memory;
        sighting_holders.list(memory.sightings(), memory.take_new_sighting_lanes(), world.kind_at(slot), slot,
                              output.sighting_holdings);
    }

    /// Moves what the workers hold in one of their lists to the end of `into`.
    template <class Item, class Pick>
    void gather(std::vector<Item>& into, Pick pick) {
        for (WorkerOutput& output : worker_outputs) {
            std::vector<Item>& list = pick(output);
            into.insert(into.end(), list.begin(), list.end());
            list.clear();
        }
    }

    std::shared_ptr<const Runtime> runtime;
    WorldAsset asset;
    SimulationOptions options;
    uint64_t seed;
    World world;
    bool is_untouched = true;  ///< Since it was made, or since the last tick.

    std::shared_ptr<BlockPool> mind_pool = std::make_shared<BlockPool>(runtime->allocator());
    std::vector<std::unique_ptr<Mind>> minds;
    MindCopies* mind_copies = nullptr;                  ///< While a snapshot is being taken.
    std::unique_ptr<MemoryMigration> memory_migration;  ///< For a few ticks after a reload.
    std::vector<Tick> think_at;
    std::vector<ViewCone> view_cones;
    ConceptHolders concept_holders;
    SightingHolders sighting_holders;
    CommonKnowledge common;
    std::deque<std::pair<Tick, EntityId>> common_removals;  ///< When each is erased from `common`.
    SpatialGrid avatars;                                    ///< Kept only for `detail` and `far_think`.
    std::deque<Slot> path_queue;
    LongPathQueue long_paths;
    ZoneTransferState transfer_state;

    JobSystem jobs;
    std::vector<WorkerOutput> worker_outputs;
    ThinkScheduler think_scheduler;

    std::map<EntityId, Watch> watches;
    SimCounters counters;  ///< Without what `worker_outputs` and the two below still hold.
    Table<ActionId, uint64_t> actions_done;
    std::map<std::tuple<Problem, KindId, OptionId>, ProblemCount> problems;
};

}  // namespace hearsay
