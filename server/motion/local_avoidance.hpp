#pragma once

#include <array>
#include <span>

#include "world/world.hpp"

namespace hearsay {

/// Local collision avoidance and separation: the bodies that one body touches or nearly does, as of the last tick.
class LocalAvoidance {
public:
    struct Contact {
        Vec2 toward;  ///< A unit vector.
        Vec2 position;
        float gap_m;  ///< Negative for an overlap.
        Slot slot;
    };

    /// The limit keeps a pile of bodies at one point from taking quadratic time.
    using Buffer = std::array<Contact, 16>;

    /// Finds those within `margin_m` of touching.
    LocalAvoidance(const World& world, Slot slot, float margin_m) {
        if (world.nearby[slot].lanes != 0) find(world, slot, margin_m);
    }

    LocalAvoidance(const LocalAvoidance&) = delete;
    LocalAvoidance& operator=(const LocalAvoidance&) = delete;

    std::span<const Contact> all() const { return list_; }
    bool empty() const { return list_.empty(); }

    /// The step, deflected around the bodies in its way. It does not go around a body that stands on `goal`.
    Vec2 deflect(Vec2 step, const Position* goal) const;

    /// Separation: this body's share of resolving the overlaps, at most `max_m` long.
    Vec2 push(float max_m) const;

private:
    void find(const World& world, Slot slot, float margin_m);

    std::span<const Contact> list_;
    union {
        Buffer buffer;  ///< In a union, so that it is not cleared for each body on each tick.
    };
};

}  // namespace hearsay
