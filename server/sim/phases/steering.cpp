#include "sim/phases/steering.hpp"

#include <algorithm>

#include "motion/steered_movement.hpp"
#include "perception/rays.hpp"
#include "steering/mlp.hpp"

namespace hearsay {
namespace {

/// `agents` are all of one kind, and no more than a batch.
void steer_batch(SimState& state, const SteeringPolicy& policy, std::span<const Slot> agents, WorkerScratch& scratch) {
    const PerceptionContext around = state.perception_context();
    const Kind& kind = state.world.kind_at(agents[0]);
    const auto kinds_of = [&](LabelId name) {
        return name == none<LabelId> ? nullptr : &around.rules.labels[name].kinds;
    };
    const std::array names = {kinds_of(kind.steering->food), kinds_of(kind.steering->avoid),
                              kinds_of(kind.steering->predator)};
    const RayFan fan(*kind.rays);
    const size_t size = fan.size();
    std::vector<float>& distances = scratch.ray_distances;
    distances.resize(batch_size * 4 * size);

    std::array<RayInputs, batch_size> ray_inputs;
    for (size_t lane = 0; lane < agents.size(); ++lane) {
        const Body& body = around.scene.bodies[agents[lane]];
        const auto row = [&](size_t first, size_t count = 1) {
            return std::span(distances).subspan((4 * lane + first) * size, count * size);
        };
        cast_at_entities(around, agents[lane], fan, names, row(0, names.size()), scratch.rays);
        cast_at_tiles(around.terrain, body, fan, Tile::low, obstacle_reach * fan.range_m(), row(3));
        ray_inputs[lane] = {row(0), row(1), row(2), row(3),
                            kind.speed > 0 ? forward_speed(body, kind) / kind.speed : 0};
    }
    std::array<SteeringOutput, batch_size> steering_outputs;
    policy.answer(std::span(ray_inputs).first(agents.size()), steering_outputs, scratch.steering);
    for (size_t lane = 0; lane < agents.size(); ++lane)
        state.world.move_states[agents[lane]].goal = {steering_outputs[lane].speed, steering_outputs[lane].turn};
}

}  // namespace

void steer(SimState& state, WorkerScratch& scratch) {
    std::vector<Slot>& agents = scratch.steering_agents;
    const auto kind_of = [&](Slot slot) { return state.world.scene.bodies[slot].kind; };
    for (auto first = agents.begin(); first != agents.end();) {
        const KindId kind = kind_of(*first);
        const auto last = std::partition(first, agents.end(), [&](Slot slot) { return kind_of(slot) == kind; });
        const std::span<const Slot> alike(first, last);
        if (const SteeringPolicy* policy = state.asset.policies[kind].get())
            for (size_t at = 0; at < alike.size(); at += batch_size)
                steer_batch(state, *policy, alike.subspan(at, std::min(batch_size, alike.size() - at)), scratch);
        first = last;
    }
}

}  // namespace hearsay
