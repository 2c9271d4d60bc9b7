#include "model/task_search.hpp"

#include <algorithm>

#include "model/wording.hpp"

namespace hearsay {
namespace {

class TaskFinder {
public:
    TaskFinder(const TaskBoard& board, const Seeker& seeker)
        : board_(board),
          seeker_(seeker),
          rules_(seeker.rules),
          self_(seeker.self),
          region_(seeker.terrain.region_at(self_.position)),
          is_rooted_(rules_.kinds[self_.kind].speed == 0) {}

    std::optional<Pick> find() const {
        if (seeker_.only != invalid_entity) return pick_at(seeker_.only);
        // What is in hand is finished with first.
        if (const std::optional<Pick> pick = pick_errand_for(self_.carried.id)) return pick;
        if (!seeker_.nearest)
            if (const std::optional<Pick> pick = draw()) return pick;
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
    bool is_for_me(const OfferKey& key) const {
        return has_role(rules_.tasks[key.task].role) && has_role(key.spot_role);
    }

    template <class Visit>
    void for_each_tree(Visit&& visit) const {
        if (region_ == Terrain::no_region) return;
        for (auto it = board_.offers.lower_bound({region_}); it != board_.offers.end() && it->first.region == region_;
             ++it)
            if (it->second.size() > 0 && is_for_me(it->first)) visit(it->first.task, it->second);
    }

    /// The nearest free spot for the task.
    std::optional<Pick> pick_spot(TaskId task, EntityId id, const Site& site) const {
        const Kind& kind = rules_.kinds[site.kind];
        std::optional<Pick> pick;
        float min_squared = is_rooted_ ? square(task_reach_m) : infinity;
        for (uint32_t spot = 0; spot < site.spots.size(); ++spot) {
            const SpotState& state = site.spots[spot];
            const float squared = rules_.metric.squared(state.stand.position, self_.position);
            if (state.holder != no_slot || state.stand.region != region_ || squared > min_squared ||
                (pick && squared == min_squared) || !has_role(kind.spots[spot].role) ||
                !spot_suits(kind, spot, rules_.tasks[task], rules_))
                continue;
            pick = Pick{task, id, spot};
            min_squared = squared;
        }
        return pick;
    }

    std::optional<Pick> pick_of(TaskId task, EntityId subject) const {
        if (subject == self_.id || seeker_.knowledge.passes_over(subject)) return std::nullopt;
        if (rules_.tasks[task].type.empty()) return pick_spot(task, subject, board_.sites.at(subject));
        const TaskMove move = next_move(board_.errands.at(subject), seeker_.knowledge.recall(subject), self_, rules_);
        return move.type == TaskMove::Type::give_up ? std::nullopt : std::optional(Pick{task, subject});
    }

    bool is_within(Vec2 position) const {
        return rules_.metric.squared(position, self_.position) <= square(seeker_.within_m);
    }

    std::optional<Pick> pick_errand_for(EntityId item) const {
        const auto found = board_.errands.find(item);
        if (found == board_.errands.end()) return std::nullopt;
        const Errand& errand = found->second;
        const bool is_near =
            item == self_.carried.id || (errand.where.region == region_ && is_within(errand.where.position));
        if (errand.holder != no_slot || !is_near || !has_role(rules_.tasks[errand.task].role)) return std::nullopt;
        return pick_of(errand.task, item);
    }

    std::optional<Pick> pick_at(EntityId subject) const {
        if (const std::optional<Pick> pick = pick_errand_for(subject)) return pick;
        const auto found = board_.sites.find(subject);
        if (found == board_.sites.end() || !is_within(found->second.position)) return std::nullopt;
        for (const auto& [task, count] : found->second.open)
            if (has_role(rules_.tasks[task].role))
                if (const std::optional<Pick> pick = pick_of(task, subject)) return pick;
        return std::nullopt;
    }

    /// Draws evenly among the offers in and around reach, until one will do or the tries are spent.
    std::optional<Pick> draw() const {
        constexpr uint32_t tries = 16;
        thread_local std::vector<OfferTree::Branch> branches;
        thread_local std::vector<TaskId> tasks;
        branches.clear();
        tasks.clear();
        for_each_tree([&](TaskId task, const OfferTree& tree) {
            tree.cover(self_.position, seeker_.within_m, branches);
            tasks.resize(branches.size(), task);
        });
        uint32_t total = 0;
        for (const OfferTree::Branch& branch : branches) total += branch.count;
        for (uint32_t attempt = 0; attempt < std::min(tries, 4 * total); ++attempt) {
            uint32_t rank = seeker_.random.with(self_.id, attempt).below(total);
            size_t at = 0;
            while (rank >= branches[at].count) rank -= branches[at++].count;
            const Offer& offer = branches[at].tree->at(branches[at], rank);
            if (!is_within(offer.position)) continue;
            if (const std::optional<Pick> pick = pick_of(tasks[at], offer.subject)) return pick;
        }
        return std::nullopt;
    }

    std::optional<Pick> nearest() const {
        constexpr int max_refusals = 128;
        std::optional<Pick> best;
        OfferTree::Search search{
            .from = self_.position, .bound_squared = square(seeker_.within_m), .metric = rules_.metric};
        for_each_tree([&](TaskId task, const OfferTree& tree) {
            search.refusals_left = max_refusals;
            const auto accept = [&](const Offer& offer) {
                const std::optional<Pick> pick = pick_of(task, offer.subject);
                if (pick) best = pick;
                return pick.has_value();
            };
            tree.find_nearest(search, std::cref(accept));
        });
        return best;
    }

    std::string obstacle() const {
        if (std::ranges::none_of(board_.offers,
                                 [&](const auto& it) { return it.second.size() > 0 && is_for_me(it.first); }))
            return "no spot for it is free";
        OfferTree::Search search{self_.position, infinity, nullptr, 1, 0, rules_.metric};
        for_each_tree([&](TaskId /*task*/, const OfferTree& tree) {
            tree.find_nearest(search, [](const Offer& /*offer*/) { return true; });
        });
        if (search.best == nullptr) return "no path leads there";
        const EntityId subject = search.best->subject;
        const std::string nearest = "the nearest, at " + format_place(search.best->position, &seeker_.terrain) + ", ";
        if (search.bound_squared > square(seeker_.within_m))
            return nearest + "is not within " + format_number(seeker_.within_m) + " m";
        if (seeker_.knowledge.passes_over(subject)) return nearest + "has just failed, and is passed over for now";
        if (!board_.errands.contains(subject)) return nearest + "is out of its reach";
        if (!seeker_.knowledge.recall(subject).known) return nearest + "is for an item that it cannot place";
        return nearest +
               (self_.carried.id != invalid_entity ? "needs empty hands" : "is not needed, as far as it knows");
    }

    const TaskBoard& board_;
    const Seeker& seeker_;
    const Rulebook& rules_;
    const Self& self_;
    uint32_t region_;
    bool is_rooted_;
};

}  // namespace

std::optional<Pick> find_task(const TaskBoard& board, const Seeker& seeker) { return TaskFinder(board, seeker).find(); }

std::string why_no_task(const TaskBoard& board, const Seeker& seeker) { return TaskFinder(board, seeker).reason(); }

ItemView view_of(const Believed& item, const Self& self, DistanceMetric metric) {
    const bool in_hand = item.who.id == self.carried.id;
    const Vec2 position = in_hand ? self.position : item.position;
    const Vec2 home = in_hand ? self.carried_home : item.home;
    return {.position = position,
            .home = home,
            .misplaced = metric(position, home) > misplaced_m,
            .held = in_hand || item.holder != invalid_entity,
            .in_hand = in_hand,
            .agent_home = self.home};
}

TaskMove next_move(const Errand& errand, const Believed& item, const Self& self, const Rulebook& rules) {
    ItemView view = view_of(item, self, rules.metric);
    if (!item.known && !view.in_hand) return {};
    view.outdated = !view.in_hand && item.seen_at < errand.seen_at;
    const TaskMove move = task_type(rules.tasks[errand.task].type).next_move(view);
    const bool lacks_hands = move.type == TaskMove::Type::fetch && self.carried.id != invalid_entity;
    const bool lacks_item = move.type == TaskMove::Type::deliver && !view.in_hand;
    return lacks_hands || lacks_item ? TaskMove{} : move;
}

}  // namespace hearsay
