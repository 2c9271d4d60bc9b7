#include "space/spatial_grid.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <ranges>
#include <utility>

#include "core/math/exact_math.hpp"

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

}  // namespace

void SpatialGrid::lay_out(const Aabb2& bounds, size_t count) {
    const Vec2 size_m = bounds.high - bounds.low;
    corner_ = float4_of(bounds.low, bounds.low);
    float cell_height_m = 2;
    while (square(cell_height_m) * static_cast<float>(std::max<size_t>(count, 16)) < size_m.x * size_m.y)
        cell_height_m *= 2;
    const Vec2 per_m{cell_aspect / cell_height_m, 1 / cell_height_m};
    const Vec2 last{std::floor(size_m.x * per_m.x), std::floor(size_m.y * per_m.y)};
    cells_per_m_ = float4_of(per_m, per_m);
    last_cell_ = float4_of(last, last);
    columns_ = static_cast<uint32_t>(last.x) + 1;
    starts_.resize(size_t{columns_} * (static_cast<size_t>(last.y) + 1) + 1);
    starts_.back() = static_cast<uint32_t>(count);
    placed_.resize(count);
    xs_.resize(count + padding);
    ys_.resize(count + padding);
    slots_.resize(count + padding);
}

/// Counting sort of the range of `placed_` that holds all entries of those cells.
void SpatialGrid::distribute(Run cells, Run placed) {
    uint32_t* starts = starts_.data();
    const std::span<const Placed> these(placed_.data() + placed.first, placed_.data() + placed.last);
    std::fill(starts + cells.first, starts + cells.last, 0);
    for (const Placed& one : these) ++starts[one.cell];
    add_up({starts + cells.first, starts + cells.last}, placed.first);
    // Filling from the back keeps the sort stable, and turns each cell's end offset into its start.
    float* xs = xs_.data();
    float* ys = ys_.data();
    Slot* slots = slots_.data();
    for (const Placed& one : std::views::reverse(these)) {
        const uint32_t to = --starts[one.cell];
        xs[to] = one.entry.position.x;
        ys[to] = one.entry.position.y;
        slots[to] = one.entry.slot;
    }
}

void SpatialGrid::rebuild(const Aabb2& bounds, std::span<const Entry> entries) {
    rebuild(bounds, {&entries, 1}, serial_for);
}

void SpatialGrid::rebuild(const Aabb2& bounds, std::span<const std::span<const Entry>> parts,
                          const ParallelFor& parallel_for) {
    uint32_t count = 0;
    for (const std::span<const Entry> part : parts) count += static_cast<uint32_t>(part.size());
    lay_out(bounds, count);
    const auto cells = static_cast<uint32_t>(starts_.size() - 1);
    if (constexpr uint32_t worth_sharing = 16'384; count < worth_sharing) {
        Placed* next = placed_.data();
        for (const std::span<const Entry> part : parts)
            for (const Entry& entry : part) *next++ = {entry, cell_of(entry.position)};
        return distribute({0, cells}, {0, count});
    }

    // Partition into bands of cells, and then sort each band, so that no two threads write to the same memory.
    constexpr size_t bands = 64;
    const int band_bits = static_cast<int>(std::bit_width((cells - 1) / bands));
    std::vector<std::array<uint32_t, bands>> next(parts.size());
    parallel_for(parts.size(), [&](size_t part) {
        std::array<uint32_t, bands> counts{};
        for (const Entry& entry : parts[part]) ++counts[cell_of(entry.position) >> band_bits];
        next[part] = counts;
    });
    std::array<uint32_t, bands + 1> band_starts{};
    for (size_t band = 0; band < bands; ++band) {
        uint32_t at = band_starts[band];
        for (auto& of_part : next) at += std::exchange(of_part[band], at);
        band_starts[band + 1] = at;
    }
    parallel_for(parts.size(), [&](size_t part) {
        std::array<uint32_t, bands> to = next[part];
        for (const Entry& entry : parts[part]) {
            const uint32_t cell = cell_of(entry.position);
            placed_[to[cell >> band_bits]++] = {entry, cell};
        }
    });
    parallel_for(bands, [&](size_t band) {
        const auto first_cell = [&](size_t of) {
            return static_cast<uint32_t>(std::min<size_t>(of << band_bits, cells));
        };
        distribute({first_cell(band), first_cell(band + 1)}, {band_starts[band], band_starts[band + 1]});
    });
}

void SpatialGrid::remove(Vec2 position, Slot slot) {
    const uint32_t cell = cell_of(position);
    for (uint32_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry)
        if (slots_[entry] == slot) xs_[entry] = not_a_number;
}

}  // namespace hearsay
