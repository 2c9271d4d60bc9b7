#include "mind/chooser.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

unsigned lanes_below(const BehaviorSheet::Row& ceilings, float score) {
    const auto [front, back] = std::bit_cast<std::array<std::array<float, 4>, 2>>(ceilings);
    return bits_of(std::bit_cast<Float4>(front) < score) | bits_of(std::bit_cast<Float4>(back) < score) << 4U;
}

}  // namespace

Chooser::Chooser(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports, std::vector<LevelTrace>* trace)
    : beliefs_(beliefs),
      rules_(beliefs.situation.rules),
      scorer_(beliefs, secondary, trace != nullptr, problem_reports),
      before_(secondary ? beliefs.mind.secondary : beliefs.mind.stack),
      root_(secondary ? beliefs.memory_context.kind.secondary : beliefs.memory_context.kind.behavior),
      trace_(trace) {}

const Score& Chooser::choose(Stack& stack, const PrefetchHook* prefetch_hook) {
    stack.clear();
    stack_ = &stack;
    prefetch_hook_ = prefetch_hook;
    static constexpr Sighting no_target;
    if (root_ == none<BehaviorId> || !descend(root_, no_target, true)) best_ = {};
    return best_;
}

bool Chooser::descend(BehaviorId behavior, const Sighting& inherited, bool unchanged_above) {
    behavior = beliefs_.memory_context.kind.replace[behavior];
    const size_t depth = stack_->size();
    const Frame* running = unchanged_above && depth < before_.size() ? &before_[depth] : nullptr;
    const size_t level = trace_ == nullptr ? 0 : begin_level(behavior, inherited.id);

    Contest contest{{}, &inherited, running, {}};
    if (!push_best(behavior, contest, level)) return false;
    if (rules_.options[best_.option].action == none<ActionId> && !descend_from_best(behavior, contest, level))
        return false;
    if (trace_ != nullptr) (*trace_)[level].winner = (*stack_)[depth].option;
    return true;
}

/// Where the behavior below has nothing to do, tries the next best of this one.
[[gnu::noinline]] bool Chooser::descend_from_best(BehaviorId behavior, Contest contest, size_t level) {
    std::vector<Frame> fruitless;
    do {
        const Option& option = rules_.options[best_.option];
        if (option.action != none<ActionId> ||
            dispatch_avx2<&Chooser::descend>(*this, option.behavior, beliefs_.recall({best_.target}), best_.running))
            return true;
        fruitless.push_back(stack_->back());
        stack_->pop_back();
        contest.fruitless = fruitless;
    } while (push_best(behavior, contest, level));
    return false;
}

bool Chooser::push_best(BehaviorId behavior, Contest& contest, size_t level) {
    if (descents_left_-- <= 0) return false;
    find_best(behavior, contest, level);
    if (!best_.is_in()) return false;
    Frame& frame = stack_->emplace_back();
    frame.option = best_.option;
    frame.target = best_.target;
    frame.pushed_at = best_.running ? contest.running->pushed_at : beliefs_.situation.now;
    return true;
}

