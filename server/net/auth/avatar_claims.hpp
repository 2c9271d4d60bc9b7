#pragma once

#include <map>
#include <string>
#include <vector>

namespace hearsay::net {

/// Token claims that set up a new avatar. Empty fields default to the world's `players` settings.
struct AvatarClaims {
    std::string kind;
    std::vector<float> at;  ///< x and y, and perhaps z.
    std::map<std::string, double> stats;
};

}  // namespace hearsay::net
