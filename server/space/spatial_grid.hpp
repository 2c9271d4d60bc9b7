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

/// The spatial index for neighbour and range queries: a grid that adapts to the density of its points.
///
/// The map is cut into horizontal strips, and each strip has rows and columns of its own. Its columns hold equal
/// numbers of points, so they are narrow in a town and wide over empty land. Points are sorted by strip and then by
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

    /// A rectangle of cells in one strip.
    struct Rows {
        const uint32_t* starts;
        uint32_t stride, width, count;

        Run operator[](size_t row) const { return {starts[row * stride], starts[row * stride + width]}; }
    };

    /// Positions are converted to fixed point, in *units*. A strip is 256 units high, and a bin at least 256 wide.
    static constexpr uint32_t unit_bits = 8, unit_mask = (1U << unit_bits) - 1;

    /// Its columns come from a histogram of x: an x's column is proportional to the number of points to its left.
    struct Strip {
        Run entries{};
        uint32_t first_cell = 0, columns = 1;
        uint32_t first_bin = 0;
        uint32_t bin_shift = 0;          ///< Its bins are `256 << bin_shift` units wide.
        uint32_t row_shift = unit_bits;  ///< Its rows are `1 << row_shift` units high.
        uint32_t column_shift = 0;

        bool empty() const { return entries.first == entries.last; }
    };

    /// How far past the last entry the columns may be read.
    static constexpr uint32_t padding = 16;

    /// Counting sort of `entries`, stable within a cell. The layout depends only on `bounds` and the set of positions.
    void rebuild(const Aabb2& bounds, std::span<const Entry> entries);
    void rebuild(Vec2 size_m, std::span<const Entry> entries) { rebuild(Aabb2{{}, size_m}, entries); }

    /// The same for entries that come in parts, with the same result as for the parts joined.
    void rebuild(const Aabb2& bounds, std::span<const std::span<const Entry>> parts, const ParallelFor& parallel_for);

    /// Takes an entry out of every later search, without moving the others.
    void remove(Vec2 position, Slot slot);

    /// Where the removed entries were, in the order of their removal. They still shape the layout.
    std::span<const Vec2> removed() const { return removed_; }

    uint32_t size() const { return size_; }
    const Aabb2& bounds() const { return bounds_; }
    const float* xs() const { return xs_.data(); }
    const float* ys() const { return ys_.data(); }
    const Slot* slots() const { return slots_.data(); }
    Vec2 position(uint32_t entry) const { return {xs_[entry], ys_[entry]}; }

    /// The strips, bins and cells in use. A rebuild's work is proportional to this and to `size`.
    size_t table_size() const;

    // The layout, for searches that compute several points' cells at once.
    std::span<const Strip> strips() const { return strips_; }
    Vec2 units_per_m() const { return {scale_.units_per_m[0], scale_.units_per_m[1]}; }
    Vec2 last_unit() const { return {scale_.last_unit[0], scale_.last_unit[1]}; }
    const uint32_t* ranks() const { return ranks_.data(); }    ///< By bin: the strip's points to the left of it.
    const uint32_t* starts() const { return starts_.data(); }  ///< By cell: its first entry.
    const uint32_t* cells() const { return cells_.data(); }    ///< By entry: its cell.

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
        prefetch(std::min(starts_[cell], size()));
    }

    /// Calls `visit(rows)` with rectangles that together hold every entry in the box, and some outside it.
    /// A removed entry's x is NaN.
    template <class Visit>
    [[gnu::always_inline]] void for_each_rows(const Aabb2& box, Visit&& visit) const {
        const UInt4 at = scale_.units_at(float4_of(box));
        for (uint32_t top = at[1]; top <= at[3]; top = (top | unit_mask) + 1) {
            const Strip& strip = strips_[top >> unit_bits];
            if (strip.empty()) continue;
            const uint32_t* ranks = &ranks_[strip.first_bin];
            const uint32_t left = column_at(strip, ranks, at[0]);
            const uint32_t row = row_at(strip, top);
            visit(Rows{starts_.data() + (strip.first_cell + row * strip.columns + left), strip.columns,
                       column_at(strip, ranks, at[2]) + 1 - left,
                       row_at(strip, std::min(at[3], top | unit_mask)) + 1 - row});
        }
    }

    /// The same, with a call of `visit(run)` for each row.
    template <class Visit>
    void for_each_run(const Aabb2& box, Visit&& visit) const {
        for_each_rows(box, [&](const Rows& rows) {
            for (uint32_t row = 0; row < rows.count; ++row) visit(rows[row]);
        });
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

    /// Whether `test(slot)` holds for any entry within `reach_m`. It tries them in order, and stops at the first.
    template <class Test>
    bool any_near(Vec2 centre, float reach_m, Test&& test) const {
        bool found = false;
        for_each_run(Aabb2::around(centre, reach_m), [&](Run run) {
            for (uint32_t entry = run.first; entry < run.last && !found; entry += 4) {
                const Float4 dx = four_from(xs() + entry) - centre.x;
                const Float4 dy = four_from(ys() + entry) - centre.y;
                const Int4 is_in_run = UInt4{0, 1, 2, 3} < run.last - entry;
                unsigned lanes = bits_of((dx * dx + dy * dy <= square(reach_m)) & is_in_run);
                for (; lanes != 0 && !found; lanes &= lanes - 1)
                    found = test(slots_[entry + static_cast<uint32_t>(std::countr_zero(lanes))]);
            }
        });
        return found;
    }

    bool any_near(Vec2 centre, float reach_m) const;

private:
    /// The entries, sorted only by strip.
    struct Placed {
        std::vector<float> xs, ys;
        std::vector<Slot> slots;
        std::vector<uint32_t> cells;
    };

    struct Scale {
        Float4 corner{}, units_per_m{1, 1, 1, 1}, last_unit{};

        /// Two positions in units.
        UInt4 units_at(Float4 positions) const {
            return std::bit_cast<UInt4>(truncate(min(max((positions - corner) * units_per_m, Float4{}), last_unit)));
        }
    };

    static Float4 four_from(const float* values) {
        Float4 four;
        std::memcpy(&four, values, sizeof four);
        return four;
    }

    // `ranks` are the strip's own.
    static uint32_t row_at(const Strip& strip, uint32_t y) { return (y & unit_mask) >> strip.row_shift; }
    static uint32_t column_at(const Strip& strip, const uint32_t* ranks, uint32_t x) {
        const uint32_t along = x >> strip.bin_shift;
        const uint32_t* rank = ranks + (along >> unit_bits);
        return ((rank[0] << unit_bits) + (along & unit_mask) * (rank[1] - rank[0])) >> strip.column_shift;
    }
    uint32_t cell_of(Vec2 position) const {
        const UInt4 at = scale_.units_at(float4_of(position, position));
        const Strip& strip = strips_[at[1] >> unit_bits];
        return strip.first_cell + row_at(strip, at[1]) * strip.columns +
               column_at(strip, &ranks_[strip.first_bin], at[0]);
    }
    uint32_t bins_of(const Strip& strip) const {
        return (static_cast<uint32_t>(scale_.last_unit[0]) >> strip.bin_shift >> unit_bits) + 1;
    }

    void cut_into_strips(const Aabb2& bounds, uint32_t count);
    void count_by_strip(std::span<const Entry> entries, uint32_t* counts) const;
    void place_by_strip(std::span<const Entry> entries, uint32_t* next);
    void partition(std::span<const std::span<const Entry>> parts, const ParallelFor& parallel_for);
    void allot_tables();
    void lay_out(size_t index);
    void distribute(size_t index);

    Scale scale_;
    uint32_t size_ = 0;
    Aabb2 bounds_;
    std::vector<Strip> strips_{1};
    std::vector<uint32_t> ranks_ = {0, 0}, starts_ = {0, 0};
    std::vector<float> xs_, ys_;
    std::vector<Slot> slots_;
    std::vector<uint32_t> cells_;
    std::vector<Vec2> removed_;
    Placed placed_;
    std::vector<uint32_t> cursors_;  ///< For each part and strip, its next index in `placed_`.
};

}  // namespace hearsay
