#pragma once

namespace hearsay::client {

/// Metres. x runs right and y down from the map's top left corner; z is height.
struct Vec3 {
    float x = 0, y = 0, z = 0;

    friend bool operator==(Vec3, Vec3) = default;
};

}  // namespace hearsay::client
