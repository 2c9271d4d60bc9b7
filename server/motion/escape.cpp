#include "motion/escape.hpp"

#include <algorithm>

#include "core/math/fan.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/mesh/obstacle_boxes.hpp"

namespace hearsay {
namespace {

class EscapeSearch {
public:
    EscapeSearch(const Terrain& terrain, Position from, float radius_m, Position threat, Vec2 away,
                 std::span<const CostCircle> avoided)
        : terrain_(terrain), avoided_(avoided), from_(from), threat_(threat), away_(away), radius_m_(radius_m) {}

    Escape run() const {
        Escape dead_end;
        for (const Vec2 turn : std::span(fan).first(fan_not_back)) {
            if (!has_ground_for_dash(from_, rotated(turn, away_))) continue;
            const Position end = terrain_.beside(from_, from_ + rotated(turn, away_) * dash_m);
            if (!can_dash_to(end)) continue;
            const Escape dash{turn == fan.front() ? Escape::Way::directly : Escape::Way::aside, end};
            if (leads_on(end)) return dash;
            if (dead_end.way == Escape::Way::none) dead_end = {Escape::Way::aside, end};
        }
        return break_out(dead_end);
    }

private:
    static constexpr float dash_m = 5;

    /// The best so far.
    struct Refuge {
        float worth_m;
        Escape escape;
    };

    /// Whether another dash from there is open, and leads no nearer to the threat.
    bool leads_on(Position position) const {
        const Vec2 away = direction_or(position - threat_, away_);
        return std::ranges::any_of(std::span(fan).first(fan_not_back), [&](Vec2 turn) {
            const Vec2 direction = rotated(turn, away);
            if (terrain_.mesh() != nullptr && terrain_.boxes().empty()) return has_ground_for_dash(position, direction);
            return terrain_.can_walk(position, terrain_.beside(position, position + direction * dash_m), radius_m_);
        });
    }

    /// On a navmesh this is much cheaper than finding the place where the dash would end.
    bool has_ground_for_dash(Position position, Vec2 direction) const {
        return terrain_.mesh() == nullptr || terrain_.mesh()->ground_along(position, direction, dash_m) == infinity;
    }

    /// Looks all round, and past walls. A refuge that leads on is best, then the dash, and then any that is farther
    /// off.
    [[gnu::noinline]] Escape break_out(const Escape& dash) const {
        const float now_m = length(from_ - threat_);
        const uint32_t region = terrain_.region_at(from_);
        Refuge open{now_m + 0.5F, {}};
        Refuge any = open;
        for (const float reach_m : {11.F, 7.F, 4.F, 2.F, 1.F, 22.F}) {
            const bool is_long = reach_m > 11;
            if (is_long && open.escape.way != Escape::Way::none) break;
            for (const Vec2 turn : fan) {
                const Vec2 step = rotated(turn, away_) * reach_m;
                Position end = from_.level_at(from_ + step);
                if (worth_of(end, now_m) <= open.worth_m) continue;
                end = terrain_.beside(from_, end.flat());
                // Where the line ends in a wall, the way along that wall may be open.
                if (!can_stand_at(end, region)) {
                    if (reach_m < 7) continue;
                    end = terrain_.slide(from_, step, radius_m_);
                }
                if (enters_any(avoided_, end, end)) continue;
                const Refuge refuge{worth_of(end, now_m), {Escape::Way::by_path, end}};
                if (refuge.worth_m <= open.worth_m || (is_long && closest_approach(from_, end, threat_) < now_m / 4))
                    continue;
                if (refuge.worth_m > any.worth_m) any = refuge;
                if (leads_on(end)) open = refuge;
            }
        }
        if (open.escape.way == Escape::Way::none && dash.way != Escape::Way::none) return dash;
        Escape best = open.escape.way == Escape::Way::none ? any.escape : open.escape;
        if (best.way != Escape::Way::none && can_dash_to(best.end)) best.way = Escape::Way::aside;
        return best;
    }

    /// Its distance from the threat, less a penalty for passing close to the threat on the way.
    float worth_of(Position end, float now_m) const {
        const float risk = 1 - closest_approach(from_, end, threat_) / std::max(now_m, 0.01F);
        return length(end - threat_) - std::max(risk, 0.F) * length(end - from_) / 2;
    }

    bool can_dash_to(Position end) const {
        return terrain_.can_walk(from_, end, radius_m_) && !enters_any(avoided_, from_, end);
    }

    bool can_stand_at(Position position, uint32_t region) const {
        return terrain_.fits(position, radius_m_) && region != Terrain::no_region &&
               terrain_.region_at(position) == region;
    }

    const Terrain& terrain_;
    std::span<const CostCircle> avoided_;
    Position from_, threat_;
    Vec2 away_;
    float radius_m_;
};

}  // namespace

Escape find_escape(const Terrain& terrain, Position from, float radius_m, Position threat, Vec2 away,
                   std::span<const CostCircle> avoided) {
    return EscapeSearch(terrain, from, radius_m, threat, away, avoided).run();
}

float closest_approach(Position from, Position to, Position threat) {
    const Vec2 walk = to - from;
    const float share = std::clamp(dot(threat - from, walk) / std::max(length_squared(walk), 1e-6F), 0.F, 1.F);
    return length(threat - from - walk * share);
}

}  // namespace hearsay
