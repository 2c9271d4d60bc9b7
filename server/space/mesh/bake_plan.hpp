#pragma once

#include "core/limits.hpp"
#include "core/parallel_for.hpp"
#include "core/text/diagnostic.hpp"
#include "space/mesh/bake_job.hpp"

namespace hearsay {

/// Throws InputError when the level is wider or taller than any level may be.
void check_level_extent(const Aabb3& level, const Location& where);

/// Cuts a level into nav tiles, each as large and as cheap to bake as what lies on it allows. Their order depends only
/// on the level. Throws InputError when baking them would take more than the limits allow.
std::vector<BakeJob> plan_bake(const LevelSurface& level, const MeshSettings& settings, const Limits& limits,
                               const ParallelFor& parallel_for, const Location& where);

}  // namespace hearsay
