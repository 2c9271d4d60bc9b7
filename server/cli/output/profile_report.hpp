#pragma once

#include "cli/output/output.hpp"
#include "core/files.hpp"
#include "sim/api/profile.hpp"

namespace hearsay::cli {

/// Names each effect by its text in the world's files.
void quote_effects(Profile& profile, const Files& files);

Json profile_json(const Profile& profile);
void print_profile(const Profile& profile);

}  // namespace hearsay::cli
