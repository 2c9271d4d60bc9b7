#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Spawns a projectile, pitched at `toward`. It never touches `launcher`.
void launch(World& world, const EffectSpawn& request, Position toward, EntityId launcher);

/// After the bodies have moved: flies each projectile for a tick, and applies each `on_touch`.
void advance_projectiles(World& world, const MindReader& minds);

}  // namespace hearsay