void Chooser::find_best(BehaviorId behavior, Contest& contest, size_t level) {
    const bool skips = trace_ == nullptr;
    const ScoreSheets& sheets = beliefs_.situation.sheets;
    const std::span<const OptionId> by_weight = rules_.behaviors[behavior].by_weight;
    BehaviorSheet::Row ceilings{};
    const bool is_fresh = contest.inherited->id == invalid_entity && contest.fruitless.empty();
    const unsigned plain = is_fresh ? scorer_.find_ceilings(sheets.behaviors[behavior], ceilings) : 0;
    best_.standing = Standing::no_target;
    Bars bars;

    // The running option goes first: its commitment may bar others, and its bonus sets a floor that most cannot reach.
    const size_t running = contest.running == nullptr ? by_weight.size() : sheets.options[contest.running->option].rank;
    const unsigned running_bit = running < BehaviorSheet::width ? 1U << running : 0;
    size_t next = 0;
    const auto advance = [&] {
        if (prefetch_hook_ != nullptr) std::exchange(prefetch_hook_, nullptr)->fetch();
        if (next < BehaviorSheet::width)
            next += static_cast<size_t>(
                std::countr_one(((plain & lanes_below(ceilings, bars.score)) | running_bit) >> next));
        next += next == running ? 1 : 0;
        return next++;
    };
    for (size_t rank = contest.running == nullptr ? advance() : running; rank < by_weight.size(); rank = advance()) {
        const ScoreSheet& sheet = sheets.options[by_weight[rank]];
        if (skips && (sheet.weight <= bars.weight || sheet.weight < bars.score)) break;
        const Frame* frame = rank == running ? contest.running : nullptr;
        if (rank < BehaviorSheet::width && has_lane(plain, static_cast<int>(rank)) && scorer_.may_bid(sheet)) {
            const Bid bid =
                scorer_.bid(sheet, ceilings[rank], bars.score, frame == nullptr ? invalid_entity : frame->target);
            if (!takes_lead(sheet.id, bid.value, bars)) continue;
            if (!sheet.has_position) {
                take_bid(sheet, bid, frame);
                bars = raised_by_best(sheet, frame, level, bars);
                continue;
            }
        }
        contest.option = sheet.id;
        contest.floor = skips ? bars.score : 0;
        if (take_full_score(contest, level, bars)) bars = raised_by_best(sheet, frame, level, bars);
    }
}

bool Chooser::takes_lead(OptionId option, float value, Bars bars) const {
    return value > bars.score || (value == bars.score && best_.is_in() && option < best_.option);
}

/// Here and below, `frame` is given if the option is the running one.
void Chooser::take_bid(const ScoreSheet& sheet, Bid bid, const Frame* frame) {
    best_.option = sheet.id;
    best_.standing = Standing::in;
    best_.slot = bid.lane;
    best_.target = bid.lane < 0 ? invalid_entity : beliefs_.mind.memory.sightings().pages()[0].id(bid.lane);
    best_.value = bid.value;
    best_.running = frame != nullptr && frame->target == best_.target;
}

/// Fails if the option does not take the lead.
[[gnu::noinline]] bool Chooser::take_full_score(const Contest& contest, size_t level, Bars bars) {
    Score score = scorer_.score(contest);
    if (bars.weight >= 0 && score.is_in() && scorer_.weight_of(contest.option, score.target) <= bars.weight)
        score.standing = Standing::committed;
    if (trace_ != nullptr) record(level, score);
    if (!score.is_in() || !takes_lead(contest.option, score.value, bars)) return false;
    best_ = score;
    return true;
}

Chooser::Bars Chooser::raised_by_best(const ScoreSheet& sheet, const Frame* frame, size_t level, Bars bars) {
    bars.score = best_.rank();
    if (frame != nullptr && beliefs_.situation.now - frame->pushed_at < sheet.commit) {
        bars.weight = scorer_.weight_of(sheet.id, best_.target);
        if (trace_ != nullptr) (*trace_)[level].committed = sheet.id;
    }
    return bars;
}

[[gnu::noinline]] size_t Chooser::begin_level(BehaviorId behavior, EntityId inherited) {
    trace_->push_back({behavior, inherited});
    return trace_->size() - 1;
}

[[gnu::noinline]] void Chooser::record(size_t level, const Score& score) {
    std::vector<Score>& scores = (*trace_)[level].scores;
    const auto at = std::ranges::lower_bound(scores, score.option, {}, &Score::option);
    if (at == scores.end() || at->option != score.option) {
        scores.insert(at, score);
    } else if (score.standing == Standing::nothing_to_do) {
        at->standing = score.standing;  // It keeps the score that it was tried for.
    } else {
        *at = score;
    }
}

}  // namespace hearsay
