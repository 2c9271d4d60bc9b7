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

    struct Rows {
        const uint32_t* starts;
        uint32_t stride, width, count;

        Run operator[](size_t row) const { return {starts[row * stride], starts[row * stride + width]}; }
        size_t entries() const {
            size_t total = 0;
            for (uint32_t row = 0; row < count; ++row) total += (*this)[row].last - (*this)[row].first;
            return total;
        }
    };

    /// How far past the last entry the columns may be read.
    static constexpr uint32_t padding = 16;

    /// Sorts `entries`, keeping their order within a cell. Cells are sized to hold about one each.
    void rebuild(const Box& bounds, std::span<const Entry> entries);
    void rebuild(Vec2 size_m, std::span<const Entry> entries) { rebuild(Box{{}, size_m}, entries); }

    /// Takes an entry out of every later search, without moving the others.
    void strike(Vec2 place, Slot slot);

    uint32_t size() const { return starts_.back(); }
    float cell_size_m() const { return cell_size_m_; }  ///< A cell's height.
    const float* xs() const { return xs_.data(); }
    const float* ys() const { return ys_.data(); }
    const Slot* slots() const { return slots_.data(); }
    Vec2 place(uint32_t entry) const { return {xs_[entry], ys_[entry]}; }

    /// Runs that between them hold every entry in the box, and some outside it. A struck entry's x is NaN.
    Rows rows_of(const Box& box) const {
        const uint32_t left = column_at(box.low.x);
        const uint32_t top = row_at(box.low.y);
        return {starts_.data() + size_t{top} * columns_ + left, columns_, column_at(box.high.x) + 1 - left,
                row_at(box.high.y) + 1 - top};
    }

    template <class Visit>
    void for_each_run(const Box& box, Visit&& visit) const {
        const Rows rows = rows_of(box);
        for (uint32_t row = 0; row < rows.count; ++row) visit(rows[row]);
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
    static uint32_t clamped(float cell, uint32_t cells) {
        return static_cast<uint32_t>(static_cast<int>(std::min(std::max(0.F, cell), static_cast<float>(cells - 1))));
    }
    uint32_t column_at(float x) const { return clamped((x - corner_.x) * columns_per_m_, columns_); }
    uint32_t row_at(float y) const { return clamped((y - corner_.y) * rows_per_m_, rows_); }
    uint32_t cell_of(Vec2 place) const { return row_at(place.y) * columns_ + column_at(place.x); }

    // A search pays for each row but not for each column, so cells are taller than they are wide.
    static constexpr float tallness = 4;

    float cell_size_m_ = 1, columns_per_m_ = 1, rows_per_m_ = 1;
    Vec2 corner_;
    uint32_t columns_ = 1, rows_ = 1;
    std::vector<uint32_t> starts_ = {0, 0};
    std::vector<uint32_t> cells_;
    std::vector<float> xs_, ys_;
    std::vector<Slot> slots_;
};

}  // namespace hearsay
