#pragma once

#include <array>
#include <span>
#include <vector>

#include "steering/mlp.hpp"

namespace hearsay {

/// Walls and water beyond this fraction of the rays' range are left out of the RayInputs.
constexpr float obstacle_reach = 0.3F;

/// A steering policy's observation: for each channel, a distance per RayFan sector, infinite if nothing is there.
struct RayInputs {
    std::span<const float> food, kin, predators, obstacles;
    float speed = 0;  ///< As a fraction of the kind's speed.
};

/// From -1 to 1, as fractions of the kind's `acceleration` and `turn_rate`. It holds until the next think.
struct SteeringOutput {
    float speed = 0;
    float turn = 0;  ///< Positive is to the left.
};

struct SteeringScratch {
    std::vector<Batched> net_inputs;
    std::vector<float> merged_sectors;
};

/// The controller behind the `steer` action. A running world always uses NetPolicy; training also has a scripted one.
class SteeringPolicy {
public:
    virtual ~SteeringPolicy() = default;

    /// Writes one output for each of `ray_inputs`, independently of the others. Thread-safe.
    virtual void answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                        SteeringScratch& scratch) const = 0;
};

}  // namespace hearsay
