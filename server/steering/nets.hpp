#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "model/ray_fan.hpp"
#include "steering/mlp.hpp"
#include "steering/steering_policy.hpp"

namespace hearsay {

enum class Skill : uint8_t { seek, avoid, flee };
constexpr std::array all_skills = {Skill::seek, Skill::avoid, Skill::flee};
constexpr std::array<std::string_view, all_skills.size()> skill_names = {"seek", "avoid", "flee"};

/// What a net file holds.
struct SteeringNets {
    /// With all weights 0: the skills output nothing, and are weighed evenly.
    explicit SteeringNets(const Rays& ray_settings);

    Rays rays;
    std::array<Mlp, all_skills.size()> skills;  ///< Each gives a SteeringOutput.
    Mlp arbiter;                                ///< Weighs each skill's change of speed, and each one's turn.
};

/// A hash of every weight.
uint64_t digest_of(const SteeringNets& nets);

/// Encodes one lane of a skill's inputs: each sector's distance relative to the nearest, then how near that is.
void encode_for_skill(std::span<const float> sectors, float range_m, size_t lane, std::span<Batched> inputs);

/// Neural network steering: runs the three skill nets, and blends their outputs by the arbiter's weights.
class NetPolicy final : public SteeringPolicy {
public:
    explicit NetPolicy(SteeringNets nets);

    const SteeringNets& nets() const { return nets_; }

    void answer(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                SteeringScratch& scratch) const override;

private:
    void answer_batch(std::span<const RayInputs> ray_inputs, std::span<SteeringOutput> steering_outputs,
                      SteeringScratch& scratch) const;
    void encode_for_arbiter(const RayInputs& ray_inputs, size_t lane, std::span<Batched> inputs) const;

    SteeringNets nets_;
    std::vector<Vec2> directions_;
};

}  // namespace hearsay
