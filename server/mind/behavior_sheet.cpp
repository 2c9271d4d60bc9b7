#include "mind/behavior_sheet.hpp"

namespace hearsay {
namespace {

bool fits_a_layer(const Term& term) {
    return term.source != Term::Source::other &&
           (term.shape != Term::Shape::other || term.consideration->curve.type == Curve::Type::linear);
}

}  // namespace

BehaviorSheet::Layer::Layer() {
    for (Row* ones : {&span, &shift_y, &lift_and_one}) ones->fill(1);
}

void BehaviorSheet::Layer::set(size_t lane, const Term& term) {
    const Curve& curve = term.consideration->curve;
    from[lane] = term.from;
    span[lane] = term.span;
    shift_x[lane] = curve.shift_x;
    slope[lane] = curve.slope;
    shift_y[lane] = curve.shift_y;
    lift[lane] = term.lift;
    lift_and_one[lane] = term.lift_and_one;
    if (term.shape == Term::Shape::logistic) {
        rate[lane] = -10 * curve.power;
        power[lane] = -1;
        has_logistic = true;
    } else {
        power[lane] = curve.type == Curve::Type::linear ? 1 : static_cast<int32_t>(curve.power);
        max_power = std::max(max_power, power[lane]);
    }
}

BehaviorSheet::BehaviorSheet(const Behavior& behavior, const Table<OptionId, ScoreSheet>& sheets) {
    for (size_t lane = 0; lane < std::min(behavior.by_weight.size(), width); ++lane) {
        const ScoreSheet& sheet = sheets[behavior.by_weight[lane]];
        if (!sheet.is_plain || sheet.alike.size() > max_layers || !std::ranges::all_of(sheet.alike, fits_a_layer))
            continue;
        plain |= 1U << lane;
        weights[lane] = sheet.weight;
        layers.resize(std::max(layers.size(), sheet.alike.size()));
        for (size_t layer = 0; layer < sheet.alike.size(); ++layer) {
            const Term& term = sheet.alike[layer];
            layers[layer].set(lane, term);
            const auto at = static_cast<uint32_t>(layer * width + lane);
            if (term.source == Term::Source::own_stat) own_stats.push_back({at, term.name});
            if (term.source == Term::Source::any_memory) memories.push_back({at, term.name});
            if (term.source == Term::Source::chance) chances.push_back({at, chance_key(sheet.id, term.name)});
        }
    }
    std::ranges::sort(memories, {}, &Input::name);
}

}  // namespace hearsay
