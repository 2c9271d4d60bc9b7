#include "mind/scoring/position_query.hpp"

#include <algorithm>
#include <numbers>

#include "core/math/exact_math.hpp"
#include "mind/avoidance.hpp"
#include "mind/scoring/scorer.hpp"

namespace hearsay {
namespace {

using why::PointVerdict;

/// Generates points on rings, scores them all, and then runs the costly tests from the best down until one passes.
class PointSearch {
public:
    PointSearch(const CompiledOption& compiled, Position centre, Beliefs& beliefs)
        : compiled_(compiled),
          query_(compiled.option->query),
          beliefs_(beliefs),
          kind_(beliefs.memory_context.kind),
          walks_(!beliefs.context.rules.traits_of(compiled.action).aims),
          terrain_(beliefs.context.terrain.view(walks_ ? kind_.mobility : 0)),
          centre_(centre),
          here_(beliefs.self.position),
          points_(beliefs.context.scratch.query_points) {}

    std::optional<Position> run(bool is_running, std::vector<why::ScoredPoint>* trace) {
        points_.clear();
        if (walks_) add_incumbent(is_running);
        add_rings();
        if (walks_) list_taken_ground();
        const auto is_worse = [](const QueryPoint& a, const QueryPoint& b) {
            return std::tuple(a.rank, b.away_squared, b.number) < std::tuple(b.rank, a.away_squared, a.number);
        };
        std::ranges::make_heap(points_, is_worse);
        std::optional<Position> best;
        while (!points_.empty() && (trace != nullptr || !best)) {
            std::ranges::pop_heap(points_, is_worse);
            const QueryPoint point = points_.back();
            points_.pop_back();
            PointVerdict verdict = point.score > 0 ? verdict_on(point.position) : PointVerdict::outscored;
            if (verdict == PointVerdict::chosen && best) verdict = PointVerdict::outscored;
            if (verdict == PointVerdict::chosen) best = point.position;
            if (trace != nullptr)
                trace->insert(verdict == PointVerdict::chosen ? trace->begin() : trace->end(),
                              {point.position, point.score, verdict});
        }
        beliefs_.candidate.reset();
        return best;
    }

private:
    static constexpr float max_points = 160, min_spacing_m = 0.5F;
    static constexpr float stop_error_m = 0.15F;  ///< A body comes to rest within this of its goal.

    /// The point that it is walking to, or else where it stands, has the running bonus. So it does not dither.
    void add_incumbent(bool is_running) {
        const Position goal = beliefs_.mind.goal;
        const Position kept = is_running && distance(goal.flat(), here_.flat()) > stop_error_m ? goal : here_;
        const float out_m = distance(kept.flat(), centre_.flat());
        // A ring round the agent moves with it, and would never let it arrive.
        const bool is_too_near = out_m < query_.near_m - arrival_m && !(is_running && centre_ == here_);
        if (!is_too_near && out_m <= query_.far_m + arrival_m) add(kept, running_bonus);
    }

    void add_rings() {
        constexpr float full_turn = 2 * std::numbers::pi_v<float>;
        const float width_m = query_.far_m - query_.near_m, middle_m = query_.near_m + width_m / 2;
        const float spacing_m = std::max(
            {min_spacing_m, std::sqrt(full_turn * middle_m * width_m / max_points), full_turn * middle_m / max_points});
        const int gaps = static_cast<int>(width_m / spacing_m);
        for (int ring = 0; ring <= gaps; ++ring) {
            const float out_m =
                gaps == 0 ? middle_m : query_.near_m + width_m * static_cast<float>(ring) / static_cast<float>(gaps);
            const int count = std::max(1, static_cast<int>(full_turn * out_m / spacing_m));
            const Vec2 turn = exact::direction(360 / static_cast<float>(count));
            Vec2 spoke{out_m, 0};
            for (int step = 0; step < count; ++step, spoke = rotated(turn, spoke)) {
                const Position point = terrain_.beside(centre_, centre_ + spoke);
                const bool is_here = walks_ && distance_squared(point.flat(), here_.flat()) <= square(arrival_m);
                if (!is_here && terrain_.is_walkable(point)) add(point, 1);
            }
        }
    }

    void add(Position point, float bonus) {
        beliefs_.candidate = point;
        float score = 1;
        for (const Term& term : compiled_.point_terms)
            if (score > 0) score *= factor_of(term, input_of(term, beliefs_));
        if (std::isnan(score)) score = 0;
        points_.push_back({point, score, score * bonus, distance_squared(point.flat(), here_.flat()),
                           static_cast<uint32_t>(points_.size())});
    }

    /// What it avoids, where it sees others stand, and where it has just failed to arrive.
    void list_taken_ground() {
        const ThinkContext& context = beliefs_.context;
        std::vector<CostCircle>& taken = context.scratch.taken_ground;
        taken.clear();
        if (!kind_.avoids.empty()) list_avoided(beliefs_.mind, beliefs_.self, context, taken);
        const Sightings& sightings = beliefs_.mind.memory.sightings();
        sightings.for_each([&](const SightingPage& page) { return beliefs_.known_lanes(page); },
                           [&](Sightings::Index index) {
                               const Sighting other = sightings.at(index, context.now);
                               const Kind& kind = context.rules.kinds[other.kind];
                               if (!other.moving && (kind.speed > 0 ? other.in_sight : kind.solid))
                                   taken.push_back({other.position, kind.radius_m + kind_.radius_m});
                           });
        for (const OptionBlock& block : beliefs_.mind.option_blocks)
            if (block.option == compiled_.id && block.reason == OptionBlock::Reason::been_there &&
                context.now < block.until)
                taken.push_back({block.position, same_spot_m});
    }

    PointVerdict verdict_on(Position point) {
        if (!passes_gate(point)) return PointVerdict::gate;
        if (!walks_ || point == here_) return PointVerdict::chosen;
        const auto covers = [&](const CostCircle& circle) { return circle.is_crossed_by(point, point); };
        if (!terrain_.fits(point, kind_.radius_m) || !terrain_.are_connected(here_, point) ||
            std::ranges::any_of(beliefs_.context.scratch.taken_ground, covers))
            return PointVerdict::unreachable;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
            if (!passes_gate(point.level_at(point + way * stop_error_m))) return PointVerdict::gate;
        return PointVerdict::chosen;
    }

    bool passes_gate(Position point) {
        beliefs_.candidate = point;
        return holds(query_.gate, beliefs_);
    }

    const CompiledOption& compiled_;
    const PositionQuery& query_;
    Beliefs& beliefs_;
    const Kind& kind_;
    bool walks_;
    const Terrain& terrain_;
    Position centre_, here_;
    std::vector<QueryPoint>& points_;
};

}  // namespace

std::optional<Position> run_position_query(const CompiledOption& compiled, bool is_running, Beliefs& beliefs,
                                           std::vector<why::ScoredPoint>* trace) {
    const std::optional<Position> centre = evaluate_place(compiled.option->to.place, beliefs);
    return centre ? PointSearch(compiled, *centre, beliefs).run(is_running, trace) : std::nullopt;
}

}  // namespace hearsay
