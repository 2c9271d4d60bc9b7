#pragma once

#include <string>

#include "sim/blueprint.hpp"

namespace hearsay::store {

/// As `load_blueprint`, but the world saved in `folder` keeps its own 3D level even if that has too many storeys. The
/// refusal is then a warning. `folder` may be empty, or hold no store.
Blueprint load_blueprint_to_resume(const std::string& path, Files& files, const std::string& folder);

}  // namespace hearsay::store
