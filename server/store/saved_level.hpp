#pragma once

#include <string>

#include "sim/loading/world_asset.hpp"

namespace hearsay::store {

/// As `load_asset`, but the world saved in `folder` keeps its own 3D level even if that has too many storeys. The
/// refusal is then a warning. `folder` may be empty, or hold no store.
WorldAsset load_asset_to_resume(const std::string& path, Files& files, const std::string& folder);

}  // namespace hearsay::store
