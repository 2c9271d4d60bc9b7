#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/vec2.hpp"

namespace hearsay {

/// Points sorted by cell, row after row, so that a run of cells in a row is one run of entries.
class Grid {
public:
    struct Entry {
        Vec2 place;
        Slot slot;
    };

    /// Entries [first, last).
    struct Run {
        uint32_t first, last;
    };

    /// How far past the last entry the columns may be read.
    static constexpr uint32_t padding = 16;

    /// Sorts `entries`, keeping their order within a cell. Cells are sized to hold about one each.
    void rebuild(Vec2 size_m, std::span<const Entry> entries);

    /// Takes an entry out of every later search, without moving the others.
    void strike(Vec2 place, Slot slot);

    uint32_t size() const { return starts_.back(); }
    float cell_size_m() const { return cell_size_m_; }
    const float* xs() const { return xs_.data(); }
    const float* ys() const { return ys_.data(); }
    const Slot* slots() const { return slots_.data(); }
    Vec2 place(uint32_t entry) const { return {xs_[entry], ys_[entry]}; }

    /// Visits runs that between them hold every entry in the box, and some outside it. A struck entry's x is NaN.
    template <class Visit>
    void for_each_run(const Box& box, Visit&& visit) const {
        const uint32_t left = cell_along(box.low.x, columns_);
        const uint32_t right = cell_along(box.high.x, columns_);
        const uint32_t bottom = cell_along(box.high.y, rows_);
        for (uint32_t row = cell_along(box.low.y, rows_); row <= bottom; ++row)
            visit(Run{starts_[row * columns_ + left], starts_[row * columns_ + right + 1]});
    }

    /// Calls `visit(slot, place)` for each entry in the box.
    template <class Visit>
    void for_each_in(const Box& box, Visit&& visit) const {
        for_each_run(box, [&](Run run) {
            for (uint32_t entry = run.first; entry < run.last; ++entry)
                if (box.contains(place(entry))) visit(slots_[entry], place(entry));
        });
    }

    /// Calls `visit(slot, place)` for each entry within `reach_m`.
    template <class Visit>
    void for_each_near(Vec2 centre, float reach_m, Visit&& visit) const {
        for_each_run(Box::around(centre, reach_m), [&](Run run) {
            for (uint32_t entry = run.first; entry < run.last; ++entry)
                if (distance_squared(place(entry), centre) <= square(reach_m)) visit(slots_[entry], place(entry));
        });
    }

private:
    uint32_t cell_along(float coordinate, uint32_t cells) const {
        return static_cast<uint32_t>(
            static_cast<int>(std::min(std::max(0.F, coordinate * cells_per_m_), static_cast<float>(cells - 1))));
    }
    uint32_t cell_of(Vec2 place) const { return cell_along(place.y, rows_) * columns_ + cell_along(place.x, columns_); }

    float cell_size_m_ = 1, cells_per_m_ = 1;
    uint32_t columns_ = 1, rows_ = 1;
    std::vector<uint32_t> starts_ = {0, 0};
    std::vector<uint32_t> cells_;
    std::vector<float> xs_, ys_;
    std::vector<Slot> slots_;
};

}  // namespace hearsay
