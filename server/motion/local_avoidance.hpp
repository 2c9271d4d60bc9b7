#pragma once

#include <array>
#include <span>

#include "world/world.hpp"

namespace hearsay {

/// The bodies that one body touches or is about to, as they stood at the end of the last tick.
class Contacts {
public:
    struct Contact {
        Vec2 toward;  ///< A unit vector.
        Vec2 position;
        float gap_m;  ///< Negative for an overlap.
        Slot slot;
    };

    /// The limit keeps a heap of bodies at one point from costing their number squared.
    using Buffer = std::array<Contact, 16>;

    /// Finds those within `margin_m` of touching.
    Contacts(const World& world, Slot slot, float margin_m) {
        if (world.nearby[slot].lanes != 0) find(world, slot, margin_m);
    }

    Contacts(const Contacts&) = delete;
    Contacts& operator=(const Contacts&) = delete;

    std::span<const Contact> all() const { return list_; }
    bool empty() const { return list_.empty(); }

    /// The step, bent around whoever is in its way. Someone standing on `goal` cannot be got around, only come up to.
    Vec2 deflect(Vec2 step, const Vec2* goal) const;

    /// This body's share of undoing the overlaps, at most `max_m` long.
    Vec2 push(float max_m) const;

private:
    void find(const World& world, Slot slot, float margin_m);

    std::span<const Contact> list_;
    union {
        Buffer buffer;  ///< In a union, so that it is not cleared for each body on each tick.
    };
};

/// Sets World::nearby, which must be clear, for entries [first, last) of the moving grid. Done in cell order, this
/// costs far less than having each body search for itself, and most have nobody near.
void mark_neighbours(World& world, uint32_t first, uint32_t last);

}  // namespace hearsay
