#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.hpp"
#include "store/snapshot.hpp"

namespace hearsay::store {

using Parts = std::vector<std::string>;

inline void step(Simulation& simulation) {
    run_script(simulation);
    simulation.tick();
}

inline Parts encode_all(const SnapshotCopy& snapshot_copy) {
    Parts parts;
    for (size_t part = 0; part < snapshot_copy.parts(); ++part) parts.push_back(snapshot_copy.encode(part));
    return parts;
}

inline Parts encode_now(Simulation& simulation) {
    SnapshotCopy snapshot_copy(simulation);
    snapshot_copy.copy_minds(1);
    return encode_all(snapshot_copy);
}

inline std::unique_ptr<Simulation> restore_all(const WorldAsset& asset, const Parts& parts, int threads = 1) {
    return restore(
        asset, parts.size(), [&](size_t part) { return parts[part]; }, std::make_shared<const Runtime>(threads));
}

}  // namespace hearsay::store
