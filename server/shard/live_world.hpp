#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/math/precision.hpp"
#include "sim/simulation.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// The authoritative world of a shard. Others get read-only access: it changes only through `apply`,
/// `apply_transfer_op`, `reload` and `tick`, so journaling those is enough for recovery and replay.
class LiveWorld {
public:
    /// Resumes from the store if `saving` names a folder.
    LiveWorld(WorldAsset asset, const SimulationOptions& options, store::StoreOptions saving = {});

    /// Wraps a simulation that something else runs, such as a replay. Keeps the reference.
    explicit LiveWorld(Simulation& shown) : simulation_(shown) {}

    CommandResult apply(const Command& command);
    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) {
        return recorder_->apply_transfer_op(transfer_op);
    }  ///< Only for a saved world.
    std::vector<std::string> reload(PreparedReload& prepared);

    /// Whether work on the minds is being spread over ticks. A reload would first have to do all that is left of it.
    bool is_sweeping_minds() const {
        return simulation_.is_migrating() || (recorder_ && recorder_->is_copying_minds());
    }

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

    /// Of a living entity.
    Position position_of(EntityId id) const { return scene().position_of(scene().slot_of(id)); }

    /// The kind is empty if the entity has despawned.
    why::Who who(EntityId id) const;

    /// Every stat of the entity's kind, hidden ones included. For a dead avatar, the stats that it keeps.
    std::vector<command::NamedValue> stats(EntityId id) const;

private:
    std::unique_ptr<store::Recorder> recorder_;
    std::unique_ptr<Simulation> unsaved_;
    Simulation& simulation_;  ///< Owned by `recorder_` or `unsaved_`, or borrowed.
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
