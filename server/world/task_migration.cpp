#include "world/task_migration.hpp"

#include <algorithm>

#include "world/lifecycle.hpp"
#include "world/migration.hpp"
#include "world/smart_objects.hpp"
#include "world/task_reservations.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

bool is_same_role(LabelId old, LabelId role, const RuleIdRemap& remap) {
    const std::string& name = remap.after.labels[role].name;
    const std::string& old_name = remap.before.labels[old].name;
    if (name == old_name) return true;
    const KindId kind = remap(remap.before.kinds.find(old_name));
    return kind != none<KindId> && remap.after.kinds[kind].label == role;
}

using TaskCounts = std::map<TaskId, uint32_t>;

uint32_t count_in(const TaskCounts& counts, TaskId task) {
    const auto found = counts.find(task);
    return found == counts.end() ? 0 : found->second;
}

/// The task, and all that `then` leads to from it.
std::vector<TaskId> chain_from(TaskId first, const Rulebook& rules) {
    std::vector<TaskId> chain;
    for (TaskId id = first; id != none<TaskId> && std::ranges::find(chain, id) == chain.end();
         id = rules.tasks[id].then)
        chain.push_back(id);
    return chain;
}

bool leads_to(TaskId first, TaskId task, const Rulebook& rules) {
    return std::ranges::count(chain_from(first, rules), task) > 0;
}

/// What a change of rules does to the smart objects of one kind.
class SmartObjectMigration {
public:
    SmartObjectMigration(KindId was, KindId kind, const RuleIdRemap& remap)
        : remap_(remap),
          was_(remap.before.kinds[was]),
          kind_(remap.after.kinds[kind]),
          old_openings_(tasks_opened_by(was_, remap.before)),
          openings_(tasks_opened_by(kind_, remap.after)) {}

    bool keeps_spots() const {
        return std::ranges::equal(was_.spots, kind_.spots, [&](const Spot& old, const Spot& spot) {
            return is_same_role(old.role, spot.role, remap_) && old.at == spot.at && old.prop_at == spot.prop_at &&
                   old.prepare == spot.prepare && (old.prop == none<KindId>) == (spot.prop == none<KindId>) &&
                   remap_(old.prop) == spot.prop;
        });
    }

    bool loses_chains() const {
        return std::ranges::any_of(old_openings_, [&](const auto& it) { return surplus_of(it.first) > 0; });
    }

    /// Whether some chain of the smart object still leads to the old task.
    bool keeps(TaskId task) const {
        return std::ranges::any_of(openings_,
                                   [&](const auto& it) { return leads_to(it.first, remap_(task), remap_.after); });
    }

    /// Each chain keeps its current task, or restarts if that task is gone. The number of chains follows the spots.
    TaskCounts carry(TaskCounts open) const {
        for (const auto& [first, count] : old_openings_) {
            uint32_t surplus = surplus_of(first);
            for (const TaskId task : chain_from(first, remap_.before)) {
                const uint32_t dropped = std::min(surplus, open[task]);
                open[task] -= dropped;
                surplus -= dropped;
            }
        }
        TaskCounts carried = openings_;
        for (const auto& [first, count] : old_openings_)
            if (const auto kept = carried.find(remap_(first)); kept != carried.end())
                kept->second -= std::min(kept->second, count);
        for (const auto& [task, count] : open) carried[keeps(task) ? remap_(task) : restart_of(task)] += count;
        std::erase_if(carried, [](const auto& it) { return it.first == none<TaskId> || it.second == 0; });
        return carried;
    }

private:
    uint32_t surplus_of(TaskId first) const {
        const uint32_t count = old_openings_.at(first);
        return count - std::min(count, count_in(openings_, remap_(first)));
    }

    TaskId restart_of(TaskId task) const {
        for (const auto& [first, count] : old_openings_)
            if (openings_.contains(remap_(first)) && leads_to(first, task, remap_.before)) return remap_(first);
        return none<TaskId>;
    }

    const RuleIdRemap& remap_;
    const Kind& was_;
    const Kind& kind_;
    TaskCounts old_openings_, openings_;
};

/// Makes the migration for each pair of kinds once.
class SmartObjectMigrations {
public:
    explicit SmartObjectMigrations(const RuleIdRemap& remap) : remap_(remap) {}

    const SmartObjectMigration& of(KindId was, KindId kind) {
        return made_.try_emplace({was, kind}, was, kind, remap_).first->second;
    }

private:
    const RuleIdRemap& remap_;
    std::map<std::pair<KindId, KindId>, SmartObjectMigration> made_;
};

bool item_task_survives(const World& world, EntityId item, TaskId task, const RuleIdRemap& remap) {
    if (remap(task) == none<TaskId>) return false;
    const Task& next = remap.after.tasks[remap(task)];
    const Slot slot = world.scene.slot_of(item);
    return next.type == remap.before.tasks[task].type &&
           (slot == no_slot || remap.after.labels[next.items].kinds.has(next_kind(world, slot, remap)));
}

