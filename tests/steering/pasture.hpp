#pragma once

#include "sim/test_world.hpp"
#include "steering/net_file.hpp"
#include "training/skills.hpp"

namespace hearsay {

/// Rules with a kind that steers, by the default rays. A test adds the map and the spawns.
inline const std::string pasture_rules = R"(format: 1
stats: {tired: {}}
actions:
  nibble: {range: 1.2, effects: [remove(target)]}
behaviors:
  life:
    nap: {do: sleep, if: me.tired > 0, weight: 2}
    graze: {do: steer}
  mouth:
    eat: {do: nibble, target: plant, if: distance(target) < 0.9}
kinds:
  plant: {}
  wolf: {speed: 2}
  sheep:
    speed: 3
    stats: {tired: 0}
    rays: {count: 9}
    steering: {net: sheep.net, turn_rate: 180, acceleration: 4, food: plant, avoid: sheep, predator: wolf}
    sight: {range: 1.2, angle: 360, notices: [plant]}
    behavior: life
    secondary: mouth
)";

inline SteeringNets random_nets(uint64_t seed) {
    SteeringNets nets = training::untrained_nets({}, RandomKey{seed});
    TestRandom rng(seed);
    for (float& weight : nets.arbiter.weights) weight = rng.between(-0.3F, 0.3F);
    return nets;
}

/// Nets that give one answer whatever they see.
inline SteeringNets fixed_nets(SteeringOutput answer) {
    SteeringNets nets({});
    Mlp& seek = nets.skills[raw(Skill::seek)];
    seek.weights[seek.output_layer()] = answer.speed;
    seek.weights[seek.output_layer() + 1 + seek.hidden] = answer.turn;
    return nets;
}

inline WorldAsset pasture_of(const std::string& yaml, const std::string& net_file) {
    Files files({{"world.yaml", yaml}, {"sheep.net", net_file}});
    return load_asset("world.yaml", files);
}

inline WorldAsset pasture_of(const std::string& yaml, const SteeringNets& nets) {
    return pasture_of(yaml, format_net_file(nets, ""));
}

template <class Work>
std::string refusal_of(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "nothing was refused";
}

}  // namespace hearsay
