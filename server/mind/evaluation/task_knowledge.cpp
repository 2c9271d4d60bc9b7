#include "mind/evaluation/task_knowledge.hpp"

#include "model/terrain_queries.hpp"

namespace hearsay {
namespace {

BelievedEntity to_believed_entity(const Sighting& sighting, Tick now) {
    return {.who = {sighting.id, sighting.kind},
            .known = sighting.known,
            .moving = sighting.moving,
            .position = sighting.position,
            .home = sighting.details == nullptr ? sighting.position : sighting.details->home,
            .holder = sighting.holder(),
            .seen_at = now - sighting.age};
}

TaskQuery task_query_for(const Option& option, const Beliefs& beliefs, const TaskKnowledge& knowledge) {
    const ThinkContext& context = beliefs.context;
    return {context.rules,  context.terrain,     beliefs.self,   knowledge, context.scratch.task_search,
            context.random, option.pick_nearest, option.within_m};
}

bool needs_posting(const BelievedEntity& item, const TaskBoard& board, Tick next_think, DistanceMetric metric) {
    const auto found = board.item_tasks.find(item.who.id);
    if (found == board.item_tasks.end()) return true;
    const ItemTask& item_task = found->second;
    const bool has_moved =
        item.seen_at > item_task.seen_at && metric(item.position, item_task.where.position) > 2 * task_reach_m;
    return item_task.holder == no_slot && (item_task.until <= next_think || has_moved);
}

}  // namespace

BelievedEntity MemoryTaskKnowledge::recall(EntityId id) const {
    return to_believed_entity(beliefs_.recall({id}), beliefs_.context.now);
}

bool MemoryTaskKnowledge::may_know_any(const KindSet& kinds, const std::function<bool(EntityId)>& test) const {
    // Common knowledge grows with the world, so it is not scanned.
    bool found = false;
    beliefs_.context.common.for_each_bucket(kinds, ~LaneMask{0}, [&](const auto&... /*bucket*/) { found = true; });
    for (const SightingPage& page : beliefs_.mind.memory.sightings().pages())
        for_each_lane(lanes_of_kinds(page, kinds, page.known()),
                      [&](int lane) { found = found || test(page.id(lane)); });
    return found;
}

BelievedEntity MemoryTaskKnowledge::nearest(LabelId label) const {
    const Terrain& terrain = terrain_for(beliefs_.context.terrain, beliefs_.memory_context.kind);
    const Position here = beliefs_.self.position;
    std::vector<Observation> known;
    std::pair best{infinity, invalid_entity};
    terrain.widen_until([&](float reach_m) {
        known.clear();
        beliefs_.list_fitting(label, reach_m, known);
        for (const Observation& one : known)
            if (region_point_at(one.position, terrain).region == terrain.region_at(here))
                best = std::min(best, {terrain.metric().squared(one.position, here), one.id});
        return best.second != invalid_entity;
    });
    return best.second == invalid_entity ? BelievedEntity{} : recall(best.second);
}

bool MemoryTaskKnowledge::is_ignoring(EntityId subject) const {
    if (wanted_ != nullptr && !(*wanted_)(subject)) return true;
    return std::ranges::any_of(beliefs_.mind.ignored_targets, [&](const IgnoredTarget& passed) {
        return passed.target == subject && beliefs_.context.now < passed.until;
    });
}

[[gnu::noinline]] bool has_task(const Option& option, Beliefs& beliefs, EntityId target) {
    const SelfState& self = beliefs.self;
    if (self.task != none<TaskId> && (target == invalid_entity || target == self.task_subject)) return true;
    const MemoryTaskKnowledge knowledge(beliefs);
    TaskQuery task_query = task_query_for(option, beliefs, knowledge);
    task_query.only = target;
    return find_task(beliefs.context.tasks, task_query).has_value();
}

EntityId nearest_with_task(const Option& option, Beliefs& beliefs, const MemoryTaskKnowledge::Wanted& wanted) {
    const MemoryTaskKnowledge knowledge(beliefs, &wanted);
    TaskQuery task_query = task_query_for(option, beliefs, knowledge);
    task_query.nearest = true;
    return find_task(beliefs.context.tasks, task_query).value_or(TaskMatch{}).subject;
}

std::string why_no_task(const Option& option, Beliefs& beliefs) {
    if (option.target != none<LabelId>)
        return "nothing that fits " + beliefs.context.rules.labels[option.target].name + " has one that it can take";
    const MemoryTaskKnowledge knowledge(beliefs);
    return why_no_task(beliefs.context.tasks, task_query_for(option, beliefs, knowledge));
}

void note_needs(const Mind& mind, const SelfState& self, const ThinkContext& context, Tick next_think,
                std::vector<TaskNeed>& needs) {
    const Sightings& sightings = mind.memory.sightings();
    for (const TaskId id : context.tasks.item_tasks_of[self.kind]) {
        const Task& task = context.rules.tasks[id];
        const TaskType& type = task_type(task.type);
        const KindSet& items = context.rules.labels[task.items].kinds;
        sightings.for_each([&](const SightingPage& page) { return lanes_of_kinds(page, items, page.known()); },
                           [&](Sightings::Index index) {
                               const BelievedEntity item =
                                   to_believed_entity(sightings.at(index, context.now), context.now);
                               if (type.is_needed(view_of(item, self, context.rules.metric)) &&
                                   needs_posting(item, context.tasks, next_think, context.rules.metric))
                                   needs.push_back({item.who.id, item.seen_at, self.id, id, item.position, next_think});
                           });
    }
}

void ignore_tasks_of(EntityId subject, Mind& mind, KindId kind, const ThinkContext& context) {
    const Sighting believed = mind.memory.recall(subject, memory_context_of(mind, kind, context));
    mind.ignored_targets.push_back({subject, believed.position, context.now + context.rules.ticks(ignore_target_s)});
}

}  // namespace hearsay
