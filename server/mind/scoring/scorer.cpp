#include "mind/scoring/scorer.hpp"

#include "core/simd/cpu_dispatch.hpp"
#include "mind/evaluation/influence.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "model/intent.hpp"

namespace hearsay {
namespace {

bool varies(const Expression& expression) { return !expression.empty() && expression.root().per_target; }

const Expression no_condition;

const Expression& action_condition(const Option& option, const Rulebook& rules) {
    return option.action == none<ActionId> ? no_condition : rules.actions[option.action].condition;
}

bool is_running(const ScoreRequest& request, EntityId target) {
    return request.running != nullptr && request.running->option == request.option && request.running->target == target;
}

bool is_dead_end(const ScoreRequest& request, EntityId target) {
    return std::ranges::any_of(request.dead_ends,
                               [&](const Frame& tried) { return tried.same_choice({request.option, target}); });
}

bool was_misled(const OptionBlock& option_block, OptionId option, Tick now) {
    return option_block.reason == OptionBlock::Reason::misled && option_block.option == option &&
           now < option_block.until;
}

/// A tie goes to the lower id.
bool outranks(float rank, EntityId id, float other_rank, EntityId other) {
    return rank > other_rank || (rank == other_rank && id < other);
}

int best_lane(const SightingPage& page, const FloatColumn& scores, LaneMask lanes) {
    if (!std::has_single_bit(lanes)) lanes = best_lanes(scores, lanes);
    int best = std::countr_zero(lanes);
    for_each_lane(lanes & (lanes - 1), [&](int lane) { best = page.id(lane) < page.id(best) ? lane : best; });
    return best;
}

/// The best of `lanes`, with the running bonus applied to the running target, `kept`.
int winning_lane(const SightingPage& page, const FloatColumn& scores, LaneMask lanes, EntityId kept) {
    const int lane = best_lane(page, scores, lanes);
    if (kept == invalid_entity || std::has_single_bit(lanes) || page.id(lane) == kept) return lane;
    const int kept_lane = lane_of(page, kept);
    const bool stays = kept_lane >= 0 && has_lane(lanes, kept_lane) &&
                       outranks(scores[kept_lane] * running_bonus, kept, scores[lane], page.id(lane));
    return stays ? kept_lane : lane;
}

/// Whether the option, or one below it that inherits its target, flees.
bool can_flee(const Option& option, const Kind& kind, const Rulebook& rules) {
    if (option.action != none<ActionId>) return rules.traits_of(option.action).flees();
    for (const OptionId id : rules.behaviors[kind.replace[option.behavior]].options)
        if (rules.options[id].target == none<LabelId> && can_flee(rules.options[id], kind, rules)) return true;
    return false;
}

}  // namespace

bool Scorer::can_score_fast_despite_limits(const CompiledOption& compiled) const {
    if (compiled.has_position) return false;  // Resolving it may fill a cache, even if the option loses.
    if (has_option_blocks_ && std::ranges::count(beliefs_.mind.option_blocks, compiled.id, &OptionBlock::option) > 0)
        return false;
    if (!compiled.is_targeted) return true;
    const KindSet& kinds = beliefs_.possible_kinds(compiled.option->target);
    const auto is_of_kinds = [&](const auto& bucket) { return kinds.has(bucket.first); };
    return !has_limits_ && has_one_page() && std::ranges::none_of(beliefs_.context.common.buckets(), is_of_kinds);
}

FastScore Scorer::fast_score(const CompiledOption& compiled, float upper_bound, float floor, EntityId kept) {
    if (!compiled.is_targeted || !(upper_bound > 0)) return {upper_bound};
    beliefs_.option = compiled.id;
    if (beliefs_.target.id != invalid_entity) beliefs_.target = {};
    return dispatch_avx2<&Scorer::fast_score_for_targets>(*this, compiled, upper_bound, floor, kept);
}

FastScore Scorer::fast_score_for_targets(const CompiledOption& compiled, float base, float floor, EntityId kept) {
    constexpr int few = 12;
    const SightingPage& page = beliefs_.mind.memory.sightings().pages()[0];
    const LaneMask lanes = without_stale(compiled, page, targets_on(page, compiled));
    if (lanes == 0) return {};
    if (compiled.suits_few && std::popcount(lanes) <= few)
        return fast_score_among_few(compiled, lanes, base, floor, kept);
    return fast_score_among_many(compiled, lanes, base, floor, kept);
}

[[gnu::flatten, gnu::noinline]] FastScore Scorer::fast_score_among_many(const CompiledOption& compiled, LaneMask lanes,
                                                                        float base, float floor, EntityId kept) {
    const Candidates candidates{&beliefs_.mind.memory.sightings(), 0};
    FloatColumn scores;
    lanes = weigh_targets(compiled, floor, candidates, lanes, base, scores);
    if (lanes == 0) return {};
    const int lane = winning_lane(candidates.page(), scores, lanes, kept);
    return {scores[lane], lane};
}

/// `fitting_lanes` of the only page, just after `update_perception`.
LaneMask Scorer::targets_on(const SightingPage& page, const CompiledOption& compiled) {
    if (compiled.kinds != nullptr) return lanes_of_kinds(page, *compiled.kinds, page.known());
    const uint8_t actors = compiled.actor_classes[raw(beliefs_.self.kind)];
    return actors < concept_classes ? page.known() & page.actor_in[actors] : meeting_criterion(compiled);
}

[[gnu::noinline]] LaneMask Scorer::meeting_criterion(const CompiledOption& compiled) {
    return fitting_lanes(compiled, {&beliefs_.mind.memory.sightings(), 0});
}

LaneMask Scorer::fitting_lanes(const CompiledOption& compiled, const Candidates& candidates) {
    const LaneMask known = beliefs_.known_lanes(candidates.page());
    return compiled.kinds != nullptr ? lanes_of_kinds(candidates.page(), *compiled.kinds, known)
                                     : beliefs_.fitting(candidates, compiled.option->target, known);
}

[[gnu::flatten, gnu::noinline]] Score Scorer::score(const ScoreRequest& request) {
    const CompiledOption& compiled = scoring_[raw(request.option)];
    const Option& option = *compiled.option;
    const EntityId inherited = request.inherited->id;
    beliefs_.option = request.option;
    if (inherited != invalid_entity || beliefs_.target.id != invalid_entity) beliefs_.target = *request.inherited;
    Score score{.option = request.option,
                .eligibility = Eligibility::eligible,
                .target = compiled.is_targeted ? invalid_entity : inherited};

    if (compiled.can_time_out || has_option_blocks_) score.eligibility = blocked_reason(option, request);
    if (score.is_eligible() && compiled.has_gate) score.eligibility = gated(option, false);
    if (!score.is_eligible()) return score;
    if (!compiled.is_targeted) {
        score.running = is_running(request, inherited);
        if (compiled.has_gate || inherited != invalid_entity)
            score.eligibility = eligibility_for(*request.inherited, compiled);
        if (!score.is_eligible()) return score;
    }
    const float base = weigh_target_independent(compiled, request.floor);
    if (compiled.is_targeted) {
        score.eligibility = Eligibility::no_target;
        if (exhaustive_ || base > 0) score_targets(compiled, request, base, score);
    } else {
        score.value = base;
        if (!(base > 0)) score.eligibility = Eligibility::zero;
        if (!request.dead_ends.empty() && is_dead_end(request, inherited))
            score.eligibility = Eligibility::nothing_to_do;
    }
    if (score.is_eligible() && option.to.type != PositionExprType::absent) find_position(option, score);
    if (score.is_eligible() && compiled.needs_task && !compiled.is_targeted &&
        !has_task(option, beliefs_, invalid_entity))
        score.eligibility = Eligibility::no_task;
    return score;
}

Eligibility Scorer::blocked_reason(const Option& option, const ScoreRequest& request) const {
    const Tick now = beliefs_.context.now;
    if (option.timeout != forever && request.running != nullptr && request.running->option == request.option &&
        now - request.running->pushed_at >= option.timeout)
        return Eligibility::timed_out;
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks)
        if (option_block.option == request.option && now < option_block.until &&
            (option_block.reason == OptionBlock::Reason::cooldown ||
             option_block.reason == OptionBlock::Reason::no_path))
            return option_block.reason == OptionBlock::Reason::cooldown ? Eligibility::cooldown : Eligibility::no_path;
    if (option.action != none<ActionId> && rules_.actions[option.action].cooldown > 0)
        for (const Cooldown& cooldown : *beliefs_.self.cooldowns)
            if (cooldown.action == option.action && now < cooldown.until) return Eligibility::action_cooldown;
    return Eligibility::eligible;
}

