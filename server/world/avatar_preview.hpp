#pragma once

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Null under rules that have no `players`, which keep every stat of an avatar that is not in the world.
const Kind* avatar_kind(const Player& player, const Rulebook& rules);

/// Computes an avatar's stats under new rules in a scratch world, so that the avatar need not be in the real one.
class AvatarPreview {
public:
    /// Takes the time and the random numbers from `world`. Keeps the references to the other two.
    AvatarPreview(const World& world, const RuleIdRemap& remap);

    /// With its new stats started, and within all its bounds, also those that vary.
    std::vector<double> stats_of(const Player& player, Position position, std::span<const double> old_stats);

private:
    const RuleIdRemap& remap_;
    World world_;
};

}  // namespace hearsay
