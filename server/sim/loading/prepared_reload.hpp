#pragma once

#include <memory>

#include "sim/loading/world_asset.hpp"

namespace hearsay {

/// The part of a reload that follows from the old and the new files alone. It touches no Simulation, so it can be made
/// beside a tick. After `Simulation::reload` it holds what the world has let go of, so that can be freed beside one
/// too.
class PreparedReload {
public:
    /// `slots` is about how many the world has. Throws InputError when no running world could take `next`.
    PreparedReload(WorldAsset running, WorldAsset next, size_t slots = 0);
    PreparedReload(PreparedReload&& other) noexcept;
    PreparedReload& operator=(PreparedReload&& other) noexcept;
    ~PreparedReload();

    const WorldAsset& next() const;

    struct Parts;
    Parts& parts() { return *parts_; }
    const Parts& parts() const { return *parts_; }

private:
    std::unique_ptr<Parts> parts_;
};

}  // namespace hearsay
