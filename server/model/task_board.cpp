#include "model/task_board.hpp"

#include <algorithm>

namespace hearsay {
namespace {

void set_offered(bool offered, TaskBoard& board, const OfferKey& key, const Offer& offer, const Terrain& terrain) {
    OfferTree& tree = board.offers.try_emplace(key, terrain.size_m(), terrain.bounds().low).first->second;
    offered ? tree.insert(offer) : tree.erase(offer);
}

}  // namespace

Footfall footfall_at(Vec2 position, const Terrain& terrain) {
    constexpr float clearance_m = 0.05F;
    if (!terrain.is_walkable(position))
        position = terrain.nearest_fit(position, clearance_m, task_reach_m).value_or(position);
    return {position, terrain.region_at(position)};
}

bool spot_suits(const Kind& object_kind, size_t spot, const Task& task, const Rulebook& rules) {
    const LabelId role = object_kind.spots[spot].role;
    if (role == task.role) return true;
    return std::ranges::any_of(rules.labels[task.role].kinds.members(),
                               [&](KindId kind) { return rules.labels[role].kinds.has(kind); }) &&
           std::ranges::find(object_kind.spots, task.role, &Spot::role) == object_kind.spots.end();
}

std::map<TaskId, uint32_t> tasks_opened_by(const Kind& object_kind, const Rulebook& rules) {
    std::map<TaskId, uint32_t> opened;
    for (const TaskId task : object_kind.tasks)
        for (size_t spot = 0; spot < object_kind.spots.size(); ++spot)
            if (spot_suits(object_kind, spot, rules.tasks[task], rules)) ++opened[task];
    return opened;
}

void TaskBoard::index(const Rulebook& rules, const Terrain& terrain) {
    completed.rows.resize(rules.tasks.size());
    open.rows.assign(rules.tasks.size(), 0);
    offers.clear();
    errands_of.rows.assign(rules.kinds.size(), {});
    for (const Task& task : rules.tasks)
        if (!task.type.empty())
            for (const KindId kind : rules.labels[task.role].kinds.members())
                errands_of[kind].push_back(rules.tasks.id_of(task));
    for (const auto& [id, site] : sites) set_listed(true, id, site, rules, terrain);
    for (const auto& [id, errand] : errands) set_listed(true, id, errand, rules, terrain);
}

void TaskBoard::set_listed(bool listed, EntityId id, const Site& site, const Rulebook& rules, const Terrain& terrain) {
    const Kind& kind = rules.kinds[site.kind];
    for (const auto& [task, count] : site.open) {
        open[task] = listed ? open[task] + count : open[task] - count;
        std::optional<OfferKey> last;
        for (size_t spot = 0; spot < site.spots.size(); ++spot) {
            const OfferKey key{site.spots[spot].stand.region, task, kind.spots[spot].role};
            if (key == last || site.spots[spot].holder != no_slot || !spot_suits(kind, spot, rules.tasks[task], rules))
                continue;
            set_offered(listed, *this, key, {id, site.position}, terrain);
            last = key;
        }
    }
}

void TaskBoard::set_listed(bool listed, EntityId id, const Errand& errand, const Rulebook& rules,
                           const Terrain& terrain) {
    if (errand.holder != no_slot) return;
    listed ? ++open[errand.task] : --open[errand.task];
    set_offered(listed, *this, {errand.where.region, errand.task, rules.tasks[errand.task].role},
                {id, errand.where.position}, terrain);
}

void TaskBoard::hash_into(Hasher& hasher) const {
    for (const auto& [id, site] : sites) {
        hasher.add(id, site.position, site.heading);
        for (const SpotState& spot : site.spots) hasher.add(spot.holder, spot.prop, spot.prop_wanted, spot.slid);
        for (const auto& [task, count] : site.open) hasher.add(task, count);
    }
    for (const auto& [id, errand] : errands)
        hasher.add(id, errand.task, errand.where.position, errand.seen_at, errand.until, errand.holder);
    for (const Claim& claim : claims)
        if (claim.task != none<TaskId>)
            hasher.add(claim.task, claim.stage, claim.spot, claim.step, claim.subject, claim.began, claim.due);
    for (const uint64_t count : completed) hasher.add(count);
}

}  // namespace hearsay
