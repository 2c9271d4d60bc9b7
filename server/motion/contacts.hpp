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
        Vec2 place;
        float gap_m;  ///< Negative for an overlap.
        Slot slot;
    };

    /// Finds those within `margin_m` of touching.
    // NOLINTNEXTLINE(*-member-init): most bodies touch nothing, and clearing the list would cost each of them.
    Contacts(const World& world, Slot slot, float margin_m) {
        const Grid& grid = world.scene.moving;
        const Vec2 place = world.scene.bodies[slot].place;
        const float reach_m = world.girths[slot] + world.widest_girth_m + margin_m;
        grid.for_each_run(Box::around(place, reach_m), [&](Grid::Run run) {
            for (uint32_t at = run.first; at < run.last && count_ < list_.size(); ++at) {
                const bool near = distance_squared(grid.place(at), place) < square(reach_m);
                const bool other = grid.slots()[at] != slot;
                if (static_cast<int>(near) + static_cast<int>(other) == 2)  // One branch, and seldom taken.
                    add(world, slot, grid.slots()[at], grid.place(at), margin_m);
            }
        });
    }

    std::span<const Contact> all() const { return {list_.data(), count_}; }
    bool empty() const { return count_ == 0; }

    /// The step, bent around whoever is in its way. Someone standing on `goal` cannot be got around, only come up to.
    Vec2 deflect(Vec2 step, const Vec2* goal) const;

    /// This body's share of undoing the overlaps, at most `most_m` long.
    Vec2 push(float most_m) const;

private:
    void add(const World& world, Slot self, Slot other, Vec2 place, float margin_m);

    /// Heeding only so many keeps a heap of bodies at one point from costing their number squared.
    std::array<Contact, 16> list_;
    size_t count_ = 0;
};

}  // namespace hearsay
