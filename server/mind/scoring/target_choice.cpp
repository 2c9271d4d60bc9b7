// Scorer: chooses an option's target. Its own sightings are scored a page at a time, and shared ones nearest first.
#include "mind/evaluation/common_search.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/scoring/scorer.hpp"

namespace hearsay {
namespace {

/// Whether a target with this score would replace the best so far. A tie goes to the lower id.
bool would_lead(const ScoreRequest& request, EntityId id, float value, const Score& best) {
    const float rank = request.is_running(id) ? value * running_bonus : value;
    return !best.is_eligible() || rank > best.rank() || (rank == best.rank() && id < best.target.id);
}

void offer(const ScoreRequest& request, const Target& target, float value, Score& best) {
    best.max_value = std::max(best.max_value, value);
    if (!would_lead(request, target.id, value, best)) return;
    best.target = target;
    best.eligibility = Eligibility::eligible;
    best.running = request.is_running(target.id);
    best.value = value;
}

void note_ruled_out(EntityId id, Eligibility reason, Score& score) {
    if (reason <= score.eligibility) return;
    score.eligibility = reason;
    score.target = {id};
}

Target target_at(const Candidates& candidates, int lane) {
    return {.id = candidates.page().id(lane), .slot = Sightings::index_of(candidates.number, lane)};
}

int best_lane(const SightingPage& page, const FloatColumn& scores, LaneMask lanes) {
    constexpr int few = 4;
    if (std::popcount(lanes) > few) lanes = best_lanes(scores, lanes);
    int best = std::countr_zero(lanes);
    for_each_lane(lanes & (lanes - 1), [&](int lane) {
        const bool is_better =
            scores[lane] == scores[best] ? page.id(lane) < page.id(best) : scores[lane] > scores[best];
        best = is_better ? lane : best;
    });
    return best;
}

[[gnu::noinline]] const float* cached_inputs(const Term& term, const Candidates& candidates, LaneMask lanes,
                                             Beliefs& beliefs, FloatColumn& buffer) {
    fill(buffer, 0);
    beliefs.for_each_target(candidates, lanes, [&](int lane) { buffer[lane] = input_of(term, beliefs); });
    return buffer.data();
}

/// No target that is at least this far away scores more.
float max_score_beyond(const CompiledOption& compiled, float base, float distance_m) {
    constexpr float rounding_margin = 1.001F;
    if (compiled.weight_per_target) base = std::numeric_limits<float>::max();
    for (const Term& term : compiled.target_terms)
        if (term.falls_with_distance) base *= std::min(factor_of(term, distance_m) * rounding_margin, 1.F);
    return base;
}

size_t count_common(const Beliefs& beliefs, LabelId label) {
    size_t total = 0;
    beliefs.context.common.for_each_bucket(
        beliefs.possible_kinds(label), beliefs.compiled(label).shared_kinds,
        [&](KindId /*kind*/, const auto& bucket) { total += bucket.entries.size(); });
    return total;
}

}  // namespace

void Scorer::choose_target(const ScoreRequest& request, float base, Score& score) {
    const LabelId label = request.compiled.target;
    const Sightings& own = beliefs_.mind.memory.sightings();
    size_t number = 0;
    for (const SightingPage& page : own.pages()) {
        const Candidates candidates{&own, &page, number++};
        if (const LaneMask lanes = beliefs_.fitting(candidates, label, beliefs_.known_lanes(page)); lanes != 0)
            choose_on_page(request, candidates, lanes, base, score);
    }
    if (request.compiled.targets_me) [[unlikely]] {
        ++score.candidates;
        try_target(request, {beliefs_.self.id}, base, score);
    }
    if (CommonSearch::may_find_any(beliefs_, label)) choose_among_common(request, base, score);
}

void Scorer::choose_on_page(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes, float base,
                            Score& score) {
    const SightingPage& page = candidates.page();
    score.candidates += std::popcount(lanes);
    if (exhaustive_ || request.compiled.gates_targets) {
        lanes = admit(request, candidates, lanes, score);
        if (lanes == 0 || base == 0) return;
    }
    score.eligibility = std::max(score.eligibility, Eligibility::zero);
    FloatColumn scores;
    lanes = weigh(request, candidates, lanes, base, scores);

    // The tests of one target at a time are the most costly, so they are kept for those that would lead.
    const auto settles = [&](int lane) {
        lanes &= ~lane_bit(lane);
        const Target target = target_at(candidates, lane);
        if (may_refuse(request) && would_lead(request, target.id, scores[lane], score) &&
            refusal_of(request, target) != Eligibility::eligible)
            return false;
        offer(request, target, scores[lane], score);
        return true;
    };
    if (lanes == 0) return;
    if (request.running != nullptr && !std::has_single_bit(lanes))
        if (const int lane = lane_of(page, request.running->target); lane >= 0 && has_lane(lanes, lane)) settles(lane);
    while (lanes != 0 && !settles(best_lane(page, scores, lanes))) {
    }
}

/// Narrows the lanes to those that pass the gates. An exhaustive scorer makes the other tests here too.
LaneMask Scorer::admit(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes, Score& score) {
    const auto narrow = [&](const TestSpan& gate, Eligibility reason) {
        if (gate.empty() || lanes == 0) return;
        if (exhaustive_) note_ruled_out(candidates.page().id(std::countr_zero(lanes)), reason, score);
        lanes = beliefs_.passing(*gate.expression, exhaustive_ ? gate.expression->entry : gate.from, candidates, lanes);
    };
    narrow(request.compiled.target_gate, Eligibility::gate);
    if (!request.compiled.target_action_gate.empty()) {
        const Beliefs::ActionScope scope(beliefs_);
        narrow(request.compiled.target_action_gate, Eligibility::action_gate);
    }
    if (!exhaustive_) return lanes;
    for_each_lane(lanes, [&](int lane) {
        const Target target = target_at(candidates, lane);
        const Eligibility refusal = refusal_of(request, target);
        note_ruled_out(target.id, std::min(refusal, Eligibility::zero), score);
        set_lane(lanes, lane, refusal == Eligibility::eligible);
    });
    return lanes;
}

/// Fills in the scores of `lanes`, and returns those that may still win.
LaneMask Scorer::weigh(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes, float base,
                       FloatColumn& scores) {
    const CompiledOption& compiled = request.compiled;
    const float floor = min_live_score(request.floor);
    const auto keep = [&](Weighed weighed) {
        if (weighed.met_nan) report_nan();
        lanes = weighed.alive;
    };
    FloatColumn buffer;
    if (compiled.cheap_terms == 0) {
        fill(scores, base);
    } else {
        FloatColumn ages;
        const CheapInputs inputs{compiled.reads_distances ? beliefs_.distances(candidates, buffer) : nullptr,
                                 compiled.reads_ages ? beliefs_.ages(candidates, ages) : nullptr, *candidates.sightings,
                                 candidates.number};
        keep(weigh_cheap({compiled.target_terms.data(), compiled.cheap_terms}, inputs, lanes, base, floor, scores));
    }
    for (auto next = compiled.target_terms.begin() + compiled.cheap_terms;
         lanes != 0 && next != compiled.target_terms.end(); ++next) {
        const Term& term = *next;
        const float* column = term.is_cached ? cached_inputs(term, candidates, lanes, beliefs_, buffer)
                                             : beliefs_.values_for(*term.input, term.root, candidates, lanes, buffer);
        keep(hearsay::weigh(term, column, lanes, floor, scores));
    }
    return lanes;
}

/// Tries the running target, and then the nearest `memory.common` that could be chosen, until no farther one can win.
void Scorer::choose_among_common(const ScoreRequest& request, float base, Score& score) {
    const CompiledOption& compiled = request.compiled;
    const CommonKnowledge& common = beliefs_.context.common;
    int wanted = beliefs_.memory_context.kind.common_candidates;
    // Where there are few, an explanation tells of those that are ruled out too.
    const bool lists_all = exhaustive_ && std::cmp_less_equal(count_common(beliefs_, compiled.target), wanted);
    int without_task = 0;
    const auto try_one = [&](const CommonKnowledge::Entry& entry) {
        const Eligibility reason = try_common(request, entry, base, score);
        const bool counts = reason == Eligibility::eligible || reason == Eligibility::nothing_to_do;
        score.candidates += counts || lists_all ? 1 : 0;
        without_task += reason == Eligibility::no_task ? 1 : 0;
        return counts;
    };

    // These two may lie beyond the search.
    std::array<EntityId, 2> held{request.running == nullptr ? invalid_entity : request.running->target,
                                 compiled.needs_task ? beliefs_.self.task_subject : invalid_entity};
    if (held[1] == held[0]) held[1] = invalid_entity;
    std::array<bool, 2> counts{};
    for (size_t at = 0; at < held.size(); ++at)
        if (const CommonKnowledge::Entry* entry = held[at] == invalid_entity ? nullptr : common.find(held[at]))
            counts[at] = CommonSearch::fits(beliefs_, *entry, compiled.target) && try_one(*entry);

    const auto may_win_beyond = [&](float distance_m) {
        const float needed = std::max(min_live_score(request.floor), score.is_eligible() ? score.rank() : 0);
        if (exhaustive_ || max_score_beyond(compiled, base, distance_m) >= needed) return true;
        note_ruled_out(invalid_entity, Eligibility::zero, score);
        return false;
    };
    if (score.is_eligible() && !may_win_beyond(0)) return;
    CommonSearch search(
        beliefs_, compiled.target,
        lists_all ? CommonSearch::Filter{}
                  : CommonSearch::Filter{secondary_ ? compiled.secondary_reach_m : compiled.reach_m,
                                         {compiled.target_gate.expression, compiled.target_action_gate.expression},
                                         compiled.tells_strangers_apart});
    while (wanted > 0 && !search.is_over() && may_win_beyond(search.nearest_m())) {
        const CommonKnowledge::Entry* entry = search.step();
        if (entry == nullptr) continue;
        if (entry->id == held[0] ? counts[0] : entry->id == held[1] ? counts[1] : try_one(*entry)) {
            --wanted;
        } else {
            search.note_refusal();
        }
        if (without_task > beliefs_.memory_context.kind.common_candidates)
            return try_nearest_with_task(request, base, score);
    }
}

/// Where tasks are rare, the task board finds one sooner than the search would.
void Scorer::try_nearest_with_task(const ScoreRequest& request, float base, Score& score) {
    const CompiledOption& compiled = request.compiled;
    const CommonKnowledge& common = beliefs_.context.common;
    const EntityId nearest = nearest_with_task(*compiled.option, beliefs_, [&](EntityId subject) {
        const CommonKnowledge::Entry* entry = common.find(subject);
        if (entry == nullptr || !CommonSearch::fits(beliefs_, *entry, compiled.target)) return false;
        const Beliefs::Binding binding(beliefs_, entry->sighting(beliefs_.context.now), compiled.id);
        return gated(compiled.target_gate, compiled.target_action_gate) == Eligibility::eligible;
    });
    if (nearest != invalid_entity) try_common(request, *common.find(nearest), base, score);
}

/// Returns what rules it out, whatever its score.
Eligibility Scorer::try_target(const ScoreRequest& request, const Target& target, float base, Score& score) {
    const CompiledOption& compiled = request.compiled;

    const Beliefs::Binding binding(beliefs_, target.sighting(beliefs_), compiled.id);
    const auto whole = [&](const TestSpan& gate) {
        return exhaustive_ && !gate.empty() ? TestSpan(*gate.expression) : gate;
    };
    Eligibility reason = gated(whole(compiled.target_gate), whole(compiled.target_action_gate));
    if (reason == Eligibility::eligible && may_refuse(request)) reason = refusal_of(request, target);
    note_ruled_out(target.id, std::min(reason, Eligibility::zero), score);
    if (reason != Eligibility::eligible) return reason;
    if (const float value = weigh(compiled.target_terms, base, request.floor); value > 0)
        offer(request, target, value, score);
    return reason;
}

bool Scorer::may_refuse(const ScoreRequest& request) const {
    return secondary_ || request.compiled.needs_task || (blocked_ & filter_bit(request.compiled.id)) != 0 ||
           !beliefs_.mind.ignored_targets.empty() || beliefs_.context.scratch.dead_ends.size() > request.dead_ends;
}

Eligibility Scorer::refusal_of(const ScoreRequest& request, const Target& target) {
    const CompiledOption& compiled = request.compiled;
    if (was_misled(compiled.id, target.id)) return Eligibility::misled;
    if (is_ignored(*compiled.option, target.id)) return Eligibility::passed_over;
    if (is_dead_end(request, target.id)) return Eligibility::nothing_to_do;
    if (compiled.needs_task && !has_task(*compiled.option, beliefs_, target.id)) return Eligibility::no_task;
    return secondary_ && is_out_of_range(compiled, target.sighting(beliefs_)) ? Eligibility::out_of_range
                                                                              : Eligibility::eligible;
}

}  // namespace hearsay
