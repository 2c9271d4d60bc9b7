#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace hearsay::shard {

/// Owns the simulation, and lends it out only to be read: `apply`, `reload` and `tick` are every way that a served
/// world changes, so a journal of them is a journal of everything.
class LiveWorld {
public:
    LiveWorld(Blueprint blueprint, const SimulationOptions& options) : simulation_(std::move(blueprint), options) {}

    CommandResult apply(const Command& command) { return simulation_.apply(command); }
    std::vector<std::string> reload(Blueprint blueprint) { return simulation_.reload(std::move(blueprint)); }

    /// Runs the script lines that are due, and then the tick.
    void tick();

    void watch(EntityId agent) { simulation_.watch(agent); }
    void unwatch(EntityId agent) { simulation_.unwatch(agent); }

    const Simulation& simulation() const { return simulation_; }
    const Scene& scene() const { return simulation_.scene(); }
    const Rulebook& rules() const { return simulation_.rules(); }

    /// Null when the entity is gone.
    const Body* body(EntityId id) const;

    /// With no kind when the entity is gone.
    why::Who who(EntityId id) const;

    /// All that its kind has, hidden ones too.
    std::vector<command::NamedValue> stats(EntityId id) const;

private:
    Simulation simulation_;
};

/// Copies `LiveWorld::stats` into any message that has a list of stats.
template <class Message>
void write_stats(const LiveWorld& world, EntityId id, Message& message) {
    for (const auto& [name, value] : world.stats(id)) {
        auto& stat = *message.add_stats();
        stat.set_name(name);
        stat.set_value(value);
    }
}

}  // namespace hearsay::shard
