#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/simulation.hpp"

namespace hearsay::store {

/// Whether a snapshot can be taken: a tick has just ended or the world has just been made, with no command since.
bool is_between_ticks(const Simulation& simulation);

/// A copy-on-write snapshot of a world between two ticks, to be encoded while the simulation continues.
///
/// The world's arrays are copied at once. Each mind is copied just before its next write. For most that is within a few
/// ticks, during a think that has it in the cache anyway.
class SnapshotCopy {
public:
    /// Requires `is_between_ticks`, and no other copy in progress. The simulation must live until `is_whole`.
    explicit SnapshotCopy(Simulation& simulation);
    ~SnapshotCopy();

    /// Advances the copy by that fraction of the slots, skipping minds already copied. Call between ticks.
    void copy_minds(double share);

    /// Once true, the copy is independent of the simulation, and any one thread may call the rest.
    bool is_whole() const;

    Tick tick() const;
    const WorldAsset& asset() const;

    /// Part 0 is a `saved::World`, and each of the others a `saved::Entities`.
    size_t parts() const;
    std::string encode(size_t part) const;

private:
    struct Copy;
    std::unique_ptr<Copy> copy_;
};

/// Rebuilds a simulation from a snapshot's parts. `asset` must be the rules that it was saved under. `part` is called
/// once for each number, from several threads at once. Throws CorruptionError.
std::unique_ptr<Simulation> restore(WorldAsset asset, size_t parts, const std::function<std::string(size_t)>& part,
                                    std::shared_ptr<const Runtime> runtime);

}  // namespace hearsay::store
