#include "model/task_search.hpp"

#include <algorithm>

#include "model/format.hpp"

namespace hearsay {
namespace {

/// Searches the task board for one TaskQuery.
class TaskFinder {
public:
    TaskFinder(const TaskBoard& board, const TaskQuery& task_query)
        : board_(board),
          task_query_(task_query),
          rules_(task_query.rules),
          self_(task_query.self),
          mobility_(rules_.kinds[self_.kind].mobility),
          region_(task_query.terrain.view(mobility_).region_at(self_.position)),
          is_rooted_(rules_.kinds[self_.kind].speed == 0) {}

    std::optional<TaskMatch> find() const {
        if (task_query_.only != invalid_entity) return match_at(task_query_.only);
        // The carried item's task comes first.
        if (const std::optional<TaskMatch> match = pick_item_task_for(self_.carried.id)) return match;
        bool has_prospects = false;
        for_each_tree(
            [&](TaskId task, const TaskQuadtree& /*tree*/) { has_prospects = has_prospects || may_match(task); });
        if (!has_prospects) return std::nullopt;
        if (!task_query_.nearest)
            if (const std::optional<TaskMatch> match = draw()) return match;
        return nearest();
    }

    std::string reason() const {
        std::vector<std::string> mine;
        uint32_t open = 0;
        for (const Task& task : rules_.tasks) {
            if (!has_role(task.role)) continue;
            mine.push_back(task.name);
            open += board_.open[rules_.tasks.id_of(task)];
        }
        if (mine.empty()) return "no task has a role that " + rules_.kinds[self_.kind].name + " fits";
        std::string names = mine.front();
        for (size_t i = 1; i < mine.size(); ++i) names += (i + 1 < mine.size() ? ", " : " or ") + mine[i];
        if (open == 0) return "no " + names + " is open";
        return std::to_string(open) + " of " + names + (open == 1 ? " is" : " are") + " open, but " + obstacle();
    }

private:
    bool has_role(LabelId role) const { return rules_.labels[role].kinds.has(self_.kind); }
    bool is_in_my_region(const RegionPoint& point) const {
        return region_for(point, task_query_.terrain, mobility_) == region_;
    }
    bool is_for_me(const TaskOfferKey& key) const {
        return has_role(rules_.tasks[key.task].role) && has_role(key.spot_role);
    }

    template <class Visit>
    void for_each_tree(Visit&& visit) const {
        if (region_ == Terrain::no_region) return;
        for (auto it = board_.offers.lower_bound({mobility_, region_});
             it != board_.offers.end() && it->first.mobility == mobility_ && it->first.region == region_; ++it)
            if (it->second.size() > 0 && is_for_me(it->first)) visit(it->first.task, it->second);
    }

    /// The nearest free spot for the task.
    std::optional<TaskMatch> pick_spot(TaskId task, EntityId id, const SmartObject& smart_object) const {
        const Kind& kind = rules_.kinds[smart_object.kind];
        std::optional<TaskMatch> match;
        float min_squared = is_rooted_ ? square(task_reach_m) : infinity;
        for (uint32_t spot = 0; spot < smart_object.spots.size(); ++spot) {
            const SpotState& state = smart_object.spots[spot];
            const float squared = rules_.metric.squared(state.stand.position, self_.position);
            if (state.holder != no_slot || !is_in_my_region(state.stand) || squared > min_squared ||
                (match && squared == min_squared) || !has_role(kind.spots[spot].role) ||
                !spot_suits(kind, spot, rules_.tasks[task], rules_))
                continue;
            match = TaskMatch{task, id, spot};
            min_squared = squared;
        }
        return match;
    }

    std::optional<TaskMatch> match_of(TaskId task, EntityId subject) const {
        if (subject == self_.id || task_query_.knowledge.is_ignoring(subject)) return std::nullopt;
        if (rules_.tasks[task].type.empty()) return pick_spot(task, subject, board_.smart_objects.at(subject));
        const TaskMove move =
            next_move(board_.item_tasks.at(subject), task_query_.knowledge.recall(subject), self_, rules_);
        return move.type == TaskMove::Type::give_up ? std::nullopt : std::optional(TaskMatch{task, subject});
    }

    bool is_within(Position position) const {
        return rules_.metric.squared(position, self_.position) <= square(task_query_.within_m);
    }

    std::optional<TaskMatch> pick_item_task_for(EntityId item) const {
        const auto found = board_.item_tasks.find(item);
        if (found == board_.item_tasks.end()) return std::nullopt;
        const ItemTask& item_task = found->second;
        const bool is_near =
            item == self_.carried.id || (is_in_my_region(item_task.where) && is_within(item_task.where.position));
        if (item_task.holder != no_slot || !is_near || !has_role(rules_.tasks[item_task.task].role))
            return std::nullopt;
        return match_of(item_task.task, item);
    }

    /// Only an item that the agent knows of can match. Those are few, so they are tried before the board is searched.
    bool may_match(TaskId id) const {
        const Task& task = rules_.tasks[id];
        return task.type.empty() || task_query_.knowledge.may_know_any(
                                        rules_.labels[task.items].kinds,
                                        [this](EntityId item) { return pick_item_task_for(item).has_value(); });
    }

