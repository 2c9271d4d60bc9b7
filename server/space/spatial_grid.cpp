#include "space/spatial_grid.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "core/math/exact_math.hpp"
#include "space/spatial_grid_kernels.hpp"

namespace hearsay {
namespace {

/// In-place SIMD prefix sum that starts from `before`.
void add_up(std::span<uint32_t> counts, uint32_t before) {
    UInt4 total = UInt4{} + before;
    size_t at = 0;
#pragma GCC unroll 2
    for (; at + 4 <= counts.size(); at += 4) {
        UInt4 sums;
        std::memcpy(&sums, &counts[at], sizeof sums);
        sums += __builtin_shufflevector(UInt4{}, sums, 3, 4, 5, 6);
        sums += __builtin_shufflevector(UInt4{}, sums, 2, 3, 4, 5);
        const UInt4 totals = total + sums;
        std::memcpy(&counts[at], &totals, sizeof totals);
        total += __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
    }
    for (uint32_t last = total[0]; at < counts.size(); ++at) counts[at] = last += counts[at];
}

/// Calls `find(first, count, keys)` for each batch of `size` points, and then `visit(index, key)` for each point in it.
template <class Find, class Visit>
void for_each_key(size_t size, Find find, Visit visit) {
    SortKeys keys;  // NOLINT(*-member-init): written before it is read.
    for (size_t first = 0; first < size; first += keys.size()) {
        const size_t count = std::min(size - first, keys.size());
        find(first, count, keys);
#pragma GCC unroll 4
        for (size_t at = 0; at < count; ++at) visit(first + at, keys[at]);
    }
}

template <class Visit>
void for_each_strip_of(const SpatialGrid& grid, std::span<const SpatialGrid::Entry> entries, Visit visit) {
    for_each_key(
        entries.size(),
        [&](size_t first, size_t count, SortKeys& keys) { find_strips(grid, entries.subspan(first, count), keys); },
        visit);
}

constexpr uint32_t most_rows = 1U << SpatialGrid::unit_bits;

/// A search pays for each row but not for each column, so cells are taller than they are wide.
constexpr uint32_t cell_aspect = 4;
constexpr uint32_t cells_an_entry = 2;

}  // namespace

void SpatialGrid::cut_into_strips(const Aabb2& bounds, uint32_t count) {
    constexpr float most_strips = 1024;
    constexpr float most_units = 1U << 24U;
    const Vec2 size_m = bounds.high - bounds.low;
    float strip_m = 64;
    while (size_m.y > strip_m * std::clamp(static_cast<float>(count), 1.F, most_strips) ||
           size_m.x * (cell_aspect * most_rows / strip_m) >= most_units)
        strip_m *= 2;
    const Vec2 per_m{cell_aspect * most_rows / strip_m, most_rows / strip_m};
    const Vec2 last{std::floor(size_m.x * per_m.x), std::max(std::ceil(size_m.y * per_m.y) - 1, 0.F)};
    bounds_ = bounds;
    scale_ = {float4_of(bounds.low, bounds.low), float4_of(per_m, per_m), float4_of(last, last)};
    strips_.assign((static_cast<uint32_t>(last.y) >> unit_bits) + 1, {});
    size_ = count;
    for (std::vector<float>* column : {&xs_, &ys_, &placed_.xs, &placed_.ys}) column->resize(count + padding);
    for (std::vector<uint32_t>* column : {&slots_, &cells_, &placed_.slots, &placed_.cells})
        column->resize(count + padding);
    removed_.clear();
}

void SpatialGrid::count_by_strip(std::span<const Entry> entries, uint32_t* counts) const {
    for_each_strip_of(*this, entries, [=](size_t /*at*/, uint32_t strip) { ++counts[strip]; });
}

void SpatialGrid::place_by_strip(std::span<const Entry> entries, uint32_t* next) {
    float* xs = placed_.xs.data();
    float* ys = placed_.ys.data();
    Slot* slots = placed_.slots.data();
    for_each_strip_of(*this, entries, [=](size_t at, uint32_t strip) {
        const uint32_t to = next[strip]++;
        xs[to] = entries[at].position.x;
        ys[to] = entries[at].position.y;
        slots[to] = entries[at].slot;
    });
}

/// Counting sort by strip, into `placed_`.
void SpatialGrid::partition(std::span<const std::span<const Entry>> parts, const ParallelFor& parallel_for) {
    constexpr size_t cache_line = 16;  // Keeps two threads' cursors apart.
    const size_t stride = strips_.size() + cache_line;
    cursors_.assign(parts.size() * stride, 0);
    parallel_for(parts.size(), [&](size_t part) { count_by_strip(parts[part], &cursors_[part * stride]); });
    uint32_t end = 0;
    for (size_t strip = 0; strip < strips_.size(); ++strip) {
        strips_[strip].entries.first = end;
        for (size_t part = 0; part < parts.size(); ++part) end += std::exchange(cursors_[part * stride + strip], end);
        strips_[strip].entries.last = end;
    }
    parallel_for(parts.size(), [&](size_t part) { place_by_strip(parts[part], &cursors_[part * stride]); });
}

/// Gives each strip room for its bins and cells, in proportion to its entries.
void SpatialGrid::allot_tables() {
    constexpr uint32_t bins_an_entry = 8;
    uint32_t bins = 0;
    uint32_t cells = 0;
    for (Strip& strip : strips_) {
        const uint32_t count = strip.entries.last - strip.entries.first;
        strip.bin_shift = static_cast<uint32_t>(std::bit_width((bins_of(strip) - 1) / (bins_an_entry * count + 1)));
        strip.first_bin = std::exchange(bins, bins + bins_of(strip) + 1);
        strip.first_cell = cells;
        cells += cells_an_entry * count + std::min(2 * count, most_rows) + 2;  // Each row may have one more column.
    }
    ranks_.resize(bins);
    starts_.resize(cells);
}

/// Chooses the strip's rows and columns.
void SpatialGrid::lay_out(size_t index) {
    Strip& strip = strips_[index];
    const uint32_t count = strip.entries.last - strip.entries.first;
    const std::span<uint32_t> bins(&ranks_[strip.first_bin], bins_of(strip) + 1);
    std::ranges::fill(bins, 0);
    if (count == 0) return;
    const float* xs = &placed_.xs[strip.entries.first];
    for_each_key(
        count, [&](size_t first, size_t size, SortKeys& keys) { find_bins(*this, index, {xs + first, size}, keys); },
        [counts = &bins[1]](size_t /*at*/, uint32_t bin) { ++counts[bin]; });

    // A row is about as high as the typical entry is far from the next: by the geometric mean of their densities.
    uint64_t sum_of_logs = 0;
    for (const uint32_t in_bin : bins) sum_of_logs += uint64_t{in_bin} * std::bit_width(in_bin);
    const int in_square_log = static_cast<int>((sum_of_logs + count / 2) / count + 1 - strip.bin_shift);
    constexpr float lowest_row_m = 2;
    const int max_log = std::bit_width(static_cast<uint32_t>(most_rows / (lowest_row_m * units_per_m().y))) - 1;
    const auto rows_log = static_cast<uint32_t>(std::clamp(in_square_log / 2, 0, std::min<int>(max_log, unit_bits)));

    add_up(bins, 0);
    strip.row_shift = unit_bits - rows_log;
    strip.column_shift = unit_bits + rows_log - std::countr_zero(cells_an_entry);
    strip.columns = (count << unit_bits >> strip.column_shift) + 1;
}

/// Counting sort of the strip's part of `placed_` by cell.
void SpatialGrid::distribute(size_t index) {
    const Strip& strip = strips_[index];
    const size_t count = strip.entries.last - strip.entries.first;
    const float* from_xs = &placed_.xs[strip.entries.first];
    const float* from_ys = &placed_.ys[strip.entries.first];
    const Slot* from_slots = &placed_.slots[strip.entries.first];
    uint32_t* from_cells = &placed_.cells[strip.entries.first];
    uint32_t* starts = starts_.data();
    const std::span<uint32_t> own_starts(starts + strip.first_cell, (most_rows >> strip.row_shift) * strip.columns + 1);
    std::ranges::fill(own_starts, 0);
    for_each_key(
        count,
        [&](size_t first, size_t size, SortKeys& keys) {
            find_cells(*this, index, {from_xs + first, size}, from_ys + first, keys);
            std::copy_n(keys.begin(), size, from_cells + first);
        },
        [=](size_t /*at*/, uint32_t cell) { ++starts[cell]; });
    add_up(own_starts, strip.entries.first);
    // Filling from the back keeps the sort stable, and turns each cell's end offset into its start.
    float* xs = xs_.data();
    float* ys = ys_.data();
    Slot* slots = slots_.data();
    uint32_t* cells = cells_.data();
#pragma GCC unroll 2
    for (size_t left = count; left > 0; --left) {
        const uint32_t cell = from_cells[left - 1];
        const uint32_t to = --starts[cell];
        xs[to] = from_xs[left - 1];
        ys[to] = from_ys[left - 1];
        slots[to] = from_slots[left - 1];
        cells[to] = cell;
    }
}

void SpatialGrid::rebuild(const Aabb2& bounds, std::span<const Entry> entries) {
    rebuild(bounds, {&entries, 1}, serial_for);
}

void SpatialGrid::rebuild(const Aabb2& bounds, std::span<const std::span<const Entry>> parts,
                          const ParallelFor& parallel_for) {
    uint32_t count = 0;
    for (const std::span<const Entry> part : parts) count += static_cast<uint32_t>(part.size());
    constexpr uint32_t worth_sharing = 16'384;
    const ParallelFor serially = serial_for;
    const ParallelFor& for_each = count < worth_sharing ? serially : parallel_for;
    cut_into_strips(bounds, count);
    partition(parts, for_each);
    allot_tables();
    for_each(strips_.size(), [&](size_t strip) {
        lay_out(strip);
        distribute(strip);
    });
}

void SpatialGrid::remove(Vec2 position, Slot slot) {
    const uint32_t cell = cell_of(position);
    for (uint32_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry) {
        if (slots_[entry] != slot || std::isnan(xs_[entry])) continue;
        removed_.push_back(position);
        xs_[entry] = not_a_number;
        return;
    }
}

size_t SpatialGrid::table_size() const { return strips_.size() + ranks_.size() + starts_.size(); }

bool SpatialGrid::any_near(Vec2 centre, float reach_m) const {
    return any_near(centre, reach_m, [](Slot /*slot*/) { return true; });
}

}  // namespace hearsay
