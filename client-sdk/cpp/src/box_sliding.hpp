#pragma once

#include <functional>

#include "hearsay/client/obstacles.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

/// The rule for sliding along shut boxes, in docs/protocol.md. `on_ground` takes a step from `from` as if there were
/// none. A step's z is unused.
Vec3 slide_along_boxes(std::span<const Box> boxes, const v1::Gait& gait, Vec3 from, Vec3 step,
                       const std::function<Vec3(Vec3)>& on_ground);

}  // namespace hearsay::client
