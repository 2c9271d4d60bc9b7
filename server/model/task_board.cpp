#include "model/task_board.hpp"

#include <algorithm>

namespace hearsay {
namespace {

void set_offered(bool offered, TaskBoard& board, const TaskOfferKey& key, const TaskOffer& offer,
                 const Terrain& terrain) {
    TaskQuadtree& tree = board.offers.try_emplace(key, terrain.size_m(), terrain.bounds().low).first->second;
    offered ? tree.insert(offer) : tree.erase(offer);
}

/// Calls `visit(mobility)` for each Kind::mobility among the kinds that have the task's role.
template <class Visit>
void for_each_mobility(const Task& task, const Rulebook& rules, Visit visit) {
    LaneMask mobilities = rules.map.mobilities.empty() ? 1 : 0;
    if (mobilities == 0)
        for (const KindId kind : rules.labels[task.role].kinds.members())
            mobilities |= lane_bit(rules.kinds[kind].mobility);
    for_each_lane(mobilities, [&](int mobility) { visit(static_cast<uint8_t>(mobility)); });
}

}  // namespace

RegionPoint region_point_at(Position position, const Terrain& terrain) {
    constexpr float clearance_m = 0.05F;
    if (!terrain.is_walkable(position))
        position = terrain.nearest_fit(position, clearance_m, task_reach_m).value_or(position);
    return {position, terrain.region_at(position)};
}

/// It reads only the labels of regions, which blockers do not change, so an offer is found where it was listed.
uint32_t region_for(const RegionPoint& point, const Terrain& terrain, uint8_t mobility) {
    if (mobility == 0) return point.region;
    const Terrain& view = terrain.view(mobility);
    uint32_t region = view.region_at(point.position);
    for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
        if (region == Terrain::no_region)
            region = view.region_at(point.position.level_at(point.position + way * (0.6F * task_reach_m)));
    return region;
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
    item_tasks_of.rows.assign(rules.kinds.size(), {});
    for (const Task& task : rules.tasks)
        if (!task.type.empty())
            for (const KindId kind : rules.labels[task.role].kinds.members())
                item_tasks_of[kind].push_back(rules.tasks.id_of(task));
    for (const auto& [id, smart_object] : smart_objects) set_listed(true, id, smart_object, rules, terrain);
    for (const auto& [id, item_task] : item_tasks) set_listed(true, id, item_task, rules, terrain);
}

void TaskBoard::set_listed(bool listed, EntityId id, const SmartObject& smart_object, const Rulebook& rules,
                           const Terrain& terrain) {
    const Kind& kind = rules.kinds[smart_object.kind];
    for (const auto& [task, count] : smart_object.open) {
        open[task] = listed ? open[task] + count : open[task] - count;
        for_each_mobility(rules.tasks[task], rules, [&, task_id = task](uint8_t mobility) {
            std::optional<TaskOfferKey> last;
            for (size_t spot = 0; spot < smart_object.spots.size(); ++spot) {
                const SpotState& state = smart_object.spots[spot];
                const TaskOfferKey key{mobility, region_for(state.stand, terrain, mobility), task_id,
                                       kind.spots[spot].role};
                if (key == last || state.holder != no_slot || !spot_suits(kind, spot, rules.tasks[task_id], rules))
                    continue;
                set_offered(listed, *this, key, {id, smart_object.position}, terrain);
                last = key;
            }
        });
    }
}

void TaskBoard::set_listed(bool listed, EntityId id, const ItemTask& item_task, const Rulebook& rules,
                           const Terrain& terrain) {
    if (item_task.holder != no_slot) return;
    listed ? ++open[item_task.task] : --open[item_task.task];
    const Task& task = rules.tasks[item_task.task];
    for_each_mobility(task, rules, [&](uint8_t mobility) {
        set_offered(listed, *this,
                    {mobility, region_for(item_task.where, terrain, mobility), item_task.task, task.role},
                    {id, item_task.where.position}, terrain);
    });
}

}  // namespace hearsay
