#pragma once

#include "core/bake_hooks.hpp"

namespace hearsay::cli {

/// Bakes a 3D level on that many threads. A bake that takes long reports its progress on standard error.
BakeHooks bake_hooks_for(int threads);

}  // namespace hearsay::cli