bool reservation_survives(const World& world, Slot slot, const RuleIdRemap& remap, SmartObjectMigrations& migrations) {
    const Rulebook& rules = remap.after;
    const TaskReservation& reservation = world.tasks.reservations[slot];
    if (remap(reservation.task) == none<TaskId>) return false;
    const Task& task = rules.tasks[remap(reservation.task)];
    const KindId kind = next_kind(world, slot, remap);
    if (!rules.labels[task.role].kinds.has(kind)) return false;
    if (reservation.stage == TaskReservation::Stage::item_task)
        return item_task_survives(world, reservation.subject, reservation.task, remap);

    const KindId object_kind = next_kind(world, world.scene.slot_of(reservation.subject), remap);
    const auto& migration = migrations.of(world.tasks.smart_objects.at(reservation.subject).kind, object_kind);
    return migration.keeps_spots() && !migration.loses_chains() && migration.keeps(reservation.task) &&
           reservation.step < task.steps.size() &&
           spot_suits(rules.kinds[object_kind], reservation.spot, task, rules) &&
           rules.labels[rules.kinds[object_kind].spots[reservation.spot].role].kinds.has(kind);
}

/// No step runs for longer than its new duration.
void shorten_step(TaskReservation& reservation, const Rulebook& rules, Tick now) {
    if (reservation.task == none<TaskId> || reservation.stage != TaskReservation::Stage::perform) return;
    reservation.due = std::min(reservation.due, now + rules.tasks[reservation.task].steps[reservation.step].duration);
}

}  // namespace

void free_orphaned_reservations(World& world, const RuleIdRemap& remap) {
    SmartObjectMigrations migrations(remap);
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        const bool holds_task = world.scene.bodies[slot].task != none<TaskId>;
        if (holds_task ? reservation_survives(world, slot, remap, migrations) : remap.after.tasks.size() > 0) continue;
        if (holds_task) release_reservation(world, slot);
        if (is_working(world, slot)) end_activity(world, slot, Result::interrupted, world.tick_events.action_results);
    }
    std::erase_if(world.tasks.item_tasks,
                  [&](const auto& it) { return !item_task_survives(world, it.first, it.second.task, remap); });
    std::vector<Slot> former_objects;
    for (auto& [id, smart_object] : world.tasks.smart_objects) {
        const Slot slot = world.scene.slot_of(id);
        const KindId kind = next_kind(world, slot, remap);
        if (remap.after.kinds[kind].spots.empty()) former_objects.push_back(slot);
        if (!migrations.of(smart_object.kind, kind).keeps_spots()) despawn_props(world, smart_object);
    }
    for (const Slot slot : former_objects) destroy_smart_object(world, slot);
}

std::vector<EntityId> migrate_tasks(World& world, const RuleIdRemap& remap) {
    TaskBoard& board = world.tasks;
    SmartObjectMigrations migrations(remap);
    std::vector<EntityId> bare;
    for (auto& [id, smart_object] : board.smart_objects) {
        const Slot slot = world.scene.slot_of(id);
        const SmartObjectMigration& migration = migrations.of(smart_object.kind, world.scene.bodies[slot].kind);
        smart_object.kind = world.scene.bodies[slot].kind;
        smart_object.open = migration.carry(smart_object.open);
        if (!migration.keeps_spots()) {
            smart_object.spots.clear();
            bare.push_back(id);
        }
        lay_out_spots(world, smart_object);
        if (!world.entity_flags[slot].is_static) board.unsettled.insert(id);
    }
    for (auto& [item, item_task] : board.item_tasks)
        item_task.where = region_point_at(item_task.where.position, static_terrain(world));
    for (TaskReservation& reservation : board.reservations) shorten_step(reservation, remap.after, world.now());

    const Table<TaskId, uint64_t> completed = std::exchange(board.completed, {});
    board.index(remap.after, *world.terrain);
    for (const uint64_t& count : completed)
        if (const TaskId task = remap(completed.id_of(count)); task != none<TaskId>) board.completed[task] = count;

    size_t with_spots = 0;
    for (const Kind& kind : remap.after.kinds)
        if (!kind.spots.empty()) with_spots += world.population[remap.after.kinds.id_of(kind)];
    for (Slot slot = 0; slot < world.entity_flags.size() && board.smart_objects.size() < with_spots; ++slot) {
        const EntityId id = world.scene.bodies[slot].id;
        if (id == invalid_entity || world.kind_at(slot).spots.empty() || board.smart_objects.contains(id)) continue;
        open_smart_object(world, slot);
        bare.push_back(id);
    }
    return bare;
}

}  // namespace hearsay
