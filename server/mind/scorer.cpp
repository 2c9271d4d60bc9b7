#include "mind/scorer.hpp"

#include "core/simd/cpu_dispatch.hpp"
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

bool is_running(const Contest& contest, EntityId target) {
    return contest.running != nullptr && contest.running->option == contest.option && contest.running->target == target;
}

bool is_fruitless(const Contest& contest, EntityId target) {
    return std::ranges::any_of(contest.fruitless,
                               [&](const Frame& tried) { return tried.same_choice({contest.option, target}); });
}

bool was_misled(const Pause& pause, OptionId option, Tick now) {
    return pause.reason == Pause::Reason::misled && pause.option == option && now < pause.until;
}

/// A tie goes to the lower id.
bool outranks(float rank, EntityId id, float other_rank, EntityId other) {
    return rank > other_rank || (rank == other_rank && id < other);
}

int best_lane(const SightingPage& page, const Numbers& scores, LaneMask lanes) {
    if (!std::has_single_bit(lanes)) lanes = best_lanes(scores, lanes);
    int best = std::countr_zero(lanes);
    for_each_lane(lanes & (lanes - 1), [&](int lane) { best = page.id(lane) < page.id(best) ? lane : best; });
    return best;
}

/// The best of `lanes` once the running target, `kept`, has had its bonus.
int winning_lane(const SightingPage& page, const Numbers& scores, LaneMask lanes, EntityId kept) {
    const int lane = best_lane(page, scores, lanes);
    if (kept == invalid_entity || std::has_single_bit(lanes) || page.id(lane) == kept) return lane;
    const int kept_lane = lane_of(page, kept);
    const bool stays = kept_lane >= 0 && has_lane(lanes, kept_lane) &&
                       outranks(scores[kept_lane] * running_bonus, kept, scores[lane], page.id(lane));
    return stays ? kept_lane : lane;
}

/// Whether the option, or one below it that inherits its target, flees.
bool can_flee(const Option& option, const Kind& kind, const Rulebook& rules) {
    if (option.action != none<ActionId>) return option.action == builtin::flee;
    for (const OptionId id : rules.behaviors[kind.replace[option.behavior]].options)
        if (rules.options[id].target == none<LabelId> && can_flee(rules.options[id], kind, rules)) return true;
    return false;
}

}  // namespace

bool Scorer::may_bid_though_hindered(const ScoreSheet& sheet) const {
    if (sheet.has_position) return false;  // Finding it may fill a cache, even for an option that then loses a tie.
    if (has_pauses_ && std::ranges::count(beliefs_.mind.pauses, sheet.id, &Pause::option) > 0) return false;
    if (!sheet.is_targeted) return true;
    const KindSet& kinds = beliefs_.possible_kinds(sheet.option->target);
    const auto is_of_kinds = [&](const auto& bucket) { return kinds.has(bucket.first); };
    return !has_limits_ && has_one_page() && std::ranges::none_of(beliefs_.situation.common.buckets(), is_of_kinds);
}

Bid Scorer::bid(const ScoreSheet& sheet, float ceiling, float floor, EntityId kept) {
    if (!sheet.is_targeted || !(ceiling > 0)) return {ceiling};
    beliefs_.option = sheet.id;
    if (beliefs_.target.id != invalid_entity) beliefs_.target = {};
    return dispatch_avx2<&Scorer::bid_for_targets>(*this, sheet, ceiling, floor, kept);
}

Bid Scorer::bid_for_targets(const ScoreSheet& sheet, float base, float floor, EntityId kept) {
    constexpr int few = 12;
    const SightingPage& page = beliefs_.mind.memory.sightings().pages()[0];
    const LaneMask lanes = without_stale(sheet, page, targets_on(page, sheet));
    if (lanes == 0) return {};
    if (sheet.suits_few && std::popcount(lanes) <= few) return bid_among_few(sheet, lanes, base, floor, kept);
    return bid_among_many(sheet, lanes, base, floor, kept);
}

[[gnu::flatten, gnu::noinline]] Bid Scorer::bid_among_many(const ScoreSheet& sheet, LaneMask lanes, float base,
                                                           float floor, EntityId kept) {
    const Candidates candidates{&beliefs_.mind.memory.sightings(), 0};
    Numbers scores;
    lanes = weigh_targets(sheet, floor, candidates, lanes, base, scores);
    if (lanes == 0) return {};
    const int lane = winning_lane(candidates.page(), scores, lanes, kept);
    return {scores[lane], lane};
}

/// `fitting_lanes` of the only page, just after `take_in`.
LaneMask Scorer::targets_on(const SightingPage& page, const ScoreSheet& sheet) {
    if (sheet.kinds != nullptr) return lanes_of_kinds(page, *sheet.kinds, page.known());
    const uint8_t actors = sheet.actor_classes[raw(beliefs_.self.kind)];
    return actors < concept_classes ? page.known() & page.actor_in[actors] : meeting_criterion(sheet);
}

