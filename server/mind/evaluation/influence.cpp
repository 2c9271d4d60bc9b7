#include "mind/evaluation/influence.hpp"

#include "model/spawn_info_reader.hpp"

namespace hearsay {
namespace {

/// Values this close are a tie, so that rounding does not send an agent across a plateau.
constexpr float tie_margin = 1e-4F;

std::optional<Vec2> heat_peak(LabelId label, Beliefs& beliefs) {
    const std::vector<Observation> sources = heat_sources(label, beliefs);
    if (sources.empty()) return std::nullopt;
    const Vec2 here = beliefs.self.position;
    const DistanceMetric metric = beliefs.context.rules.metric;
    Vec2 peak;
    float heat = -1;
    for (const Observation& source : sources) {
        const float there = field_at(source.position, sources, heat_reach_m, metric);
        const bool nearer = metric.squared(source.position, here) < metric.squared(peak, here);
        if (there < heat - tie_margin || (there <= heat + tie_margin && !nearer)) continue;
        peak = source.position;
        heat = there;
    }
    // The peak may lie between observations, so hill-climb from the hottest.
    for (const float step_m : {1.F, 1.F, 0.5F, 0.25F}) {
        const Vec2 from = peak;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            const Vec2 position = beliefs.context.terrain.beside(from, from + way * step_m);
            const float there = field_at(position, sources, heat_reach_m, metric);
            if (there <= heat + tie_margin || !beliefs.context.terrain.is_walkable(position)) continue;
            peak = position;
            heat = there;
        }
    }
    return peak;
}

/// The walkable position that minimizes `sign` times the influence, among the agent's own and a lattice of 1 m.
Vec2 influence_extreme(LabelId label, float sign, Beliefs& beliefs) {
    const Terrain& terrain = beliefs.context.terrain;
    const DistanceMetric metric = terrain.metric();
    const Vec2 here = beliefs.self.position;
    std::vector<Observation> sources;
    beliefs.list_fitting(label, search_reach_m + influence_reach_m, sources);
    Vec2 best = here;
    if (sources.empty()) return best;

    float minimum = sign * field_at(here, sources, influence_reach_m, metric);
    constexpr int steps = static_cast<int>(search_reach_m);
    const Vec2 centre{std::floor(here.x) + 0.5F, std::floor(here.y) + 0.5F};
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            const Vec2 position = centre + Vec2{static_cast<float>(column), static_cast<float>(row)};
            const float squared = distance_squared(position, here);
            if (squared > square(search_reach_m)) continue;
            const float value = sign * field_at(metric.level_with(here, position), sources, influence_reach_m, metric);
            if (value > minimum + tie_margin ||
                (value >= minimum - tie_margin && squared >= distance_squared(best, here)))
                continue;
            const Vec2 there = terrain.beside(here, position);
            if (!terrain.fits(there, beliefs.memory_context.kind.radius_m) || !terrain.are_connected(here, there))
                continue;
            best = there;
            minimum = value;
        }
    }
    return best;
}

}  // namespace

float field_at(Vec2 position, std::span<const Observation> sources, float reach_m, DistanceMetric metric) {
    float sum = 0;
    for (const Observation& source : sources) sum += std::max(reach_m - metric(source.position, position), 0.F);
    return sum / reach_m;
}

float influence_here(LabelId label, Beliefs& beliefs) {
    std::vector<Observation> sources;
    beliefs.list_fitting(label, influence_reach_m, sources);
    return field_at(beliefs.self.position, sources, influence_reach_m, beliefs.context.rules.metric);
}

std::vector<Observation> heat_sources(LabelId label, Beliefs& beliefs) {
    constexpr size_t max_sources = 512;  // Finding the peak is quadratic in their number.
    std::vector<Observation> entities;
    beliefs.list_fitting(label, infinity, entities);
    std::vector<Observation> sources;
    for (const Observation& entity : entities) {
        const std::span<const Observation> trail = beliefs.mind.memory.trails().of(entity.id);
        if (trail.empty()) sources.push_back(entity);
        sources.insert(sources.end(), trail.begin(), trail.end());
    }
    if (sources.size() > max_sources) {
        std::ranges::stable_sort(sources, {}, [&](const Observation& source) {
            return distance_squared(source.position, beliefs.self.position);
        });
        sources.resize(max_sources);
    }
    return sources;
}

std::optional<Vec2> locate(PositionExprType type, uint16_t name, Vec2 point, Beliefs& beliefs) {
    const SelfState& self = beliefs.self;
    switch (type) {
        case PositionExprType::home:
            return self.home;
        case PositionExprType::point:
            if (is_finite(point)) return point;
            break;
        case PositionExprType::where:
            if (const Association* strongest = beliefs.mind.memory.associations().strongest(
                    ConceptId{name}, beliefs.context.now, beliefs.context.rules.concepts))
                return strongest->position;
            break;
        case PositionExprType::likely:
            return heat_peak(LabelId{name}, beliefs);
        case PositionExprType::lowest:
            return influence_extreme(LabelId{name}, 1, beliefs);
        case PositionExprType::highest:
            return influence_extreme(LabelId{name}, -1, beliefs);
        case PositionExprType::home_of:
            if (beliefs.fits(beliefs.recall(self.carried), LabelId{name})) return self.carried_home;
            break;
        case PositionExprType::route:
            if (const std::span<const Vec2> route = beliefs.context.spawn_info->route_of(self.id); !route.empty())
                return route[beliefs.mind.route_point % route.size()];
            break;
        case PositionExprType::absent:
            break;
    }
    return std::nullopt;
}

std::optional<Vec2> locate(const PositionExpr& position, Beliefs& beliefs) {
    Vec2 point;
    if (position.type == PositionExprType::point)
        point = beliefs.context.terrain.ground_at(
            {evaluate_float(position.x, beliefs), evaluate_float(position.y, beliefs)},
            evaluate_if_given(position.z, beliefs), beliefs.self.position);
    return locate(position.type, position.name, point, beliefs);
}

}  // namespace hearsay
