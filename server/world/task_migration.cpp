#include "world/task_migration.hpp"

#include <algorithm>

#include "world/claims.hpp"
#include "world/lifecycle.hpp"
#include "world/migration.hpp"
#include "world/open_ground.hpp"
#include "world/places.hpp"

namespace hearsay {
namespace {

bool is_same_role(LabelId old, LabelId role, const Renaming& renaming) {
    const std::string& name = renaming.after.labels[role].name;
    const std::string& old_name = renaming.before.labels[old].name;
    if (name == old_name) return true;
    const KindId kind = renaming(renaming.before.kinds.find(old_name));
    return kind != none<KindId> && renaming.after.kinds[kind].label == role;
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

/// What a change of rules does to the places of one kind.
class Refit {
public:
    Refit(KindId was, KindId kind, const Renaming& renaming)
        : renaming_(renaming),
          was_(renaming.before.kinds[was]),
          kind_(renaming.after.kinds[kind]),
          old_openings_(tasks_opened_by(was_, renaming.before)),
          openings_(tasks_opened_by(kind_, renaming.after)) {}

    bool keeps_spots() const {
        return std::ranges::equal(was_.spots, kind_.spots, [&](const Spot& old, const Spot& spot) {
            return is_same_role(old.role, spot.role, renaming_) && old.at == spot.at && old.prop_at == spot.prop_at &&
                   old.prepare == spot.prepare && (old.prop == none<KindId>) == (spot.prop == none<KindId>) &&
                   renaming_(old.prop) == spot.prop;
        });
    }

    bool loses_chains() const {
        return std::ranges::any_of(old_openings_, [&](const auto& it) { return surplus_of(it.first) > 0; });
    }

    /// Whether some chain of the place still leads to the old task.
    bool keeps(TaskId task) const {
        return std::ranges::any_of(
            openings_, [&](const auto& it) { return leads_to(it.first, renaming_(task), renaming_.after); });
    }

    /// Each chain stays where it had got to, or begins again if that task is gone. Their number follows the spots.
    TaskCounts carry(TaskCounts open) const {
        for (const auto& [first, count] : old_openings_) {
            uint32_t surplus = surplus_of(first);
            for (const TaskId task : chain_from(first, renaming_.before)) {
                const uint32_t dropped = std::min(surplus, open[task]);
                open[task] -= dropped;
                surplus -= dropped;
            }
        }
        TaskCounts carried = openings_;
        for (const auto& [first, count] : old_openings_)
            if (const auto kept = carried.find(renaming_(first)); kept != carried.end())
                kept->second -= std::min(kept->second, count);
        for (const auto& [task, count] : open) carried[keeps(task) ? renaming_(task) : restart_of(task)] += count;
        std::erase_if(carried, [](const auto& it) { return it.first == none<TaskId> || it.second == 0; });
        return carried;
    }

private:
    uint32_t surplus_of(TaskId first) const {
        const uint32_t count = old_openings_.at(first);
        return count - std::min(count, count_in(openings_, renaming_(first)));
    }

    TaskId restart_of(TaskId task) const {
        for (const auto& [first, count] : old_openings_)
            if (openings_.contains(renaming_(first)) && leads_to(first, task, renaming_.before))
                return renaming_(first);
        return none<TaskId>;
    }

    const Renaming& renaming_;
    const Kind& was_;
    const Kind& kind_;
    TaskCounts old_openings_, openings_;
};

bool errand_survives(const World& world, EntityId item, TaskId task, const Renaming& renaming) {
    if (renaming(task) == none<TaskId>) return false;
    const Task& next = renaming.after.tasks[renaming(task)];
    const Slot slot = world.scene.slot_of(item);
    return next.type == renaming.before.tasks[task].type &&
           (slot == no_slot || renaming.after.labels[next.items].kinds.has(next_kind(world, slot, renaming)));
}

bool claim_survives(const World& world, Slot slot, const Renaming& renaming) {
    const Rulebook& rules = renaming.after;
    const Claim& claim = world.tasks.claims[slot];
    if (renaming(claim.task) == none<TaskId>) return false;
    const Task& task = rules.tasks[renaming(claim.task)];
    const KindId kind = next_kind(world, slot, renaming);
    if (!rules.labels[task.role].kinds.has(kind)) return false;
    if (claim.stage == Claim::Stage::errand) return errand_survives(world, claim.subject, claim.task, renaming);

    const KindId object_kind = next_kind(world, world.scene.slot_of(claim.subject), renaming);
    const Refit refit(world.tasks.sites.at(claim.subject).kind, object_kind, renaming);
    return refit.keeps_spots() && !refit.loses_chains() && refit.keeps(claim.task) && claim.step < task.steps.size() &&
           spot_suits(rules.kinds[object_kind], claim.spot, task, rules) &&
           rules.labels[rules.kinds[object_kind].spots[claim.spot].role].kinds.has(kind);
}

void migrate_claim(Claim& claim, const Renaming& renaming, Tick now) {
    claim.task = renaming(claim.task);
    if (claim.task == none<TaskId> || claim.stage != Claim::Stage::perform) return;
    const Task& task = renaming.after.tasks[claim.task];
    claim.due = std::min(claim.due, now + task.steps[claim.step].duration);
}

}  // namespace

void free_orphaned_claims(World& world, const Renaming& renaming) {
    for (Slot slot = 0; slot < world.traits.size(); ++slot) {
        const bool holds_task = world.scene.bodies[slot].task != none<TaskId>;
        if (holds_task ? claim_survives(world, slot, renaming) : renaming.after.tasks.size() > 0) continue;
        if (holds_task) release_claim(world, slot);
        if (is_working(world, slot)) end_activity(world, slot, Result::interrupted, world.news.reports);
    }
    std::erase_if(world.tasks.errands,
                  [&](const auto& it) { return !errand_survives(world, it.first, it.second.task, renaming); });
    std::vector<Slot> former_objects;
    for (auto& [id, site] : world.tasks.sites) {
        const Slot slot = world.scene.slot_of(id);
        const KindId kind = next_kind(world, slot, renaming);
        if (renaming.after.kinds[kind].spots.empty()) former_objects.push_back(slot);
        if (!Refit(site.kind, kind, renaming).keeps_spots()) despawn_props(world, site);
    }
    for (const Slot slot : former_objects) unfurnish(world, slot);
}

std::vector<EntityId> migrate_tasks(World& world, const Renaming& renaming) {
    TaskBoard& board = world.tasks;
    std::vector<EntityId> bare;
    for (auto& [id, site] : board.sites) {
        const Slot slot = world.scene.slot_of(id);
        const Refit refit(site.kind, world.scene.bodies[slot].kind, renaming);
        site.kind = world.scene.bodies[slot].kind;
        site.open = refit.carry(site.open);
        if (!refit.keeps_spots()) {
            site.spots.clear();
            bare.push_back(id);
        }
        lay_out_spots(world, site);
        if (!world.traits[slot].settles) board.unsettled.insert(id);
    }
    for (auto& [item, errand] : board.errands) {
        errand.task = renaming(errand.task);
        errand.where = footfall_at(errand.where.position, bare_map(world));
    }
    for (Claim& claim : board.claims) migrate_claim(claim, renaming, world.now());

    const Table<TaskId, uint64_t> completed = std::exchange(board.completed, {});
    board.index(renaming.after, *world.terrain);
    for (const uint64_t& count : completed)
        if (const TaskId task = renaming(completed.id_of(count)); task != none<TaskId>) board.completed[task] = count;

    for (Slot slot = 0; slot < world.traits.size(); ++slot) {
        const EntityId id = world.scene.bodies[slot].id;
        if (id == invalid_entity || world.kind_at(slot).spots.empty() || board.sites.contains(id)) continue;
        open_site(world, slot);
        bare.push_back(id);
    }
    return bare;
}

}  // namespace hearsay
