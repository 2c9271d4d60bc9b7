#include <set>

#include "mind/debug/evidence.hpp"
#include "mind/debug/explain.hpp"
#include "mind/evaluation/influence.hpp"

namespace hearsay {
namespace {

/// The heat and influence maps that the behaviors on the stack read, as (is a heat map, label).
std::set<std::pair<bool, LabelId>> maps_in_use(const Beliefs& beliefs) {
    const Rulebook& rules = beliefs.context.rules;
    std::set<std::pair<bool, LabelId>> maps;
    const auto note_position = [&](PositionExprType type, uint16_t name) {
        if (type == PositionExprType::likely || type == PositionExprType::lowest || type == PositionExprType::highest)
            maps.emplace(type == PositionExprType::likely, LabelId{name});
    };
    const auto note = [&](const Expression& expression) {
        for (const Node& node : expression.nodes) {
            if (node.op == Op::influence) maps.emplace(false, node.name_as<LabelId>());
            note_position(node.position_type, node.name);
        }
    };
    for (const Frame& frame : beliefs.mind.stack) {
        for (const OptionId id : rules.behaviors[rules.options[frame.option].owner].options) {
            for (const Expression* part : rules.options[id].expressions()) note(*part);
        }
    }
    return maps;
}

why::Field sampled(std::string name, std::span<const Observation> sources, float reach_m, DistanceMetric metric,
                   Position here) {
    constexpr float max_samples = 64;
    Aabb2 box = Aabb2::around(sources.front().position.flat(), reach_m);
    for (const Observation& source : sources) {
        const Aabb2 more = Aabb2::around(source.position.flat(), reach_m);
        box = {{std::min(box.low.x, more.low.x), std::min(box.low.y, more.low.y)},
               {std::max(box.high.x, more.high.x), std::max(box.high.y, more.high.y)}};
    }
    const Vec2 size = box.high - box.low;
    const float step_m = std::max(1.F, std::max(size.x, size.y) / max_samples);
    why::Field field{std::move(name), box.low, step_m, static_cast<int>(size.x / step_m) + 2,
                     static_cast<int>(size.y / step_m) + 2};
    for (int row = 0; row < field.height; ++row)
        for (int column = 0; column < field.width; ++column)
            field.values.push_back(
                field_at(here.level_at(box.low + Vec2{static_cast<float>(column), static_cast<float>(row)} * step_m),
                         sources, reach_m, metric));
    return field;
}

}  // namespace

why::MindPicture debug_view_of(const Mind& mind, const SelfState& self, const ThinkContext& context) {
    const Rulebook& rules = context.rules;
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection);
    why::MindPicture picture;
    picture.sight_range_m = rules.traits_of(self.action).blinds ? 0 : mind.sight_params.view_cone.range_m;
    picture.sight_angle_degrees = mind.sight_params.angle_degrees;

    const Sightings& sightings = mind.memory.sightings();
    sightings.for_each([&](const SightingPage& page) { return beliefs.known_lanes(page) | (page.used & page.missing); },
                       [&](Sightings::Index index) {
                           picture.beliefs.push_back(belief_of(sightings.at(index, context.now), beliefs));
                       });
    if (const Sighting target = beliefs.recall({mind.target}); target.shared)
        picture.beliefs.push_back(belief_of(target, beliefs));
    mind.memory.associations().for_each(context.now, rules.concepts, [&](const Association& held, float /*strength*/) {
        picture.memories.push_back(memory_of(held, context));
    });

    for (const auto& [is_heat, label] : maps_in_use(beliefs)) {
        std::vector<Observation> sources;
        if (is_heat) {
            sources = heat_sources(label, beliefs);
        } else {
            beliefs.list_fitting(label, search_reach_m + influence_reach_m, sources);
        }
        if (sources.empty()) continue;
        picture.fields.push_back(sampled((is_heat ? "likely(" : "influence(") + rules.labels[label].name + ")", sources,
                                         is_heat ? heat_reach_m : influence_reach_m, rules.metric, self.position));
    }
    return picture;
}

}  // namespace hearsay
