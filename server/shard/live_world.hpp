#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/math/precision.hpp"
#include "sim/simulation.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// Owns the simulation, and lends it out only to be read: `apply`, `cross`, `reload` and `tick` are every way that a
/// served world changes, so a journal of them is a journal of everything.
class LiveWorld {
public:
    /// With a folder in `saving`, it resumes from there.
    LiveWorld(WorldAsset asset, const SimulationOptions& options, store::StoreOptions saving = {});

    /// To show a world that something else runs. Keeps the reference.
    explicit LiveWorld(Simulation& shown) : simulation_(shown) {}

    CommandResult apply(const Command& command);
    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) {
        return recorder_->apply_transfer_op(transfer_op);
    }  ///< If saved.
    std::vector<std::string> reload(WorldAsset asset);

    /// Runs the script lines that are due, and then the tick.
    void tick();

    void watch(EntityId agent) { simulation_.watch(agent); }
    void unwatch(EntityId agent) { simulation_.unwatch(agent); }

    /// Null for a world that is not saved.
    store::Recorder* recorder() const { return recorder_.get(); }

    const Simulation& simulation() const { return simulation_; }
    const Scene& scene() const { return simulation_.scene(); }
    const Rulebook& rules() const { return simulation_.rules(); }

    /// Null when the entity is gone.
    const Body* body(EntityId id) const;

    /// With no kind when the entity is gone.
    why::Who who(EntityId id) const;

    /// All that its kind has, hidden ones too. Of a dead avatar, those that it keeps.
    std::vector<command::NamedValue> stats(EntityId id) const;

private:
    std::unique_ptr<store::Recorder> recorder_;
    std::unique_ptr<Simulation> unsaved_;
    Simulation& simulation_;  ///< Whichever of those two has it.
};

/// Copies `LiveWorld::stats` into any message that has a list of stats.
template <class Message>
void write_stats(const LiveWorld& world, EntityId id, Message& message) {
    for (const auto& [name, value] : world.stats(id)) {
        auto& stat = *message.add_stats();
        stat.set_name(name);
        write_exact_value(value, stat);
        stat.set_sent_value(stat.value());
    }
}

}  // namespace hearsay::shard
