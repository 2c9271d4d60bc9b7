#pragma once

#include <cmath>
#include <set>
#include <tuple>

#include "core/ids.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// A sparse grid of the bodies that have been displaced since the scene's grids were sorted. It lasts for one tick.
class DisplacedIndex {
public:
    size_t displaced_taken = 0, shifted_taken = 0;  ///< How much of each list in TickEvents it holds.

    void insert(Slot slot, Vec2 position) { entries_.emplace(cell_of(position.y), cell_of(position.x), slot); }

    /// Calls `visit(slot)` for each that was inserted within that distance along both axes, and for a few beyond.
    template <class Visit>
    void for_each_near(Vec2 centre, float reach_m, Visit visit) const {
        const float left = cell_of(centre.x - reach_m), right = cell_of(centre.x + reach_m);
        const float bottom = cell_of(centre.y + reach_m);
        auto entry = entries_.lower_bound({cell_of(centre.y - reach_m), left, 0});
        while (entry != entries_.end() && std::get<0>(*entry) <= bottom) {
            const auto [row, column, slot] = *entry;
            if (column < left) {
                entry = entries_.lower_bound({row, left, 0});
            } else if (column > right) {
                entry = entries_.upper_bound({row, infinity, no_slot});
            } else {
                visit(slot);
                ++entry;
            }
        }
    }

private:
    static constexpr float cell_m = 8;

    /// A float, so that no reach overflows it.
    static float cell_of(float metres) { return std::floor(metres / cell_m); }

    std::set<std::tuple<float, float, Slot>> entries_;  ///< By row, then column.
};

}  // namespace hearsay
