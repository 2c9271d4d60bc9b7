#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/math/vec2.hpp"
#include "core/parallel_for.hpp"
#include "core/simd/float4.hpp"
#include "core/simd/prefetch.hpp"

namespace hearsay {

/// The spatial index for neighbour and range queries: a uniform grid, used like a spatial hash. Points are sorted by
/// cell, row after row, so adjacent cells in a row are one contiguous run of entries.
class SpatialGrid {
public:
    struct Entry {
        Vec2 position;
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

    /// Counting sort of `entries`, stable within a cell. Cells are sized to hold about one entry each.
    void rebuild(const Aabb2& bounds, std::span<const Entry> entries);
    void rebuild(Vec2 size_m, std::span<const Entry> entries) { rebuild(Aabb2{{}, size_m}, entries); }

    /// The same for entries that come in parts, with the same result as for the parts joined.
    void rebuild(const Aabb2& bounds, std::span<const std::span<const Entry>> parts, const ParallelFor& parallel_for);

    /// Takes an entry out of every later search, without moving the others.
    void remove(Vec2 position, Slot slot);

    uint32_t size() const { return starts_.back(); }
    Vec2 corner() const { return {corner_[0], corner_[1]}; }
    Vec2 cells_per_m() const { return {cells_per_m_[0], cells_per_m_[1]}; }
    Vec2 last_cell() const { return {last_cell_[0], last_cell_[1]}; }  ///< Its column and row.
    uint32_t columns() const { return columns_; }
    const uint32_t* starts() const { return starts_.data(); }  ///< Each cell's first entry, and then the size.
    const float* xs() const { return xs_.data(); }
    const float* ys() const { return ys_.data(); }
    const Slot* slots() const { return slots_.data(); }
    Vec2 position(uint32_t entry) const { return {xs_[entry], ys_[entry]}; }
    void prefetch(uint32_t entry) const {
        prefetch_bytes(xs() + entry, 1);
        prefetch_bytes(ys() + entry, 1);
        prefetch_bytes(slots() + entry, 1);
    }

    /// Prefetches for a query a little to the right of this position.
    void prefetch_beyond(Vec2 position) const {
        constexpr uint32_t cells_ahead = 20;
        const size_t cell = std::min<size_t>(cell_of(position) + cells_ahead, starts_.size() - 1);
        prefetch_past(&starts_[cell], cells_ahead * sizeof(uint32_t), 1);
        prefetch(starts_[cell]);
    }

    /// Runs that together hold every entry in the box, and some outside it. A removed entry's x is NaN.
    Rows rows_of(const Aabb2& box) const {
        const Int4 at = cells_at(float4_of(box));
        const auto count = [&](int from, int to) { return static_cast<uint32_t>(at[to] + 1 - at[from]); };
        return {starts_.data() + cell_at(at), columns_, count(0, 2), count(1, 3)};
    }

    template <class Visit>
    void for_each_run(const Aabb2& box, Visit&& visit) const {
        const Rows rows = rows_of(box);
        for (uint32_t row = 0; row < rows.count; ++row) visit(rows[row]);
    }

    /// Calls `visit(slot, position)` for each entry in the box.
    template <class Visit>
    void for_each_in(const Aabb2& box, Visit&& visit) const {
        for_each_run(box, [&](Run run) {
            for (uint32_t entry = run.first; entry < run.last; ++entry)
                if (box.contains(position(entry))) visit(slots_[entry], position(entry));
        });
    }

    /// Calls `visit(slot, position)` for each entry within `reach_m`.
    template <class Visit>
    void for_each_near(Vec2 centre, float reach_m, Visit&& visit) const {
        for_each_run(Aabb2::around(centre, reach_m), [&](Run run) {
            for (uint32_t entry = run.first; entry < run.last; ++entry)
                if (distance_squared(position(entry), centre) <= square(reach_m)) visit(slots_[entry], position(entry));
        });
    }

private:
    struct Placed {
        Entry entry;
        uint32_t cell;
    };

    /// The columns and rows of two positions.
    Int4 cells_at(Float4 positions) const {
        return truncate(min(max((positions - corner_) * cells_per_m_, Float4{}), last_cell_));
    }
    uint32_t cell_at(Int4 at) const { return static_cast<uint32_t>(at[1]) * columns_ + static_cast<uint32_t>(at[0]); }
    uint32_t cell_of(Vec2 position) const { return cell_at(cells_at(float4_of(position, position))); }

    void lay_out(const Aabb2& bounds, size_t count);
    void distribute(Run cells, Run placed);

    // A search pays for each row but not for each column, so cells are taller than they are wide.
    static constexpr float cell_aspect = 4;

    Float4 corner_{}, cells_per_m_{1, 1, 1, 1}, last_cell_{};
    uint32_t columns_ = 1;
    std::vector<uint32_t> starts_ = {0, 0};
    std::vector<Placed> placed_;
    std::vector<float> xs_, ys_;
    std::vector<Slot> slots_;
};

}  // namespace hearsay