/// For the bound target, tests either the `if` conditions that vary by target or those that do not.
Eligibility Scorer::gated(const Option& option, bool per_target) {
    const auto shuts = [&](const Expression& gate) {
        return !gate.empty() && gate.root().per_target == per_target && !holds(gate, beliefs_);
    };
    if (shuts(option.gate)) return Eligibility::gate;
    const Beliefs::ActionScope scope(beliefs_);
    return shuts(action_condition(option, rules_)) ? Eligibility::action_gate : Eligibility::eligible;
}

/// For an option that has no targets of its own.
Eligibility Scorer::eligibility_for(const Sighting& inherited, const CompiledOption& compiled) {
    const Option& option = *compiled.option;
    if (const Eligibility eligibility = gated(option, true); eligibility != Eligibility::eligible) return eligibility;
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks)
        if (was_misled(option_block, compiled.id, beliefs_.context.now) && option_block.target == inherited.id)
            return Eligibility::misled;
    if (inherited.id == invalid_entity || !beliefs_.context.rules.traits_of(option).reaches_for_target())
        return Eligibility::eligible;
    if (is_out_of_range(option, inherited.position, inherited.kind)) return Eligibility::out_of_range;
    return option.to.type == PositionExprType::absent && is_ignored(option, inherited.id) ? Eligibility::passed_over
                                                                                          : Eligibility::eligible;
}

