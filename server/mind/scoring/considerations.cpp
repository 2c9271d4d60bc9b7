// Scorer: from an option's considerations to its score.
#include "mind/scoring/scorer.hpp"

namespace hearsay {

/// The weight times the target-independent considerations. Returns 0 as soon as that cannot win.
float Scorer::weigh_target_independent(const CompiledOption& compiled, float floor) {
    float product = compiled.weight;
    floor = std::max(floor, min_floor_);
    if (compiled.weight_varies) [[unlikely]] {
        product = compiled.weight_per_target ? 1 : weight_by_rule(compiled.id);
        // The per-target weight is applied later, and may lift any product over the floor.
        if (compiled.weight_per_target) floor = min_floor_;
    }
    for (const CompiledConsideration& term : compiled.target_independent) {
        float input = 0;
        if (term.source == CompiledConsideration::Source::own_stat) {
            input = static_cast<float>(beliefs_.self.stats[term.name]);
        } else if (term.source == CompiledConsideration::Source::any_memory) {
            input = beliefs_.strongest_memory(ConceptId{term.name});
        } else if (term.source == CompiledConsideration::Source::chance) {
            input = beliefs_.draw(term.name);
        } else {
            // Only these inputs cost enough to be worth an early exit.
            if (product < floor) return 0;
            input = input_of(compiled.id, *term.consideration);
        }
        if (std::isnan(input) && product >= floor) report_nan(compiled.id);
        product *= factor_of(term, input);
    }
    return product < floor ? 0 : product;
}

unsigned Scorer::find_upper_bounds(const CompiledBehavior& compiled, CompiledBehavior::Row& upper_bounds) {
    if (compiled.plain == 0 || exhaustive_ || !beliefs_.is_deciding()) return 0;
    alignas(32) std::array<float, CompiledBehavior::max_layers * CompiledBehavior::width> inputs{};
    const RandomKey key = beliefs_.context.random.with(beliefs_.self.id);
    for (const auto& [at, name] : compiled.memories)
        inputs[at] = beliefs_.strongest_memory(ConceptId{static_cast<uint16_t>(name)});
    for (const auto& [at, site] : compiled.random_draws) inputs[at] = key.with(site, invalid_entity).unit();
    const double* stats = beliefs_.self.stats.data();
    for (const auto& [at, stat] : compiled.own_stats) inputs[at] = static_cast<float>(stats[stat]);
    return weigh_layers(compiled, inputs.data(), upper_bounds) ? compiled.plain : 0;
}

/// Fills in the scores of `lanes`, and returns those that may still win.
LaneMask Scorer::weigh_targets(const CompiledOption& compiled, float floor, const Candidates& candidates,
                               LaneMask lanes, float base, FloatColumn& scores) {
    FloatColumn distances;
    FloatColumn ages;
    const Columns columns{compiled.needs_distances ? beliefs_.distances(candidates, distances) : nullptr,
                          compiled.needs_ages ? beliefs_.ages(candidates, ages) : nullptr,
                          candidates.sightings->stat_columns(candidates.number)};
    const auto heed = [&](Weighed weighed) {
        if (weighed.met_nan) report_nan(compiled.id);
        lanes = weighed.alive;
    };
    heed(weigh_columns(compiled.columns, columns, lanes, base, compiled.weight_per_target ? 0 : floor, scores));
    if (compiled.weight_per_target && lanes != 0) lanes = weigh_by_rule(compiled.id, candidates, lanes, scores);
    for (auto term = compiled.rest.begin(); term != compiled.rest.end() && lanes != 0; ++term) {
        if (term->source == CompiledConsideration::Source::memory_of) {
            lanes = weigh_memories(*term, term + 1 == compiled.rest.end(), candidates.page(), lanes, floor, scores);
        } else {
            heed(weigh(*term, inputs_of(compiled.id, *term->consideration, candidates, lanes, distances), lanes, floor,
                       scores));
        }
    }
    return lanes;
}

/// One at a time, since few are left by now and each takes a lookup.
LaneMask Scorer::weigh_memories(const CompiledConsideration& term, bool is_last, const SightingPage& page,
                                LaneMask lanes, float floor, FloatColumn& scores) {
    constexpr float out_of_reach = 0.99F / running_bonus;  // Below this share of a rival's score, no bonus can win.
    if (const Associations& held = beliefs_.mind.memory.associations(); held.is_crowded())
        for_each_lane(lanes, [&](int lane) { held.prefetch_of(page.id(lane)); });
    float minimum = min_live_score(floor);
    LaneMask alive = 0;
    for_each_lane(lanes, [&](int lane) {
        if (scores[lane] < minimum) return;
        scores[lane] *= factor_of(term, beliefs_.memory_of(ConceptId{term.name}, page, lane));
        alive |= static_cast<LaneMask>(scores[lane] >= minimum) << lane;
        if (is_last) minimum = std::max(minimum, scores[lane] * out_of_reach);
    });
    return alive;
}

float Scorer::input_of(OptionId option, const Consideration& wanted) {
    if (wanted.cache == 0) return evaluate_float(wanted.input, beliefs_);
    const Tick now = beliefs_.context.now;
    const Caches::InputKey key{option, static_cast<uint16_t>(&wanted - rules_.options[option].considerations.data()),
                               wanted.input.root().per_target ? beliefs_.target.id : invalid_entity};
    if (const float* kept = beliefs_.mind.caches.input(key, now)) return *kept;
    const float input = evaluate_float(wanted.input, beliefs_);
    if (beliefs_.caches != nullptr) beliefs_.caches->keep(key, input, after(now, wanted.cache));
    return input;
}

const float* Scorer::inputs_of(OptionId option, const Consideration& wanted, const Candidates& candidates,
                               LaneMask lanes, FloatColumn& buffer) {
    if (wanted.cache == 0) return beliefs_.values_for(wanted.input, wanted.input.root(), candidates, lanes, buffer);
    buffer.values.fill(0);
    for_each_lane(lanes, [&](int lane) {
        beliefs_.target = beliefs_.recall({candidates.page().id(lane)});
        buffer[lane] = input_of(option, wanted);
    });
    return buffer.data();
}

}  // namespace hearsay
