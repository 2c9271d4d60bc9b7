#pragma once

#include <map>
#include <string>
#include <vector>

namespace hearsay::net {

/// What a token may say of a new avatar. Whatever is empty is left to the world's `players`.
struct AvatarClaims {
    std::string kind;
    std::vector<float> at;  ///< x and y, and perhaps z.
    std::map<std::string, double> stats;
};

}  // namespace hearsay::net
