#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/loading/world_asset.hpp"
#include "steering/steering_policy.hpp"

namespace hearsay::training {

/// A world, and who is being trained or measured in it.
struct Ground {
    WorldAsset asset;
    KindId kind{};
    KindSet learners;  ///< The kind, and every other that shares its net file.

    const Kind& learner() const { return asset.rules->kinds[kind]; }
};

/// What befell the learners.
struct Record {
    double minutes = 0;  ///< Of life, over them all.
    double meals = 0;    ///< Actions done to something that is their `food`.
    double collisions = 0;
    double deaths = 0;  ///< Every end but that of a `lifetime`.

    Record& operator+=(const Record& other);
    double a_minute(double count) const { return minutes > 0 ? count / minutes : 0; }
    double score() const;
};

/// An episode as it looked, for drawing.
struct Footage {
    std::map<EntityId, std::vector<Vec2>> learners, predators;
    std::vector<Vec2> meals, collisions, deaths;
};

/// Runs the real simulation from its beginning, on the calling thread, with the learners under `policy`.
Record run_episode(const Ground& ground, const std::shared_ptr<const SteeringPolicy>& policy, uint64_t seed,
                   double length_s, Footage* footage = nullptr);

}  // namespace hearsay::training
