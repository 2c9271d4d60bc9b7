#include "mind/scoring/compiled_behavior.hpp"

namespace hearsay {
namespace {

bool fits_a_layer(const CompiledConsideration& term) {
    return term.source != CompiledConsideration::Source::other &&
           (term.shape != CompiledConsideration::Shape::other || term.consideration->curve.type == Curve::Type::linear);
}

}  // namespace

CompiledBehavior::Layer::Layer() {
    for (Row* ones : {&span, &shift_y, &lift_and_one}) ones->fill(1);
}

void CompiledBehavior::Layer::set(size_t lane, const CompiledConsideration& term) {
    const Curve& curve = term.consideration->curve;
    from[lane] = term.from;
    span[lane] = term.span;
    shift_x[lane] = curve.shift_x;
    slope[lane] = curve.slope;
    shift_y[lane] = curve.shift_y;
    lift[lane] = term.lift;
    lift_and_one[lane] = term.lift_and_one;
    if (term.shape == CompiledConsideration::Shape::logistic) {
        rate[lane] = -10 * curve.power;
        power[lane] = -1;
        has_logistic = true;
    } else {
        power[lane] = curve.type == Curve::Type::linear ? 1 : static_cast<int32_t>(curve.power);
        max_power = std::max(max_power, power[lane]);
    }
}

CompiledBehavior::CompiledBehavior(const Behavior& behavior, const Table<OptionId, CompiledOption>& scoring) {
    for (size_t lane = 0; lane < std::min(behavior.by_weight.size(), width); ++lane) {
        const CompiledOption& compiled = scoring[behavior.by_weight[lane]];
        if (!compiled.is_plain || compiled.target_independent.size() > max_layers ||
            !std::ranges::all_of(compiled.target_independent, fits_a_layer))
            continue;
        plain |= 1U << lane;
        weights[lane] = compiled.weight;
        layers.resize(std::max(layers.size(), compiled.target_independent.size()));
        for (size_t layer = 0; layer < compiled.target_independent.size(); ++layer) {
            const CompiledConsideration& term = compiled.target_independent[layer];
            layers[layer].set(lane, term);
            const auto at = static_cast<uint32_t>(layer * width + lane);
            if (term.source == CompiledConsideration::Source::own_stat) own_stats.push_back({at, term.name});
            if (term.source == CompiledConsideration::Source::any_memory) memories.push_back({at, term.name});
            if (term.source == CompiledConsideration::Source::chance)
                random_draws.push_back({at, random_key_of(compiled.id, term.name)});
        }
    }
    std::ranges::sort(memories, {}, &Input::name);
}

}  // namespace hearsay
