#include "world/avatar_preview.hpp"

#include "world/columns.hpp"
#include "world/migration.hpp"

namespace hearsay {

const Kind* avatar_kind(const Player& player, const Rulebook& rules) {
    return rules.players ? &rules.kinds[player.kind_under(rules)] : nullptr;
}

AvatarPreview::AvatarPreview(const World& world, const RuleIdRemap& remap) : remap_(remap), world_(remap.after) {
    world_.random = world.random;
    world_.scene.tick = world.present();
    grow_slots(world_, 1);
}

std::vector<double> AvatarPreview::stats_of(const Player& player, Position position,
                                            std::span<const double> old_stats) {
    const Kind* const was = avatar_kind(player, remap_.before);
    const Kind* const kind = avatar_kind(player, remap_.after);
    const std::span<double> stats = world_.scene.stats(0);
    remap_.remap_stats(old_stats, was, kind, stats);
    if (kind != nullptr) {
        world_.scene.bodies[0] = {.id = player.id, .position = position, .kind = remap_.after.kinds.id_of(*kind)};
        start_new_stats(world_, 0, was, remap_);
    }
    return {stats.begin(), stats.end()};
}

}  // namespace hearsay
