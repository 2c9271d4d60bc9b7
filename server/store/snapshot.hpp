#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sim/simulation.hpp"

namespace hearsay::store {

/// Whether a snapshot can be taken: a tick has just ended or the world has just been made, with no command since.
bool is_between_ticks(const Simulation& simulation);

/// A world as it was between two ticks, to be encoded at leisure while the simulation goes on.
///
/// The world's arrays are copied at once. Each mind is copied before it is next written, which for most is within a
/// few ticks, while a think has it in the cache anyway.
class SnapshotCopy {
public:
    /// One at a time for a simulation, and only `is_between_ticks`. The simulation must outlast `is_whole`.
    explicit SnapshotCopy(Simulation& simulation);
    ~SnapshotCopy();

    /// Copies that share of the minds, of those that no write has made it copy. Between ticks.
    void copy_minds(double share);

    /// From then on the simulation has no part in it, and any one thread may call the rest.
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

/// The simulation that the parts were encoded from, which `asset` must be the rules of. `part` is called once for
/// each number, from several threads at once. Throws CorruptionError.
std::unique_ptr<Simulation> restore(WorldAsset asset, size_t parts, const std::function<std::string(size_t)>& part,
                                    std::shared_ptr<const Runtime> runtime);

}  // namespace hearsay::store
