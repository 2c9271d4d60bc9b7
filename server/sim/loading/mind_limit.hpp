#pragma once

#include "sim/loading/world_asset.hpp"

namespace hearsay {

struct World;

/// With `Limits::keeps_saved_mind_limit`, decides the limit on minds and makes the check that the loader skipped.
/// `world` is the one that will take these rules, or null for a new one. Throws InputError.
Limits settled_limits(const WorldAsset& next, const World* world);

}  // namespace hearsay
