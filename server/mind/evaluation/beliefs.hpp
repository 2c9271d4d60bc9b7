#pragma once

#include <utility>

#include "mind/mind.hpp"
#include "mind/scoring/scoring_kernels.hpp"

namespace hearsay {

/// A page of sightings to evaluate across.
struct Candidates {
    Candidates(const Sightings* all, size_t at) : Candidates(all, &all->pages()[at], at) {}
    Candidates(const Sightings* all, const SightingPage* one, size_t at) : sightings(all), held(one), number(at) {}

    const SightingPage& page() const { return *held; }

    const Sightings* sightings;
    const SightingPage* held;
    size_t number;
};

/// The EvalContext of a think: the agent's own state and its memory. The memory must not change while this lives.
class Beliefs final : public EvalContext {
public:
    enum class Use : uint8_t {
        decision,    ///< Just after `update_perception`, so nothing has expired. Fills `caches`.
        inspection,  ///< At any moment, and changes nothing.
        synthesis    ///< The same, but re-evaluates criteria even where they are cached.
    };

    Beliefs(const Mind& mind, const SelfState& self, const ThinkContext& context, Use use, Caches* caches = nullptr);

    EntityId entity(Subject subject) override;
    double answer(const Node& query, Vec3 operands) override {
        if (query.op == Op::stat && query.subject.who == Subject::Who::me) return self.stats[query.name];
        const bool is_bound = query.subject.who == Subject::Who::absent || query.subject.who == Subject::Who::target;
        return is_bound ? answer_about(query, operands, target) : answer_about_other(query, operands);
    }

    std::optional<Position> locate(const Node& place, Vec3 operands) override;
    double answer_between(const Node& query, Position from, Position to) override;

    /// As `locate`, with `about` in place of the node's subject.
    std::optional<Position> locate_about(const Node& place, Vec3 operands, const Sighting& about);

    /// As last seen. Of others that can move, it is known only to a kind that `tracks_motion`.
    std::optional<Motion> motion_of(const Sighting& sighting) const;

    /// As `answer`, with `about` in place of the query's subject.
    double answer_about(const Node& query, Vec3 operands, const Sighting& about) {
        return answers[raw(query.op) - raw(first_query)](*this, query, operands, about);
    }

    /// The belief about the entity. For one that is not remembered, only the given id and kind.
    Sighting recall(EntityRef entity_ref) const;

    /// Whether it is of the kind, has the tag or meets the criterion.
    bool fits(const Sighting& sighting, LabelId label);
    LaneMask fitting(const Candidates& candidates, LabelId label, LaneMask among) {
        if (among == 0) return 0;
        const CompiledLabel& known = compiled(label);
        if (known.only_kind != none<KindId>) return among & lanes_of_kind(candidates.page(), known.only_kind);
        if (known.only_concept != none<ConceptId>) return remembered(known.only_concept, candidates.page(), among);
        return among & all_fitting(candidates, label);
    }
    LaneMask known_lanes(const SightingPage& page) const {
        return use_ == Use::decision ? page.known() : Memory::known_lanes(page, memory_context);
    }

    /// How many remembered entities fit. It may stop counting at `enough`, unless that is 0.
    float count(LabelId label, double enough = 0);

    /// The value of one call of random(). In an action's `if` it comes from `action_seed`.
    float random(uint16_t call_site, EntityId target_id) const;

    float draw(uint32_t key, EntityId target_id) const { return own_random_.with(key, target_id).unit(); }

    /// The only kinds whose entities can fit the label.
    const KindSet& possible_kinds(LabelId label) const;
    const CompiledLabel& compiled(LabelId label) const { return labels_[raw(label)]; }

    /// Appends, by rising id, what is remembered within `reach_m` and fits. Of shared entries it takes the nearest.
    void list_fitting(LabelId label, float reach_m, std::vector<Observation>& list, size_t max_shared = SIZE_MAX);

    // An expression for a page of targets at once. Each gives what `evaluate` would with each of `lanes` as the target.
    [[gnu::noinline]] LaneMask passing(const Expression& expression, TestIndex at, const Candidates& candidates,
                                       LaneMask lanes);
    const float* values_for(const Expression& expression, const Node& node, const Candidates& candidates,
                            LaneMask lanes, FloatColumn& buffer);

    /// Calls `visit(lane)` with each of `lanes` bound as the target.
    template <class Visit>
    void for_each_target(const Candidates& candidates, LaneMask lanes, Visit&& visit) {
        const Binding binding(*this, target, option);
        for_each_lane(lanes, [&](int lane) {
            target = candidates.sightings->at(Sightings::index_of(candidates.number, lane), context.now);
            visit(lane);
        });
    }

