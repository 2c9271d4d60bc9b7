#include "mind/places.hpp"

#include "model/birthright.hpp"

namespace hearsay {
namespace {

/// Values this close are a tie, so that rounding does not send an agent across level ground.
constexpr float tie_margin = 1e-4F;

std::optional<Vec2> heat_peak(LabelId label, Beliefs& beliefs) {
    const std::vector<Observation> sources = heat_sources(label, beliefs);
    if (sources.empty()) return std::nullopt;
    const Vec2 here = beliefs.self.place;
    const Ruler ruler = beliefs.situation.rules.ruler;
    Vec2 peak;
    float heat = -1;
    for (const Observation& source : sources) {
        const float there = field_at(source.place, sources, heat_reach_m, ruler);
        const bool nearer = ruler.squared(source.place, here) < ruler.squared(peak, here);
        if (there < heat - tie_margin || (there <= heat + tie_margin && !nearer)) continue;
        peak = source.place;
        heat = there;
    }
    // The peak may lie between observations, so climb from the hottest.
    for (const float step_m : {1.F, 1.F, 0.5F, 0.25F}) {
        const Vec2 from = peak;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            const Vec2 place = beliefs.situation.terrain.beside(from, from + way * step_m);
            const float there = field_at(place, sources, heat_reach_m, ruler);
            if (there <= heat + tie_margin || !beliefs.situation.terrain.is_walkable(place)) continue;
            peak = place;
            heat = there;
        }
    }
    return peak;
}

/// The walkable place with the least of `sign` times the influence, among the agent's own and a lattice of 1 m.
Vec2 influence_extreme(LabelId label, float sign, Beliefs& beliefs) {
    const Terrain& terrain = beliefs.situation.terrain;
    const Ruler ruler = terrain.ruler();
    const Vec2 here = beliefs.self.place;
    std::vector<Observation> sources;
    beliefs.list_fitting(label, search_reach_m + influence_reach_m, sources);
    Vec2 best = here;
    if (sources.empty()) return best;

    float least = sign * field_at(here, sources, influence_reach_m, ruler);
    constexpr int steps = static_cast<int>(search_reach_m);
    const Vec2 centre{std::floor(here.x) + 0.5F, std::floor(here.y) + 0.5F};
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            const Vec2 place = centre + Vec2{static_cast<float>(column), static_cast<float>(row)};
            const float squared = distance_squared(place, here);
            if (squared > square(search_reach_m)) continue;
            const float value = sign * field_at(ruler.level_with(here, place), sources, influence_reach_m, ruler);
            if (value > least + tie_margin || (value >= least - tie_margin && squared >= distance_squared(best, here)))
                continue;
            const Vec2 there = terrain.beside(here, place);
            if (!terrain.fits(there, beliefs.occasion.kind.radius_m) || !terrain.are_connected(here, there)) continue;
            best = there;
            least = value;
        }
    }
    return best;
}

}  // namespace

float field_at(Vec2 place, std::span<const Observation> sources, float reach_m, Ruler ruler) {
    float sum = 0;
    for (const Observation& source : sources) sum += std::max(reach_m - ruler(source.place, place), 0.F);
    return sum / reach_m;
}

float influence_here(LabelId label, Beliefs& beliefs) {
    std::vector<Observation> sources;
    beliefs.list_fitting(label, influence_reach_m, sources);
    return field_at(beliefs.self.place, sources, influence_reach_m, beliefs.situation.rules.ruler);
}

std::vector<Observation> heat_sources(LabelId label, Beliefs& beliefs) {
    constexpr size_t most_sources = 512;  // Finding the peak takes their number squared.
    std::vector<Observation> entities;
    beliefs.list_fitting(label, infinity, entities);
    std::vector<Observation> sources;
    for (const Observation& entity : entities) {
        const std::span<const Observation> trail = beliefs.mind.memory.trails().of(entity.id);
        if (trail.empty()) sources.push_back(entity);
        sources.insert(sources.end(), trail.begin(), trail.end());
    }
    if (sources.size() > most_sources) {
        std::ranges::stable_sort(
            sources, {}, [&](const Observation& source) { return distance_squared(source.place, beliefs.self.place); });
        sources.resize(most_sources);
    }
    return sources;
}

std::optional<Vec2> locate(PlaceType type, uint16_t name, Vec2 point, Beliefs& beliefs) {
    const Self& self = beliefs.self;
    switch (type) {
        case PlaceType::home:
            return self.home;
        case PlaceType::point:
            if (is_finite(point)) return point;
            break;
        case PlaceType::where:
            if (const Association* strongest = beliefs.mind.memory.associations().strongest(
                    ConceptId{name}, beliefs.situation.now, beliefs.situation.rules.concepts))
                return strongest->place;
            break;
        case PlaceType::likely:
            return heat_peak(LabelId{name}, beliefs);
        case PlaceType::lowest:
            return influence_extreme(LabelId{name}, 1, beliefs);
        case PlaceType::highest:
            return influence_extreme(LabelId{name}, -1, beliefs);
        case PlaceType::home_of:
            if (beliefs.fits(beliefs.recall(self.carried), LabelId{name})) return self.carried_home;
            break;
        case PlaceType::route:
            if (const std::span<const Vec2> route = beliefs.situation.birthright->route_of(self.id); !route.empty())
                return route[beliefs.mind.route_point % route.size()];
            break;
        case PlaceType::absent:
            break;
    }
    return std::nullopt;
}

std::optional<Vec2> locate(const Place& place, Beliefs& beliefs) {
    Vec2 point;
    if (place.type == PlaceType::point)
        point =
            beliefs.situation.terrain.ground_at({evaluate_float(place.x, beliefs), evaluate_float(place.y, beliefs)},
                                                evaluate_if_given(place.z, beliefs), beliefs.self.place);
    return locate(place.type, place.name, point, beliefs);
}

}  // namespace hearsay