void Scorer::score_targets(const CompiledOption& compiled, const ScoreRequest& request, float base, Score& score) {
    const Sightings& own = beliefs_.mind.memory.sightings();
    size_t number = 0;
    for (const SightingPage& page : own.pages()) {
        const Candidates candidates{&own, &page, number++};
        if (const LaneMask lanes = fitting_lanes(compiled, candidates); lanes != 0)
            score_page(compiled, request, candidates, lanes, base, score);
    }
    if (!beliefs_.context.common.empty()) score_common(compiled, request, base, score);
}

/// Narrows the lanes that fit to the eligible ones, and notes in `score` what ruled out the last of them.
LaneMask Scorer::admit(const Option& option, const ScoreRequest& request, const Candidates& candidates, LaneMask lanes,
                       Score& score) {
    const SightingPage& page = candidates.page();
    const auto narrow = [&](LaneMask kept, Eligibility reason) {
        if (kept == 0 && lanes != 0 && !score.is_eligible()) {
            score.eligibility = reason;
            score.target = page.id(std::countr_zero(lanes));
        }
        lanes = kept;
    };
    const auto without = [&](EntityId id) {
        const int lane = lane_of(page, id);
        return lane < 0 ? lanes : lanes & ~lane_bit(lane);
    };
    if (varies(option.gate))
        narrow(beliefs_.holds_for(option.gate, option.gate.root(), candidates, lanes), Eligibility::gate);
    if (const Expression& condition = action_condition(option, rules_); varies(condition)) {
        const Beliefs::ActionScope scope(beliefs_);
        narrow(beliefs_.holds_for(condition, condition.root(), candidates, lanes), Eligibility::action_gate);
    }
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks)
        if (was_misled(option_block, request.option, beliefs_.context.now))
            narrow(without(option_block.target), Eligibility::misled);
    for (const IgnoredTarget& passed : beliefs_.mind.ignored_targets)
        if (is_ignored(option, passed.target)) narrow(without(passed.target), Eligibility::passed_over);
    for (const Frame& tried : request.dead_ends)
        if (tried.option == request.option) narrow(without(tried.target), Eligibility::nothing_to_do);
    if (beliefs_.context.rules.traits_of(option).runs_task())
        narrow(lanes_with_task(option, beliefs_, page, lanes), Eligibility::no_task);
    if (secondary_) {
        LaneMask near = lanes;
        for_each_lane(lanes, [&](int lane) {
            set_lane(near, lane, !is_out_of_range(option, page.position(lane), page.kind[lane]));
        });
        narrow(near, Eligibility::out_of_range);
    }
    return lanes;
}

