#include "mind/evaluation/influence.hpp"

#include "model/spawn_info_reader.hpp"
#include "model/terrain_queries.hpp"

namespace hearsay {
namespace {

/// Values this close are a tie, so that rounding does not send an agent across a plateau.
constexpr float tie_margin = 1e-4F;

/// `field_at` four positions.
Float4 field_at_four(const std::array<Position, 4>& positions, std::span<const Observation> sources, float reach_m,
                     DistanceMetric metric) {
    Float4 sums{};
    if (metric.has_heights) {
        for (size_t at = 0; at < 4; ++at) sums[at] = field_at(positions[at], sources, reach_m, metric);
        return sums;
    }
    const Float4 xs{positions[0].x, positions[1].x, positions[2].x, positions[3].x};
    const Float4 ys{positions[0].y, positions[1].y, positions[2].y, positions[3].y};
    for (const Observation& source : sources) {
        const Float4 dx = xs - source.position.x, dy = ys - source.position.y;
        sums += max(reach_m - sqrt(dx * dx + dy * dy), Float4{});
    }
    return sums / reach_m;
}

/// The heat at each source. It sweeps along x, so that only sources near one another are paired.
std::vector<float> heat_at_each(std::span<const Observation> sources, DistanceMetric metric) {
    std::vector<std::pair<float, uint32_t>> order;
    order.reserve(sources.size());
    for (const Observation& source : sources) order.emplace_back(source.position.x, order.size());
    std::ranges::sort(order);
    std::vector<Observation> by_x;
    by_x.reserve(sources.size());
    for (const auto& [x, index] : order) by_x.push_back(sources[index]);

    std::vector<float> heats(sources.size());
    auto first = by_x.begin();
    auto last = by_x.begin();
    for (size_t at = 0; at < by_x.size(); at += 4) {
        const size_t count = std::min<size_t>(4, by_x.size() - at);
        std::array<Position, 4> four;
        for (size_t lane = 0; lane < 4; ++lane) four[lane] = by_x[at + std::min(lane, count - 1)].position;
        while (first->position.x < four[0].x - heat_reach_m) ++first;
        while (last != by_x.end() && last->position.x <= four[3].x + heat_reach_m) ++last;
        const Float4 values = field_at_four(four, {first, last}, heat_reach_m, metric);
        for (size_t lane = 0; lane < count; ++lane) heats[order[at + lane].second] = values[lane];
    }
    return heats;
}

std::optional<Position> heat_peak(LabelId label, Beliefs& beliefs) {
    const std::vector<Observation> sources = heat_sources(label, beliefs);
    if (sources.empty()) return std::nullopt;
    const Position here = beliefs.self.position;
    const DistanceMetric metric = beliefs.context.rules.metric;
    Position peak;
    float heat = -1;
    const std::vector<float> heats = heat_at_each(sources, metric);
    for (size_t at = 0; at < sources.size(); ++at) {
        const float there = heats[at];
        if (there < heat - tie_margin) continue;
        if (there <= heat + tie_margin && metric.squared(sources[at].position, here) >= metric.squared(peak, here))
            continue;
        peak = sources[at].position;
        heat = there;
    }
    // The peak may lie between observations, so hill-climb from the hottest.
    for (const float step_m : {1.F, 1.F, 0.5F, 0.25F}) {
        const auto towards = [&](Vec2 way) { return beliefs.context.terrain.beside(peak, peak + way * step_m); };
        const std::array around{towards({1, 0}), towards({0, 1}), towards({-1, 0}), towards({0, -1})};
        const Float4 values = field_at_four(around, sources, heat_reach_m, metric);
        for (size_t at = 0; at < around.size(); ++at) {
            if (values[at] <= heat + tie_margin ||
                !terrain_for(beliefs.context.terrain, beliefs.memory_context.kind).is_walkable(around[at]))
                continue;
            peak = around[at];
            heat = values[at];
        }
    }
    return peak;
}

/// The walkable position that minimizes `sign` times the influence, among the agent's own and a lattice of 1 m.
Position influence_extreme(LabelId label, float sign, Beliefs& beliefs) {
    const Terrain& terrain = terrain_for(beliefs.context.terrain, beliefs.memory_context.kind);
    const DistanceMetric metric = terrain.metric();
    const Position here = beliefs.self.position;
    std::vector<Observation> sources;
    beliefs.list_fitting(label, search_reach_m + influence_reach_m, sources);
    Position best = here;
    if (sources.empty()) return best;

    float minimum = sign * field_at(here, sources, influence_reach_m, metric);
    constexpr int steps = static_cast<int>(search_reach_m);
    const Vec2 centre{std::floor(here.x) + 0.5F, std::floor(here.y) + 0.5F};
    for (int row = -steps; row <= steps; ++row) {
        const auto point = [&](int column) {
            return centre + Vec2{static_cast<float>(column), static_cast<float>(row)};
        };
        const auto is_in_reach = [&](int column) {
            return distance_squared(point(column), here.flat()) <= square(search_reach_m);
        };
        int first = -steps;
        while (first <= steps && !is_in_reach(first)) ++first;
        for (; first <= steps && is_in_reach(first); first += 4) {
            std::array<Position, 4> four;
            for (int lane = 0; lane < 4; ++lane) four[lane] = here.level_at(point(first + lane));
            const Float4 values = sign * field_at_four(four, sources, influence_reach_m, metric);
            for_each_lane(bits_of(values <= minimum + 4 * tie_margin), [&](int lane) {
                const Vec2 position = point(first + lane);
                const float value = values[lane];
                if (!is_in_reach(first + lane) || value > minimum + tie_margin ||
                    (value >= minimum - tie_margin &&
                     distance_squared(position, here.flat()) >= length_squared(best - here)))
                    return;
                const Position there = terrain.beside(here, position);
                if (!terrain.fits(there, beliefs.memory_context.kind.radius_m) || !terrain.are_connected(here, there))
                    return;
                best = there;
                minimum = value;
            });
        }
    }
    return best;
}

}  // namespace

float field_at(Position position, std::span<const Observation> sources, float reach_m, DistanceMetric metric) {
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
    constexpr size_t max_sources = 512;  // Finding the peak can be quadratic in their number.
    std::vector<Observation> entities;
    beliefs.list_fitting(label, infinity, entities, max_sources + 1);
    std::vector<Observation> sources;
    for (const Observation& entity : entities) {
        const std::span<const Observation> trail = beliefs.mind.memory.trails().of(entity.id);
        if (trail.empty()) sources.push_back(entity);
        sources.insert(sources.end(), trail.begin(), trail.end());
    }
    if (sources.size() > max_sources) {
        std::ranges::stable_sort(sources, {}, [&](const Observation& source) {
            return length_squared(source.position - beliefs.self.position);
        });
        sources.resize(max_sources);
    }
    return sources;
}

std::optional<Position> locate(PositionExprType type, uint16_t name, Position point, Beliefs& beliefs) {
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
            if (const std::span<const Position> route = beliefs.context.spawn_info->route_of(self.id); !route.empty())
                return route[beliefs.mind.route_point % route.size()];
            break;
        case PositionExprType::entity:
        case PositionExprType::aim:
        case PositionExprType::offset:
        case PositionExprType::candidate:
        case PositionExprType::query:
        case PositionExprType::absent:
            break;
    }
    return std::nullopt;
}

}  // namespace hearsay
