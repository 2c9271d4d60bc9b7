#include "sim/loading/mind_limit.hpp"

#include <algorithm>

#include "rules/population.hpp"
#include "world/world.hpp"

namespace hearsay {
namespace {

bool has_outgrown(const World& world, uint64_t mind_bytes) {
    return world.mind_bytes > mind_bytes ||
           population_excess(*world.rules, {.entities = UINT64_MAX, .mind_bytes = mind_bytes});
}

}  // namespace

Limits settled_limits(const WorldAsset& next, const World* world) {
    Limits limits = next.limits;
    if (!limits.keeps_saved_mind_limit) return limits;
    if (world != nullptr && has_outgrown(*world, limits.mind_bytes))
        limits.mind_bytes = std::max(limits.mind_bytes, world->limits.mind_bytes);
    if (const auto excess = population_excess(*next.rules, limits)) throw InputError(excess->where, excess->message);
    return limits;
}

}  // namespace hearsay
