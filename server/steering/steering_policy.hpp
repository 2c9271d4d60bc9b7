#pragma once

#include <array>
#include <span>
#include <vector>

#include "steering/mlp.hpp"

namespace hearsay {

/// Walls and water further off than this share of the rays' range are left out of the RayInputs.
constexpr float obstacle_reach = 0.3F;

/// All that steering knows: for each name a distance by sector of the RayFan, infinite where there is nothing.
struct RayInputs {
    std::span<const float> food, kin, predators, obstacles;
    float speed = 0;  ///< As a share of the kind's.
};

/// From -1 to 1, as shares of the kind's `acceleration` and `turn_rate`. It holds until the next think.
struct SteeringOutput {
    float speed = 0;
    float turn = 0;  ///< Positive is to the left.
};

struct SteeringScratch {
    std::vector<Batched> net_inputs;
    std::vector<float> merged_sectors;
};

/// What answers for `steer`. In a running world that is always the networks; training also measures plain code.
class SteeringPolicy {
public:
    virtual ~SteeringPolicy() = default;

    /// One steering output for each of `ray_inputs`, which does not depend on the others. Any number of threads may ask
    /// at once.
    virtual void answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                        SteeringScratch& scratch) const = 0;
};

}  // namespace hearsay
