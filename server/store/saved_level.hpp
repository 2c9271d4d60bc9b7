#pragma once

#include <string>

#include "sim/loading/world_asset.hpp"

namespace hearsay::store {

/// Like `load_asset`, but accepts a 3D level with too many storeys, with a warning, if the world saved in `folder`
/// already uses it. `folder` may be empty, or hold no store.
WorldAsset load_asset_to_resume(const std::string& path, Files& files, const std::string& folder);

}  // namespace hearsay::store