    std::optional<TaskMatch> match_at(EntityId subject) const {
        if (const std::optional<TaskMatch> match = pick_item_task_for(subject)) return match;
        const auto found = board_.smart_objects.find(subject);
        if (found == board_.smart_objects.end() || !is_within(found->second.position)) return std::nullopt;
        for (const auto& [task, count] : found->second.open)
            if (has_role(rules_.tasks[task].role))
                if (const std::optional<TaskMatch> match = match_of(task, subject)) return match;
        return std::nullopt;
    }

    /// Rejection sampling: draws uniformly among the offers in and around reach, until one matches or tries run out.
    std::optional<TaskMatch> draw() const {
        constexpr uint32_t tries = 16;
        std::vector<TaskQuadtree::Branch>& branches = task_query_.scratch.branches;
        std::vector<TaskId>& tasks = task_query_.scratch.tasks;
        branches.clear();
        tasks.clear();
        for_each_tree([&](TaskId task, const TaskQuadtree& tree) {
            tree.cover(self_.position.flat(), task_query_.within_m, branches);
            tasks.resize(branches.size(), task);
        });
        uint32_t total = 0;
        for (const TaskQuadtree::Branch& branch : branches) total += branch.count;
        for (uint32_t attempt = 0; attempt < std::min(tries, 4 * total); ++attempt) {
            uint32_t rank = task_query_.random.with(self_.id, attempt).below(total);
            size_t at = 0;
            while (rank >= branches[at].count) rank -= branches[at++].count;
            const TaskOffer& offer = branches[at].tree->at(branches[at], rank);
            if (!is_within(offer.position)) continue;
            if (const std::optional<TaskMatch> match = match_of(tasks[at], offer.subject)) return match;
        }
        return std::nullopt;
    }

    std::optional<TaskMatch> nearest() const {
        constexpr int max_refusals = 128;
        std::optional<TaskMatch> best;
        TaskQuadtree::Search search{
            .from = self_.position, .bound_squared = square(task_query_.within_m), .metric = rules_.metric};
        for_each_tree([&](TaskId task, const TaskQuadtree& tree) {
            if (!may_match(task)) return;
            search.refusals_left = max_refusals;
            const auto accept = [&](const TaskOffer& offer) {
                const std::optional<TaskMatch> match = match_of(task, offer.subject);
                if (match) best = match;
                return match.has_value();
            };
            tree.find_nearest(search, std::cref(accept));
        });
        return best;
    }

    std::string obstacle() const {
        if (std::ranges::none_of(board_.offers,
                                 [&](const auto& it) { return it.second.size() > 0 && is_for_me(it.first); }))
            return "no spot for it is free";
        TaskQuadtree::Search search{self_.position, infinity, nullptr, 1, 0, rules_.metric};
        for_each_tree([&](TaskId /*task*/, const TaskQuadtree& tree) {
            tree.find_nearest(search, [](const TaskOffer& /*offer*/) { return true; });
        });
        if (search.best == nullptr) return "no path leads there";
        const EntityId subject = search.best->subject;
        const std::string nearest =
            "the nearest, at " + format_position(search.best->position, &task_query_.terrain) + ", ";
        if (search.bound_squared > square(task_query_.within_m))
            return nearest + "is not within " + format_number(task_query_.within_m) + " m";
        if (task_query_.knowledge.is_ignoring(subject)) return nearest + "has just failed, and is passed over for now";
        if (!board_.item_tasks.contains(subject)) return nearest + "is out of its reach";
        if (!task_query_.knowledge.recall(subject).known) return nearest + "is for an item that it cannot place";
        return nearest +
               (self_.carried.id != invalid_entity ? "needs empty hands" : "is not needed, as far as it knows");
    }

    const TaskBoard& board_;
    const TaskQuery& task_query_;
    const Rulebook& rules_;
    const SelfState& self_;
    uint8_t mobility_;
    uint32_t region_;
    bool is_rooted_;
};

}  // namespace

std::optional<TaskMatch> find_task(const TaskBoard& board, const TaskQuery& task_query) {
    return TaskFinder(board, task_query).find();
}

std::string why_no_task(const TaskBoard& board, const TaskQuery& task_query) {
    return TaskFinder(board, task_query).reason();
}

ItemView view_of(const BelievedEntity& item, const SelfState& self, DistanceMetric metric) {
    const bool in_hand = item.who.id == self.carried.id;
    const Position position = in_hand ? self.position : item.position;
    const Position home = in_hand ? self.carried_home : item.home;
    return {.position = position,
            .home = home,
            .misplaced = metric(position, home) > misplaced_m,
            .held = in_hand || item.holder != invalid_entity,
            .in_hand = in_hand,
            .agent_home = self.home};
}

TaskMove next_move(const ItemTask& item_task, const BelievedEntity& item, const SelfState& self,
                   const Rulebook& rules) {
    ItemView view = view_of(item, self, rules.metric);
    if (!item.known && !view.in_hand) return {};
    view.outdated = !view.in_hand && item.seen_at < item_task.seen_at;
    const TaskMove move = task_type(rules.tasks[item_task.task].type).next_move(view);
    const bool lacks_hands = move.type == TaskMove::Type::fetch && self.carried.id != invalid_entity;
    const bool lacks_item = move.type == TaskMove::Type::deliver && !view.in_hand;
    return lacks_hands || lacks_item ? TaskMove{} : move;
}

}  // namespace hearsay
