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

inline Parts encode_all(const Capture& capture) {
    Parts parts;
    for (size_t part = 0; part < capture.parts(); ++part) parts.push_back(capture.encode(part));
    return parts;
}

inline Parts encode_now(Simulation& simulation) {
    Capture capture(simulation);
    capture.copy_minds(1);
    return encode_all(capture);
}

inline std::unique_ptr<Simulation> restore_all(const WorldAsset& asset, const Parts& parts, int threads = 1) {
    return restore(asset, parts.size(), [&](size_t part) { return parts[part]; }, threads);
}

}  // namespace hearsay::store
