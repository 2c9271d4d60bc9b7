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
    double answer(const Node& query, Vec2 operands) override;

    /// As `answer`, with `about` in place of the query's subject.
    double answer_about(const Node& query, Vec2 operands, const Sighting& about);

    /// The belief about the entity. For one that is not remembered, only the given id and kind.
    Sighting recall(EntityRef entity_ref) const;

    /// Whether it is of the kind, has the tag or meets the criterion.
    bool fits(const Sighting& sighting, LabelId label);
    LaneMask fitting(const Candidates& candidates, LabelId label, LaneMask among);
    bool is_deciding() const { return use_ == Use::decision; }
    LaneMask known_lanes(const SightingPage& page) const {
        return use_ == Use::decision ? page.known() : Memory::known_lanes(page, memory_context);
    }
    bool is_private(const Candidates& candidates) const { return candidates.sightings == &mind.memory.sightings(); }

    /// How many remembered entities fit.
    float count(LabelId label);

    /// The value of one call of random(). It is `draw`, except in an action's `if`.
    float random(uint16_t call_site) const;

    /// The only kinds whose entities can fit the label.
    const KindSet& possible_kinds(LabelId label) const;

    /// Appends, by rising id, what is remembered within `reach_m` and fits.
    void list_fitting(LabelId label, float reach_m, std::vector<Observation>& list);

    // An expression across many targets at once. Each gives the same as `evaluate` with each of `lanes` as the target.
    [[gnu::noinline]] LaneMask holds_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                         LaneMask lanes);
    [[gnu::noinline]] const float* values_for(const Expression& expression, const Node& node,
                                              const Candidates& candidates, LaneMask lanes, FloatColumn& buffer);

    // The most common inputs, which the scorer reads without the evaluator.
    const float* distances(const Candidates& candidates, FloatColumn& buffer);
    const float* ages(const Candidates& candidates, FloatColumn& buffer);
    float strongest_memory(ConceptId concept_id);
    float memory_of(ConceptId concept_id, const SightingPage& page, int lane) const;
    float draw(uint16_t call_site) const {
        return context.random.with(self.id, random_key_of(option, call_site), target.id).unit();
    }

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

    const Mind& mind;
    const SelfState& self;
    const ThinkContext& context;
    const MemoryContext memory_context;
    Caches* const caches;

    Sighting target, actor;
    std::span<const StatChange> changes;  ///< In synthesis: what the event did to its target.
    OptionId option = none<OptionId>;     ///< Being scored. It keys random(), so that options draw independently.

private:
    /// Scope guard: binds `target` for a criterion or a lane, and restores it afterwards.
    class Binding {
    public:
        Binding(Beliefs& beliefs, OptionId option)
            : beliefs_(beliefs), target_(beliefs.target), option_(std::exchange(beliefs.option, option)) {}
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

    struct Judged {
        LabelId criterion;
        uint16_t page;
        LaneMask lanes;
    };

    Sighting myself() const;
    double answer_about_owner(const Node& query, Vec2 operands);
    LaneMask remembered(ConceptId concept_id, const Candidates& candidates, LaneMask lanes);
    LaneMask meeting(LabelId label, const Candidates& candidates);
    LaneMask judge(const Candidates& candidates, const Criterion& criterion, LaneMask among);
    [[gnu::noinline]] const Caches::List* cached_list(LabelId label);
    const float* arithmetic_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                LaneMask lanes, FloatColumn& buffer);
    const float* evaluate_per_lane(const Expression& expression, const Node& node, const Candidates& candidates,
                                   LaneMask lanes, FloatColumn& buffer);

    Use use_;
    bool judges_action_ = false;
    // Computed on demand, once per think.
    bool has_distances_ = false, has_ages_ = false;
    ConceptId last_asked_ = none<ConceptId>;
    float last_strength_ = 0;
    uint8_t judged_count_ = 0;
    std::array<Judged, 12> judged_;
    FloatColumn distances_, ages_;  ///< Of the first private page.
};

}  // namespace hearsay
