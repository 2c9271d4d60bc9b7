#include "mind/task_knowledge.hpp"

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
    const Situation& situation = beliefs.situation;
    return {situation.rules,  situation.terrain,   beliefs.self,   knowledge,
            situation.random, option.pick_nearest, option.within_m};
}

bool is_news(const BelievedEntity& item, const TaskBoard& board, Tick next_think, DistanceMetric metric) {
    const auto found = board.item_tasks.find(item.who.id);
    if (found == board.item_tasks.end()) return true;
    const ItemTask& item_task = found->second;
    const bool has_moved =
        item.seen_at > item_task.seen_at && metric(item.position, item_task.where.position) > 2 * task_reach_m;
    return item_task.holder == no_slot && (item_task.until <= next_think || has_moved);
}

}  // namespace

BelievedEntity Recollection::recall(EntityId id) const {
    return to_believed_entity(beliefs_.recall({id}), beliefs_.situation.now);
}

BelievedEntity Recollection::nearest(LabelId label) const {
    const Terrain& terrain = beliefs_.situation.terrain;
    const Vec2 here = beliefs_.self.position;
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

bool Recollection::passes_over(EntityId subject) const {
    return std::ranges::any_of(beliefs_.mind.passed_over, [&](const PassedOver& passed) {
        return passed.target == subject && beliefs_.situation.now < passed.until;
    });
}

bool has_task(const Option& option, Beliefs& beliefs, EntityId target) {
    const SelfState& self = beliefs.self;
    if (self.task != none<TaskId> && (target == invalid_entity || target == self.task_subject)) return true;
    const Recollection knowledge(beliefs);
    TaskQuery task_query = task_query_for(option, beliefs, knowledge);
    task_query.only = target;
    return find_task(beliefs.situation.tasks, task_query).has_value();
}

LaneMask lanes_with_task(const Option& option, Beliefs& beliefs, const SightingPage& page, LaneMask lanes) {
    LaneMask kept = 0;
    for_each_lane(lanes, [&](int lane) { set_lane(kept, lane, has_task(option, beliefs, page.id(lane))); });
    return kept;
}

std::string why_no_task(const Option& option, Beliefs& beliefs) {
    if (option.target != none<LabelId>)
        return "nothing that fits " + beliefs.situation.rules.labels[option.target].name + " has one that it can take";
    const Recollection knowledge(beliefs);
    return why_no_task(beliefs.situation.tasks, task_query_for(option, beliefs, knowledge));
}

void note_needs(const Mind& mind, const SelfState& self, const Situation& situation, Tick next_think,
                std::vector<Need>& needs) {
    const Sightings& sightings = mind.memory.sightings();
    for (const TaskId id : situation.tasks.item_tasks_of[self.kind]) {
        const Task& task = situation.rules.tasks[id];
        const TaskType& type = task_type(task.type);
        const KindSet& items = situation.rules.labels[task.items].kinds;
        sightings.for_each([&](const SightingPage& page) { return lanes_of_kinds(page, items, page.known()); },
                           [&](Sightings::Index index) {
                               const BelievedEntity item =
                                   to_believed_entity(sightings.at(index, situation.now), situation.now);
                               if (type.is_needed(view_of(item, self, situation.rules.metric)) &&
                                   is_news(item, situation.tasks, next_think, situation.rules.metric))
                                   needs.push_back({item.who.id, item.seen_at, self.id, id, item.position, next_think});
                           });
    }
}

void pass_over_tasks_of(EntityId subject, Mind& mind, KindId kind, const Situation& situation) {
    const Sighting believed = mind.memory.recall(subject, memory_context_of(mind, kind, situation));
    mind.passed_over.push_back({subject, believed.position, situation.now + situation.rules.ticks(pass_over_s)});
}

}  // namespace hearsay
