// A trial's walkers as a designer would write them: agents that think, and choose to walk to their goals.
#pragma once

#include "bench/crowd/trial.hpp"
#include "core/files.hpp"
#include "sim/simulation.hpp"

namespace hearsay::crowd_bench {

class HearsayWalkers {
public:
    explicit HearsayWalkers(const Trial& trial) : simulation_(world_of(trial), {.threads = 1}) {
        for (const auto& [start, goal] : trial.trips)
            ids_.push_back(simulation_
                               .apply(command::Spawn{.kind = "walker",
                                                     .at = Position::on_tiles(start),
                                                     .stats = {{"goal_x", goal.x}, {"goal_y", goal.y}}})
                               .entity);
    }

    void tick() { simulation_.tick(); }

    std::vector<Vec2> positions() const {
        const Scene& scene = simulation_.scene();
        std::vector<Vec2> all;
        all.reserve(ids_.size());
        for (const EntityId id : ids_) all.push_back(scene.bodies.at(scene.slot_of(id)).position.flat());
        return all;
    }

private:
    static WorldAsset world_of(const Trial& trial) {
        std::string yaml = R"(format: 1
stats: {goal_x: {}, goal_y: {}}
behaviors:
  errand: {go: {do: move, to: 'point(me.goal_x, me.goal_y)'}, rest: {do: idle, weight: 0.1}}
kinds:
  walker: {stats: {goal_x: 0, goal_y: 0}, behavior: errand, radius: )" +
                           std::to_string(radius_m) + ", speed: " + std::to_string(speed) + "}\nmap:\n  rows: |\n";
        for (const std::string& row : trial.rows) yaml += "    " + row + "\n";
        Files files({{"world.yaml", yaml}}, {});
        return load_asset("world.yaml", files);
    }

    Simulation simulation_;
    std::vector<EntityId> ids_;
};

}  // namespace hearsay::crowd_bench
