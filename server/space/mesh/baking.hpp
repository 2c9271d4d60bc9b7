#pragma once

#include "core/bake_hooks.hpp"
#include "core/limits.hpp"
#include "core/text/diagnostic.hpp"
#include "space/map_reading.hpp"
#include "space/mesh/bake_cache.hpp"
#include "space/mesh/bake_job.hpp"

namespace hearsay {

/// How a level is baked. None of it changes the result.
struct BakeOptions {
    BakeCache cache{{}};
    Location where;  ///< For errors.
    MapReading reading = MapReading::full;
    Limits limits;
    BakeHooks hooks;
};

/// Bakes the tiles of a navmesh for each body size, or takes them from the cache. Throws InputError.
std::vector<std::vector<NavTile>> bake(const LevelSurface& level, std::span<const MeshSettings> sizes,
                                       const BakeOptions& options);

/// A hash of every input of `bake`.
uint64_t baking_key(const LevelSurface& level, std::span<const MeshSettings> sizes);

}  // namespace hearsay