[[gnu::noinline]] LaneMask Scorer::meeting_criterion(const ScoreSheet& sheet) {
    return fitting_lanes(sheet, {&beliefs_.mind.memory.sightings(), 0});
}

LaneMask Scorer::fitting_lanes(const ScoreSheet& sheet, const Candidates& candidates) {
    const LaneMask known = beliefs_.known_lanes(candidates.page());
    return sheet.kinds != nullptr ? lanes_of_kinds(candidates.page(), *sheet.kinds, known)
                                  : beliefs_.fitting(candidates, sheet.option->target, known);
}

[[gnu::flatten, gnu::noinline]] Score Scorer::score(const Contest& contest) {
    const ScoreSheet& sheet = sheets_[raw(contest.option)];
    const Option& option = *sheet.option;
    const EntityId inherited = contest.inherited->id;
    beliefs_.option = contest.option;
    if (inherited != invalid_entity || beliefs_.target.id != invalid_entity) beliefs_.target = *contest.inherited;
    Score score{
        .option = contest.option, .standing = Standing::in, .target = sheet.is_targeted ? invalid_entity : inherited};

    if (sheet.can_time_out || has_pauses_) score.standing = paused(option, contest);
    if (score.is_in() && sheet.has_gate) score.standing = gated(option, false);
    if (!score.is_in()) return score;
    if (!sheet.is_targeted) {
        score.running = is_running(contest, inherited);
        if (sheet.has_gate || inherited != invalid_entity) score.standing = standing_on(*contest.inherited, sheet);
        if (!score.is_in()) return score;
    }
    const float base = weigh_alike(sheet, contest.floor);
    if (sheet.is_targeted) {
        score.standing = Standing::no_target;
        if (thorough_ || base > 0) score_targets(sheet, contest, base, score);
    } else {
        score.value = base;
        if (!(base > 0)) score.standing = Standing::zero;
        if (!contest.fruitless.empty() && is_fruitless(contest, inherited)) score.standing = Standing::nothing_to_do;
    }
    if (score.is_in() && option.to.type != PositionExprType::absent) find_position(option, score);
    if (score.is_in() && option.action == builtin::work && !sheet.is_targeted &&
        !has_task(option, beliefs_, invalid_entity))
        score.standing = Standing::no_task;
    return score;
}

Standing Scorer::paused(const Option& option, const Contest& contest) const {
    const Tick now = beliefs_.situation.now;
    if (option.timeout != forever && contest.running != nullptr && contest.running->option == contest.option &&
        now - contest.running->pushed_at >= option.timeout)
        return Standing::timed_out;
    for (const Pause& pause : beliefs_.mind.pauses)
        if (pause.option == contest.option && now < pause.until &&
            (pause.reason == Pause::Reason::cooldown || pause.reason == Pause::Reason::no_path))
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
    const Beliefs::ActionScope scope(beliefs_);
    return shuts(action_condition(option, rules_)) ? Standing::action_gate : Standing::in;
}

/// For an option that has no targets of its own.
Standing Scorer::standing_on(const Sighting& inherited, const ScoreSheet& sheet) {
    const Option& option = *sheet.option;
    if (const Standing standing = gated(option, true); standing != Standing::in) return standing;
    for (const Pause& pause : beliefs_.mind.pauses)
        if (was_misled(pause, sheet.id, beliefs_.situation.now) && pause.target == inherited.id)
            return Standing::misled;
    if (inherited.id == invalid_entity || option.action == none<ActionId> || !reaches_for_target(option.action))
        return Standing::in;
    if (is_out_of_range(option, inherited.position, inherited.kind)) return Standing::out_of_range;
    return option.to.type == PositionExprType::absent && is_passed_over(option, inherited.id) ? Standing::passed_over
                                                                                              : Standing::in;
}

void Scorer::score_targets(const ScoreSheet& sheet, const Contest& contest, float base, Score& score) {
    const Sightings& own = beliefs_.mind.memory.sightings();
    size_t number = 0;
    for (const SightingPage& page : own.pages()) {
        const Candidates candidates{&own, &page, number++};
        if (const LaneMask lanes = fitting_lanes(sheet, candidates); lanes != 0)
            score_page(sheet, contest, candidates, lanes, base, score);
    }
    if (!beliefs_.situation.common.empty()) score_common(sheet, contest, base, score);
}

