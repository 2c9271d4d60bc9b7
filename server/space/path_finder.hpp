#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "space/terrain.hpp"

namespace hearsay {

struct PathRequest {
    Vec2 from, to;
    float radius = 0;
    /// When the body cannot get to `to`, the path ends at the nearest place this close to it that has it in sight.
    float reach_m = 0;
};

struct PathResult {
    bool found = false;
    uint32_t work = 0;  ///< In units of about one tile visited. Depends on the request and the terrain alone.
};

/// Smoothed paths on one terrain. `find` may be called from any number of threads at once.
class PathFinder {
public:
    /// `radii` are the sizes of body to prepare for; only those may be asked.
    PathFinder(const Terrain& terrain, std::span<const float> radii);
    ~PathFinder();

    /// Replaces `corners` with the points to walk to in turn, the end included and the start left out.
    PathResult find(const PathRequest& request, std::vector<Vec2>& corners) const;

private:
    struct Prepared;
    std::unique_ptr<const Prepared> prepared_;
};

}  // namespace hearsay