    // For the descriptors of functions.
    const float* distances(const Candidates& candidates, FloatColumn& buffer);
    const float* ages(const Candidates& candidates, FloatColumn& buffer);
    const float* memories(ConceptId concept_id, const SightingPage& page, LaneMask lanes, FloatColumn& buffer) const;
    LaneMask remembered(ConceptId concept_id, const SightingPage& page, LaneMask lanes) const;
    float strongest_memory(ConceptId concept_id);
    float hour() { return hour_ < 0 ? hour_ = context.rules.hour_at(context.now) : hour_; }
    bool is_on(const Stack& stack, ActivityTagId activity) const;

    /// The running action's seed, if that option is doing it to this target. Otherwise that of one which starts now.
    uint32_t action_seed(OptionId of, EntityId on) const;

    /// Scope guard: makes random() use `action_seed`, as it must in an action's `if`.
    class ActionScope {
    public:
        explicit ActionScope(Beliefs& beliefs) : beliefs_(beliefs) { beliefs.judges_action_ = true; }
        ActionScope(const ActionScope&) = delete;
        ActionScope& operator=(const ActionScope&) = delete;
        ~ActionScope() { beliefs_.judges_action_ = false; }

    private:
        Beliefs& beliefs_;
    };

    /// Scope guard: binds `target` and `option`.
    class Binding {
    public:
        Binding(Beliefs& beliefs, const Sighting& target, OptionId option)
            : beliefs_(beliefs),
              target_(std::exchange(beliefs.target, target)),
              option_(std::exchange(beliefs.option, option)) {}
        Binding(const Binding&) = delete;
        Binding& operator=(const Binding&) = delete;
        ~Binding() {
            beliefs_.target = target_;
            beliefs_.option = option_;
        }

    private:
        Beliefs& beliefs_;
        Sighting target_;
        OptionId option_;
    };

    const Mind& mind;
    const SelfState& self;
    const ThinkContext& context;
    const MemoryContext memory_context;
    Caches* const caches;

    Sighting target, actor;
    EntityRef teller;  ///< In `told`, as is the next.
    float offered = 0;
    std::optional<Position> candidate;    ///< The point that a position query is scoring.
    std::span<const StatChange> changes;  ///< In synthesis: what the event did to its target.
    OptionId option = none<OptionId>;     ///< Being scored. It keys random(), so that options draw independently.

private:
    /// Those of a page that fit a label.
    struct Judged {
        LabelId label;
        uint16_t page;
        LaneMask lanes;
    };

    using Answer = double (*)(Beliefs&, const Node&, Vec3, const Sighting&);
    static const std::array<Answer, raw(Op::end) - raw(first_query)> answers;

    Sighting myself() const;
    /// With a kind only where the subject itself says one.
    EntityRef ref_of(Subject subject);
    [[gnu::noinline]] double answer_about_other(const Node& query, Vec3 operands);
    float memory_of(ConceptId concept_id, EntityId about) const {
        return mind.memory.associations().strength_of(concept_id, about, context.now, context.rules.concepts);
    }
    [[gnu::noinline]] LaneMask all_fitting(const Candidates& candidates, LabelId label);
    LaneMask judge(const Candidates& candidates, const Criterion& criterion);
    [[gnu::noinline]] const Caches::List* cached_list(LabelId label);
    LaneMask passing(const Expression& expression, const Test& test, const Candidates& candidates, LaneMask lanes);
    [[gnu::noinline]] LaneMask passing_by_value(const Expression& expression, const Test& test,
                                                const Candidates& candidates, LaneMask lanes);
    [[gnu::noinline]] const float* computed_for(const Expression& expression, const Node& node,
                                                const Candidates& candidates, LaneMask lanes, FloatColumn& buffer);

    const CompiledLabel* labels_;
    RandomKey own_random_;
    Use use_;
    bool judges_action_ = false;
    // Computed on demand, once per think.
    bool has_distances_ = false, has_ages_ = false;
    ConceptId last_asked_ = none<ConceptId>;
    float last_strength_ = 0, hour_ = -1;
    uint8_t judged_count_ = 0;
    std::array<Judged, 12> judged_;
    FloatColumn distances_, ages_;  ///< Of the first page.
};

/// `who(CONCEPT)`.
EntityRef strongest_actor(const Mind& mind, ConceptId concept_id, Tick now, const Rulebook& rules);

/// `doing(WHAT)`, without the cost of making a Beliefs. Speeds and drifts may ask it on every tick.
double answer_doing(const Node& query, const Mind& mind, const SelfState& self, const Rulebook& rules,
                    const CompiledScoring& scoring);

// As for any EvalContext, but with direct calls.
double evaluate(const Expression& expression, const Node& node, Beliefs& beliefs);
std::optional<Position> evaluate_place(const Expression& place, Beliefs& beliefs);
bool holds(const Expression& condition, Beliefs& beliefs);
inline float evaluate_float(const Expression& expression, Beliefs& beliefs) {
    return static_cast<float>(evaluate(expression, expression.root(), beliefs));
}

}  // namespace hearsay
