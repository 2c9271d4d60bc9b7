#include "sim/level_checks.hpp"

#include "model/wording.hpp"
#include "space/mesh/mesh_ground.hpp"

namespace hearsay {
namespace {

class LevelFitter {
public:
    explicit LevelFitter(const MeshGround& ground) : ground_(ground) {}

    void check(const Kind& kind) {
        const float radius_m = ground_.settings().radius_m;
        if (kind.speed > 0 && kind.radius_m > radius_m + ground_.settings().cell_m)
            warn(kind.where, kind.name + " is wider than the map's walker, whose radius is " + spell_number(radius_m) +
                                 ", and will overlap walls");
    }

    /// `place` is only x and y until this gives it its height.
    void settle(Vec2& place, const std::optional<float>& z, const Location& where, const std::string& purpose) {
        const std::vector<Vec2> storeys = ground_.storeys_at(place);
        const Vec3 point = at_height(place, z.value_or(ground_.bounds().low.z));
        const std::string spelt = z ? spell_point(point) : spell_place(place);
        place = ground_.ground_at(point);
        if (storeys.empty()) {
            errors_.push_back({where, purpose + spelt + " is not on walkable ground" + nearest_ground(place)});
        } else if (z && std::abs(ground_.point_of(place).z - *z) > ground_.settings().height_m / 2) {
            errors_.push_back({where, purpose + spelt + " is not on the ground, which is " + spell_heights(storeys)});
        } else if (!z && storeys.size() > 1) {
            warn(where, spelt + " has ground " + spell_heights(storeys) + "; the lowest is taken, unless you add z");
        }
    }

    std::vector<Diagnostic> finish() {
        if (!errors_.empty()) throw InputError(std::move(errors_));
        return std::move(warnings_);
    }

private:
    void warn(const Location& where, std::string message) {
        warnings_.push_back({where, std::move(message), Severity::warning});
    }

    std::string spell_heights(const std::vector<Vec2>& storeys) const {
        std::string text = storeys.size() == 1 ? "at height " : "at heights ";
        for (size_t at = 0; at < storeys.size(); ++at) {
            if (at > 0) text += at + 1 < storeys.size() ? ", " : " and ";
            text += spell_number(ground_.point_of(storeys[at]).z);
        }
        return text;
    }

    std::string nearest_ground(Vec2 place) const {
        if (const std::optional<Vec2> near = ground_.nearest_fit(place, 32))
            return "; the nearest ground is at " + spell_point(ground_.point_of(*near));
        return "; the level runs from " + spell_point(ground_.bounds().low) + " to " +
               spell_point(ground_.bounds().high);
    }

    const MeshGround& ground_;
    std::vector<Diagnostic> errors_, warnings_;
};

}  // namespace

std::vector<Diagnostic> fit_rules_to_level(Rulebook& rules, const MeshGround& ground) {
    LevelFitter fitter(ground);
    for (const Kind& kind : rules.kinds) fitter.check(kind);
    const auto settle = [&](Placement& placement, KindId kind) {
        if (!placement.at) return;
        std::optional<float> z;
        if (placement.heights) z = placement.heights->low_m;
        fitter.settle(*placement.at, z, placement.where, "cannot spawn " + rules.kinds[kind].name + ": ");
    };
    for (Spawn& spawn : rules.spawns) {
        if (spawn.count > 0) settle(spawn.placement, spawn.kind);
        for (size_t at = 0; at < spawn.route.size(); ++at)
            fitter.settle(spawn.route[at], spawn.route_heights[at], spawn.route_where, "cannot walk this route: ");
    }
    if (rules.players) settle(rules.players->placement, rules.players->kind);
    return fitter.finish();
}

}  // namespace hearsay