void Scorer::score_page(const CompiledOption& compiled, const ScoreRequest& request, const Candidates& candidates,
                        LaneMask lanes, float base, Score& score) {
    const SightingPage& page = candidates.page();
    score.candidates += std::popcount(lanes);
    if (has_limits_ || compiled.limits_targets || !request.dead_ends.empty())
        lanes = admit(*compiled.option, request, candidates, lanes, score);
    if (lanes == 0) return;
    if (exhaustive_ && !score.is_eligible()) {
        score.eligibility = Eligibility::zero;
        score.target = page.id(std::countr_zero(lanes));
    }

    FloatColumn scores;
    lanes = weigh_targets(compiled, request.floor, candidates, lanes, base, scores);
    if (lanes == 0) return;

    if (exhaustive_) score.max_value = std::max(score.max_value, scores[best_lane(page, scores, lanes)]);
    const bool runs = request.running != nullptr && request.running->option == request.option;
    const int lane = winning_lane(page, scores, lanes, runs ? request.running->target : invalid_entity);
    const EntityId id = page.id(lane);
    const bool running = is_running(request, id);
    const float rank = running ? scores[lane] * running_bonus : scores[lane];
    if (score.is_eligible() && !outranks(rank, id, score.rank(), score.target)) return;
    score.eligibility = Eligibility::eligible;
    score.running = running;
    score.target = id;
    score.value = scores[lane];
    score.slot = beliefs_.is_private(candidates) ? Sightings::index_of(candidates.number, lane) : Sightings::absent;
}

void Scorer::find_position(const Option& option, Score& score) {
    if (option.target != none<LabelId>) beliefs_.target = beliefs_.recall({score.target});
    const std::optional<Vec2> position = locate(option.to, beliefs_);
    if (!position) {
        score.eligibility = Eligibility::no_place;
        return;
    }
    score.position = *position;
    if (option.to.type == PositionExprType::route) return;
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks)
        if (option_block.option == score.option && option_block.reason == OptionBlock::Reason::been_there &&
            beliefs_.context.now < option_block.until && rules_.metric(option_block.position, *position) < same_spot_m)
            score.eligibility = Eligibility::been_there;
    if (rules_.metric(*position, beliefs_.self.position) <= arrival_m) score.eligibility = Eligibility::is_there;
}

/// What cannot be reached can still be fled from.
bool Scorer::is_ignored(const Option& option, EntityId target) const {
    const auto is_it = [&](const IgnoredTarget& it) { return it.target == target && beliefs_.context.now < it.until; };
    return std::ranges::any_of(beliefs_.mind.ignored_targets, is_it) &&
           !can_flee(option, beliefs_.memory_context.kind, rules_);
}

bool Scorer::is_out_of_range(const Option& option, Vec2 position, KindId kind) const {
    if (!secondary_ || !beliefs_.context.rules.traits_of(option).reaches_for_target()) return false;
    const float range_m = rules_.actions[option.action].range_m;
    return rules_.metric(position, beliefs_.self.position) >
               reach_between(beliefs_.memory_context.kind, rules_.kinds[kind], range_m) ||
           !beliefs_.context.terrain.line_of_sight(beliefs_.self.position, position);
}

void Scorer::report_nan(OptionId option) {
    if (!std::exchange(reported_nan_, true))
        problem_reports_.push_back({Problem::nan_input, beliefs_.self.kind, option, beliefs_.self.id});
}

}  // namespace hearsay
