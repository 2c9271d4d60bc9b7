#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/fields/fields.hpp"
#include "model/task_quadtree.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// How near an agent must come to a spot that is blocked, or to what a step names.
constexpr float task_reach_m = 1;

/// A point on the floor, with the label of its connected region.
struct RegionPoint {
    Position position;
    uint32_t region = Terrain::no_region;

    HEARSAY_FIELDS(as_position(position), as_derived(region))
};

/// The position itself, or else the nearest floor within reach of it.
RegionPoint region_point_at(Position position, const Terrain& terrain);

/// The point's region for a Kind::mobility: that of the ground under it, or else of ground that is within reach of it.
uint32_t region_for(const RegionPoint& point, const Terrain& terrain, uint8_t mobility);

/// Whether the task may be done from one of the kind's spots. A spot with exactly the task's role always suits. If the
/// object has none, a spot suits when its role shares a kind with the task's.
bool spot_suits(const Kind& object_kind, size_t spot, const Task& task, const Rulebook& rules);

/// How many of each task a new smart object of this kind opens.
std::map<TaskId, uint32_t> tasks_opened_by(const Kind& object_kind, const Rulebook& rules);

struct SpotState {
    RegionPoint stand;
    Slot holder = no_slot;
    EntityId prop = invalid_entity;
    bool prop_wanted = false;  ///< The holder has arrived.
    Ticks slid = 0;            ///< How far out the prop is, in ticks of sliding.

    HEARSAY_FIELDS(stand, holder, prop, prop_wanted, as_duration(slid))
};

/// A smart object: an entity with spots that agents reserve, and its unreserved tasks.
struct SmartObject {
    KindId kind{};
    Position position;  ///< As of when its spots were laid out.
    Vec2 heading;
    std::vector<SpotState> spots;
    std::map<TaskId, uint32_t> open;

    HEARSAY_FIELDS(custom_remap(kind), as_position(position), as_plain(heading), spots, custom_remap(open))
};

/// An open or reserved task that has a `type`. An item has one at most.
struct ItemTask {
    TaskId task{};
    RegionPoint where;  ///< The item's last reported position.
    Tick seen_at = 0;   ///< When it was seen there.
    Tick until = 0;     ///< Unreserved, it closes after this unless some agent still finds it needed.
    Slot holder = no_slot;

    HEARSAY_FIELDS(task, where, as_tick(seen_at), as_tick(until), holder)
};

/// One agent's hold on a task.
struct TaskReservation {
    enum class Stage : uint8_t {
        arrive,   ///< Walking to the spot.
        prepare,  ///< The prop slides out.
        travel,   ///< To where this step is done.
        perform,
        item_task,  ///< Driven by the task's type.
    };

    TaskId task = none<TaskId>;
    Stage stage = Stage::arrive;
    uint32_t spot = 0, step = 0;
    EntityId subject = invalid_entity;  ///< The smart object or the item.
    Tick began = 0;                     ///< When the `work` action that reserved it began.
    Tick due = 0;                       ///< The end of `prepare` or `perform`.

    friend bool operator==(const TaskReservation&, const TaskReservation&) = default;

    HEARSAY_FIELDS(task, stage, spot, step, subject, as_tick(began), as_tick(due))
};

/// Offers that the same agents can take.
struct TaskOfferKey {
    uint8_t mobility = 0;  ///< Each has its own regions, so an offer is listed once for each that may take it.
    uint32_t region = 0;
    TaskId task{};
    LabelId spot_role{};  ///< The task's own role, for an item task.

    auto operator<=>(const TaskOfferKey&) const = default;
};

/// The job board: every task and reservation. Minds read it while they think; it changes only in serial phases.
struct TaskBoard {
    std::map<EntityId, SmartObject> smart_objects;
    std::map<EntityId, ItemTask> item_tasks;    ///< By item.
    std::vector<TaskReservation> reservations;  ///< By slot, grown on demand.
    Table<TaskId, uint64_t> completed;
    std::set<EntityId> sliding;    ///< Smart objects with a prop on its way out or back.
    std::set<EntityId> unsettled;  ///< Smart objects that may have moved.

    // The rest follows from the above, and `index` rebuilds it.
    Table<TaskId, uint32_t> open;
    std::map<TaskOfferKey, TaskQuadtree> offers;
    Table<KindId, std::vector<TaskId>> item_tasks_of;  ///< The tasks with a `type` that each kind can open.

    bool in_use() const { return open.size() > 0 || !smart_objects.empty(); }

    void index(const Rulebook& rules, const Terrain& terrain);

    /// A smart object or an item task is taken off the index before it changes, and put back afterwards.
    void set_listed(bool listed, EntityId id, const SmartObject& smart_object, const Rulebook& rules,
                    const Terrain& terrain);
    void set_listed(bool listed, EntityId id, const ItemTask& item_task, const Rulebook& rules, const Terrain& terrain);

    HEARSAY_FIELDS(smart_objects, item_tasks, as_sparse(reservations), custom_remap(completed), sliding, unsettled,
                   as_derived(open), as_derived(offers), as_derived(item_tasks_of))
};

}  // namespace hearsay
