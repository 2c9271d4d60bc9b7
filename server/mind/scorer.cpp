#include "mind/scorer.hpp"

#include "mind/places.hpp"
#include "mind/task_knowledge.hpp"
#include "model/intent.hpp"

namespace hearsay {
namespace {

bool varies(const Expression& expression) { return !expression.empty() && expression.root().per_target; }

const Expression no_condition;

const Expression& action_condition(const Option& option, const Rulebook& rules) {
    return option.action == none<ActionId> ? no_condition : rules.actions[option.action].condition;
}

bool has_gate(const Option& option, const Rulebook& rules) {
    return !option.gate.empty() || !action_condition(option, rules).empty();
}

bool is_running(const Contest& contest, EntityId target) {
    return contest.running != nullptr && contest.running->option == contest.option && contest.running->target == target;
}

bool is_fruitless(const Contest& contest, EntityId target) {
    return std::ranges::any_of(contest.fruitless,
                               [&](const Frame& tried) { return tried.same_choice({contest.option, target}); });
}

/// Whether the option, or one below it that inherits its target, flees.
bool can_flee(const Option& option, const Kind& kind, const Rulebook& rules) {
    if (option.action != none<ActionId>) return option.action == builtin::flee;
    for (const OptionId id : rules.behaviors[kind.replace[option.behavior]].options)
        if (rules.options[id].target == none<LabelId> && can_flee(rules.options[id], kind, rules)) return true;
    return false;
}

}  // namespace

Score Scorer::score(const Contest& contest) {
    const Option& option = rules_.options[contest.option];
    const bool targeted = option.target != none<LabelId>;
    beliefs_.option = contest.option;
    beliefs_.target = *contest.inherited;
    Score score{.option = contest.option, .target = targeted ? nobody : contest.inherited->id};

    Standing standing = paused(option, contest);
    if (standing == Standing::in && has_gate(option, rules_)) standing = gated(option, false);
    if (standing != Standing::in) {
        score.standing = standing;
        return score;
    }
    if (!targeted) {
        score_alone(option, contest, score);
    } else if (const float base = weigh_alike(option, contest, true); thorough_ || base > 0) {
        score_targets(option, contest, base, score);
    }
    if (score.is_in() && option.to.type != PlaceType::absent) find_place(option, score);
    if (score.is_in() && option.action == builtin::work && !targeted && !has_task(option, beliefs_, nobody))
        score.standing = Standing::no_task;
    return score;
}

Standing Scorer::paused(const Option& option, const Contest& contest) const {
    const Tick now = beliefs_.situation.now;
    if (option.timeout != forever && contest.running != nullptr && contest.running->option == contest.option &&
        now - contest.running->pushed_at >= option.timeout)
        return Standing::timed_out;
    for (const Pause& pause : beliefs_.mind.pauses)
        if (pause.option == contest.option && now < pause.until && pause.reason != Pause::Reason::been_there)
            return pause.reason == Pause::Reason::cooldown ? Standing::cooldown : Standing::no_path;
    if (option.action != none<ActionId> && rules_.actions[option.action].cooldown > 0)
        for (const Cooldown& cooldown : *beliefs_.self.cooldowns)
            if (cooldown.action == option.action && now < cooldown.until) return Standing::action_cooldown;
    return Standing::in;
}

/// Tries, for the bound target, the gates that differ between targets or else those that do not.
Standing Scorer::gated(const Option& option, bool per_target) {
    const auto shuts = [&](const Expression& gate) {
        return !gate.empty() && gate.root().per_target == per_target && !holds(gate, beliefs_);
    };
    if (shuts(option.gate)) return Standing::gate;
    return shuts(action_condition(option, rules_)) ? Standing::action_gate : Standing::in;
}

/// The weight times the considerations that are alike for every target. 0 once that cannot win.
float Scorer::weigh_alike(const Option& option, const Contest& contest, bool targeted, float weight) {
    float product = weight;
    const float lift = lift_for(option.considerations.size());
    const float floor = thorough_ ? 0 : std::max(contest.floor, std::numeric_limits<float>::denorm_min());
    for (const Consideration& consideration : option.considerations) {
        const Node& root = consideration.input.root();
        if (targeted && root.per_target) continue;
        float input = 0;
        if (consideration.cache > 0) {
            input = input_of(contest.option, static_cast<size_t>(&consideration - option.considerations.data()));
        } else if (root.op == Op::stat && root.subject.who == Subject::Who::me) {  // The commonest input by far.
            input = beliefs_.self.stats[root.name];
        } else {
            input = evaluate(consideration.input, root, beliefs_);
        }
        if (std::isnan(input)) flag_nan(contest.option);
        product *= factor_of(consideration, input, lift);
        if (product < floor) return 0;
    }
    return product;
}

float Scorer::input_of(OptionId option, size_t consideration) {
    const Consideration& wanted = rules_.options[option].considerations[consideration];
    if (wanted.cache == 0) return evaluate(wanted.input, beliefs_);
    const Tick now = beliefs_.situation.now;
    const Caches::InputKey key{option, static_cast<uint16_t>(consideration),
                               varies(wanted.input) ? beliefs_.target.id : nobody};
    if (const float* kept = beliefs_.mind.caches.input(key, now)) return *kept;
    const float input = evaluate(wanted.input, beliefs_);
    if (beliefs_.caches != nullptr) beliefs_.caches->keep(key, input, after(now, wanted.cache));
    return input;
}

void Scorer::score_alone(const Option& option, const Contest& contest, Score& score) {
    const Sighting& target = *contest.inherited;
    score.running = is_running(contest, target.id);
    score.standing = has_gate(option, rules_) ? gated(option, true) : Standing::in;
    if (!score.is_in()) return;
    if (target.id != nobody && option.action != none<ActionId> && reaches_for_target(option.action)) {
        if (option.to.type == PlaceType::absent && is_passed_over(option, target.id))
            score.standing = Standing::passed_over;
        if (is_out_of_range(option, target.place, target.kind)) score.standing = Standing::out_of_range;
        if (!score.is_in()) return;
    }
    score.value = weigh_alike(option, contest, false);
    if (!(score.value > 0)) score.standing = Standing::zero;
    if (is_fruitless(contest, target.id)) score.standing = Standing::nothing_to_do;
}

void Scorer::score_targets(const Option& option, const Contest& contest, float base, Score& score) {
    const Sightings& own = beliefs_.mind.memory.sightings();
    for (size_t number = 0; number < own.pages().size(); ++number) {
        const Candidates page{&own, number};
        const Lanes lanes = beliefs_.fitting(page, option.target, beliefs_.known_lanes(page.page()));
        score_page(option, contest, page, lanes, base, score);
    }
    if (beliefs_.situation.common.empty()) return;
    const Sightings& shared = nearest_common(option, contest);
    for (size_t number = 0; number < shared.pages().size(); ++number)
        score_page(option, contest, {&shared, number}, shared.pages()[number].used, base, score);
}

/// Narrows the lanes that fit to those that may be chosen, and notes in `score` what kept the last of them out.
Lanes Scorer::admit(const Option& option, const Contest& contest, Candidates candidates, Lanes lanes, Score& score) {
    const SightingPage& page = candidates.page();
    const auto narrow = [&](Lanes kept, Standing reason) {
        if (kept == 0 && lanes != 0 && !score.is_in()) {
            score.standing = reason;
            score.target = page.id(std::countr_zero(lanes));
        }
        lanes = kept;
    };
    const auto without = [&](EntityId id) {
        const int lane = lane_of(page, id);
        return lane < 0 ? lanes : lanes & ~lane_bit(lane);
    };
    if (varies(option.gate))
        narrow(beliefs_.holds_for(option.gate, option.gate.root(), candidates, lanes), Standing::gate);
    if (const Expression& condition = action_condition(option, rules_); varies(condition))
        narrow(beliefs_.holds_for(condition, condition.root(), candidates, lanes), Standing::action_gate);
    for (const PassedOver& passed : beliefs_.mind.passed_over)
        if (is_passed_over(option, passed.target)) narrow(without(passed.target), Standing::passed_over);
    for (const Frame& tried : contest.fruitless)
        if (tried.option == contest.option) narrow(without(tried.target), Standing::nothing_to_do);
    if (option.action == builtin::work) narrow(lanes_with_task(option, beliefs_, page, lanes), Standing::no_task);
    if (secondary_) {
        Lanes near = lanes;
        for_each_lane(lanes, [&](int lane) {
            set_lane(near, lane, !is_out_of_range(option, page.place(lane), page.kind[lane]));
        });
        narrow(near, Standing::out_of_range);
    }
    return lanes;
}

void Scorer::score_page(const Option& option, const Contest& contest, Candidates candidates, Lanes lanes, float base,
                        Score& score) {
    if (lanes == 0) return;
    const SightingPage& page = candidates.page();
    score.candidates += std::popcount(lanes);
    if (secondary_ || option.action == builtin::work || has_gate(option, rules_) ||
        !beliefs_.mind.passed_over.empty() || !contest.fruitless.empty())
        lanes = admit(option, contest, candidates, lanes, score);
    if (lanes == 0) return;
    if (!score.is_in()) {
        score.standing = Standing::zero;
        score.target = page.id(std::countr_zero(lanes));
    }

    Numbers scores;
    Numbers room;
    const float* unapplied = &base;
    if (varies(option.weight_rule)) {
        lanes = weigh_targets(contest, candidates, lanes, *std::exchange(unapplied, nullptr), scores);
        if (lanes == 0) return;
    }
    const float lift = lift_for(option.considerations.size());
    for (const Consideration& consideration : option.considerations) {
        const Node& root = consideration.input.root();
        if (!root.per_target) continue;
        const float* inputs =
            consideration.cache > 0
                ? cached_inputs(contest.option, static_cast<size_t>(&consideration - option.considerations.data()),
                                candidates, lanes, room)
                : beliefs_.values_for(consideration.input, root, candidates, lanes, room);
        const Weighed weighed =
            weigh(consideration, inputs, lift, lanes, contest.floor, std::exchange(unapplied, nullptr), scores);
        if (weighed.met_nan) flag_nan(contest.option);
        lanes = weighed.alive;
        if (lanes == 0) return;
    }
    if (unapplied != nullptr) scores.values.fill(base);
    if (!(base > 0)) return;

    const auto offer = [&](int lane) {
        const EntityId id = page.id(lane);
        const bool running = is_running(contest, id);
        score.greatest = std::max(score.greatest, scores[lane]);
        const float rank = running ? scores[lane] * running_bonus : scores[lane];
        if (score.is_in() && (rank < score.rank() || (rank == score.rank() && id > score.target))) return;
        score.standing = Standing::in;
        score.running = running;
        score.target = id;
        score.value = scores[lane];
    };
    for_each_lane(std::has_single_bit(lanes) ? lanes : best_lanes(scores, lanes), offer);
    if (!score.running && contest.running != nullptr && contest.running->option == contest.option)
        if (const int lane = lane_of(page, contest.running->target); lane >= 0 && has_lane(lanes, lane)) offer(lane);
}

const float* Scorer::cached_inputs(OptionId option, size_t consideration, Candidates candidates, Lanes lanes,
                                   Numbers& room) {
    room.values.fill(0);
    for_each_lane(lanes, [&](int lane) {
        beliefs_.target = beliefs_.recall({candidates.page().id(lane)});
        room[lane] = input_of(option, consideration);
    });
    return room.data();
}

/// The commonly known entities that fit: all of them, or of very many the nearest that may be chosen and the running
/// one.
const Sightings& Scorer::nearest_common(const Option& option, const Contest& contest) {
    using Entry = CommonKnowledge::Entry;
    const Situation& situation = beliefs_.situation;
    const KindSet& kinds = beliefs_.possible_kinds(option.target);
    const auto wanted = static_cast<size_t>(beliefs_.occasion.kind.common_candidates);
    const Vec2 here = beliefs_.self.place;
    size_t total = 0;
    for (const auto& [kind, shelf] : situation.common.shelves()) total += kinds.has(kind) ? shelf.entries.size() : 0;

    thread_local std::vector<const Entry*> found;
    found.clear();
    const auto take = [&](const Entry& entry) {
        if (entry.id == beliefs_.self.id || !beliefs_.mind.memory.relies_on(entry, beliefs_.occasion)) return;
        beliefs_.target = entry.sighting(situation.now);
        if (!beliefs_.fits(beliefs_.target, option.target)) return;
        if (total > wanted && option.action == builtin::work && !has_task(option, beliefs_, entry.id)) return;
        if (total <= wanted || (!is_passed_over(option, entry.id) && gated(option, true) == Standing::in))
            found.push_back(&entry);
    };
    const float whole_m = length(situation.terrain.size_m());
    float reach_m = whole_m * std::sqrt(static_cast<float>(wanted) / static_cast<float>(4 * total + 1));
    if (total <= wanted) reach_m = whole_m;
    for (float searched_m = -1; total > 0 && found.size() < wanted && searched_m < whole_m; reach_m *= 2) {
        for (const auto& [kind, shelf] : situation.common.shelves()) {
            if (!kinds.has(kind)) continue;
            const std::vector<Entry>& entries = shelf.entries;
            shelf.grid.for_each_near(here, reach_m, [&](Slot at, Vec2 place) {
                if (searched_m < 0 || distance_squared(place, here) > square(searched_m)) take(entries[at]);
            });
        }
        searched_m = reach_m;
    }
    if (found.size() > wanted) {
        std::ranges::nth_element(found, found.begin() + static_cast<ptrdiff_t>(wanted), {}, [&](const Entry* entry) {
            return std::pair{distance_squared(entry->place, here), entry->id};
        });
        found.resize(wanted);
    }
    if (contest.running != nullptr && contest.running->option == contest.option)
        if (const Entry* running = situation.common.find(contest.running->target))
            if (std::ranges::find(found, running) == found.end()) take(*running);

    thread_local Sightings pages;
    pages.reset(static_cast<int>(found.size()), rules_.visible_stats.size());
    for (const Entry* entry : found) {
        const Sightings::Index index = pages.claim(entry->id, situation.now, nobody, false);
        pages.write(index, entry->glimpse(), rules_.kinds[entry->kind], entry->announced);
        pages.page_at(index).actor_in.fill(~Lanes{0});
    }
    return pages;
}

void Scorer::find_place(const Option& option, Score& score) {
    if (option.target != none<LabelId>) beliefs_.target = beliefs_.recall({score.target});
    const std::optional<Vec2> place = locate(option.to, beliefs_);
    if (!place) {
        score.standing = Standing::no_place;
        return;
    }
    score.place = *place;
    if (option.to.type == PlaceType::route) return;
    for (const Pause& pause : beliefs_.mind.pauses)
        if (pause.option == score.option && pause.reason == Pause::Reason::been_there &&
            beliefs_.situation.now < pause.until && distance(pause.place, *place) < same_spot_m)
            score.standing = Standing::been_there;
    if (distance(*place, beliefs_.self.place) <= arrival_m) score.standing = Standing::is_there;
}

/// What cannot be reached can still be fled from.
bool Scorer::is_passed_over(const Option& option, EntityId target) const {
    const auto is_it = [&](const PassedOver& it) { return it.target == target && beliefs_.situation.now < it.until; };
    return std::ranges::any_of(beliefs_.mind.passed_over, is_it) && !can_flee(option, beliefs_.occasion.kind, rules_);
}

bool Scorer::is_out_of_range(const Option& option, Vec2 place, KindId kind) const {
    if (!secondary_ || option.action == none<ActionId> || !reaches_for_target(option.action)) return false;
    const float range_m = rules_.actions[option.action].range_m;
    return distance(place, beliefs_.self.place) > reach_between(beliefs_.occasion.kind, rules_.kinds[kind], range_m) ||
           !beliefs_.situation.terrain.line_of_sight(beliefs_.self.place, place);
}

void Scorer::flag_nan(OptionId option) {
    if (!std::exchange(flagged_nan_, true))
        flags_.push_back({Problem::nan_input, beliefs_.self.kind, option, beliefs_.self.id});
}

}  // namespace hearsay
