#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/loading/world_asset.hpp"
#include "steering/steering_policy.hpp"

namespace hearsay::training {

/// The training environment: a world, and the kind that is trained or evaluated in it.
struct Environment {
    WorldAsset asset;
    KindId kind{};
    KindSet learners;  ///< The kind, and every other that shares its net file.

    const Kind& learner() const { return asset.rules->kinds[kind]; }
};

/// The learners' totals over an episode.
struct EpisodeStats {
    double minutes = 0;  ///< Time alive, summed over all learners.
    double meals = 0;    ///< Actions done to something that is their `food`.
    double collisions = 0;
    double deaths = 0;  ///< Every despawn except by `lifetime`.

    EpisodeStats& operator+=(const EpisodeStats& other);
    double a_minute(double count) const { return minutes > 0 ? count / minutes : 0; }
    double score() const;
};

/// An episode's paths and events, for drawing.
struct EpisodeTrace {
    std::map<EntityId, std::vector<Vec2>> learners, predators;
    std::vector<Vec2> meals, collisions, deaths;
};

/// One rollout: runs the real simulation from its start, on the calling thread, with the learners under `policy`.
EpisodeStats run_episode(const Environment& environment, const std::shared_ptr<const SteeringPolicy>& policy,
                         uint64_t seed, double length_s, EpisodeTrace* trace = nullptr);

}  // namespace hearsay::training