/// Narrows the lanes that fit to those that may be chosen, and notes in `score` what kept the last of them out.
LaneMask Scorer::admit(const Option& option, const Contest& contest, const Candidates& candidates, LaneMask lanes,
                       Score& score) {
    const SightingPage& page = candidates.page();
    const auto narrow = [&](LaneMask kept, Standing reason) {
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
    if (const Expression& condition = action_condition(option, rules_); varies(condition)) {
        const Beliefs::ActionScope scope(beliefs_);
        narrow(beliefs_.holds_for(condition, condition.root(), candidates, lanes), Standing::action_gate);
    }
    for (const Pause& pause : beliefs_.mind.pauses)
        if (was_misled(pause, contest.option, beliefs_.situation.now)) narrow(without(pause.target), Standing::misled);
    for (const PassedOver& passed : beliefs_.mind.passed_over)
        if (is_passed_over(option, passed.target)) narrow(without(passed.target), Standing::passed_over);
    for (const Frame& tried : contest.fruitless)
        if (tried.option == contest.option) narrow(without(tried.target), Standing::nothing_to_do);
    if (option.action == builtin::work) narrow(lanes_with_task(option, beliefs_, page, lanes), Standing::no_task);
    if (secondary_) {
        LaneMask near = lanes;
        for_each_lane(lanes, [&](int lane) {
            set_lane(near, lane, !is_out_of_range(option, page.position(lane), page.kind[lane]));
        });
        narrow(near, Standing::out_of_range);
    }
    return lanes;
}

void Scorer::score_page(const ScoreSheet& sheet, const Contest& contest, const Candidates& candidates, LaneMask lanes,
                        float base, Score& score) {
    const SightingPage& page = candidates.page();
    score.candidates += std::popcount(lanes);
    if (has_limits_ || sheet.limits_targets || !contest.fruitless.empty())
        lanes = admit(*sheet.option, contest, candidates, lanes, score);
    if (lanes == 0) return;
    if (thorough_ && !score.is_in()) {
        score.standing = Standing::zero;
        score.target = page.id(std::countr_zero(lanes));
    }

    Numbers scores;
    lanes = weigh_targets(sheet, contest.floor, candidates, lanes, base, scores);
    if (lanes == 0) return;

    if (thorough_) score.max_value = std::max(score.max_value, scores[best_lane(page, scores, lanes)]);
    const bool runs = contest.running != nullptr && contest.running->option == contest.option;
    const int lane = winning_lane(page, scores, lanes, runs ? contest.running->target : invalid_entity);
    const EntityId id = page.id(lane);
    const bool running = is_running(contest, id);
    const float rank = running ? scores[lane] * running_bonus : scores[lane];
    if (score.is_in() && !outranks(rank, id, score.rank(), score.target)) return;
    score.standing = Standing::in;
    score.running = running;
    score.target = id;
    score.value = scores[lane];
    score.slot = beliefs_.is_private(candidates) ? Sightings::index_of(candidates.number, lane) : Sightings::absent;
}

void Scorer::find_position(const Option& option, Score& score) {
    if (option.target != none<LabelId>) beliefs_.target = beliefs_.recall({score.target});
    const std::optional<Vec2> position = locate(option.to, beliefs_);
    if (!position) {
        score.standing = Standing::no_place;
        return;
    }
    score.position = *position;
    if (option.to.type == PositionExprType::route) return;
    for (const Pause& pause : beliefs_.mind.pauses)
        if (pause.option == score.option && pause.reason == Pause::Reason::been_there &&
            beliefs_.situation.now < pause.until && rules_.metric(pause.position, *position) < same_spot_m)
            score.standing = Standing::been_there;
    if (rules_.metric(*position, beliefs_.self.position) <= arrival_m) score.standing = Standing::is_there;
}

/// What cannot be reached can still be fled from.
bool Scorer::is_passed_over(const Option& option, EntityId target) const {
    const auto is_it = [&](const PassedOver& it) { return it.target == target && beliefs_.situation.now < it.until; };
    return std::ranges::any_of(beliefs_.mind.passed_over, is_it) &&
           !can_flee(option, beliefs_.memory_context.kind, rules_);
}

bool Scorer::is_out_of_range(const Option& option, Vec2 position, KindId kind) const {
    if (!secondary_ || option.action == none<ActionId> || !reaches_for_target(option.action)) return false;
    const float range_m = rules_.actions[option.action].range_m;
    return rules_.metric(position, beliefs_.self.position) >
               reach_between(beliefs_.memory_context.kind, rules_.kinds[kind], range_m) ||
           !beliefs_.situation.terrain.line_of_sight(beliefs_.self.position, position);
}

void Scorer::report_nan(OptionId option) {
    if (!std::exchange(reported_nan_, true))
        problem_reports_.push_back({Problem::nan_input, beliefs_.self.kind, option, beliefs_.self.id});
}

}  // namespace hearsay
