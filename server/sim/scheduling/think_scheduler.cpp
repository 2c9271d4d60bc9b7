#include "sim/scheduling/think_scheduler.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace hearsay {

std::span<const Slot> ThinkScheduler::collect_due(const SpatialGrid& grid, std::span<const Tick> think_at, Tick now,
                                                  const JobSystem& jobs) {
    constexpr size_t strips_a_band = 2;
    constexpr size_t min_band = 1024;
    const size_t size = grid.size();
    const size_t band_size = std::max(size * strips_a_band / grid.strips().size(), min_band);
    due_.resize(size);
    slots_.resize(size);
    counts_.resize((size + band_size - 1) / band_size);
    jobs.for_ranges(counts_.size(), 1, [&](size_t first, size_t last, size_t /*worker*/) {
        for (size_t band = first; band < last; ++band) {
            const SpatialGrid::Run entries{static_cast<uint32_t>(band * band_size),
                                           static_cast<uint32_t>(std::min((band + 1) * band_size, size))};
            counts_[band] = collect_due_in_band(grid, entries, think_at, now);
        }
    });
    size_t total = counts_.empty() ? 0 : counts_[0];
    for (size_t band = 1; band < counts_.size(); total += counts_[band++])
        if (total < band * band_size) std::copy_n(&slots_[band * band_size], counts_[band], &slots_[total]);
    return {slots_.data(), total};
}

/// Counting-sorts the band's due agents into vertical stripes, and returns how many there are.
size_t ThinkScheduler::collect_due_in_band(const SpatialGrid& grid, SpatialGrid::Run band,
                                           std::span<const Tick> think_at, Tick now) {
    const Slot* slots = grid.slots();
    uint32_t* const due = &due_[band.first];
    size_t count = 0;
#pragma GCC unroll 4
    for (size_t entry = band.first; entry < band.last; ++entry) {
        due[count] = static_cast<uint32_t>(entry);
        count += think_at[slots[entry]] <= now ? 1 : 0;
    }

    constexpr size_t stripes = 128;
    const float left = grid.bounds().low.x;
    const float stripes_per_m = stripes / (grid.bounds().high.x - left);
    const auto stripe_of = [&, xs = grid.xs()](uint32_t entry) {
        return static_cast<uint32_t>(truncate(clamp(Float4{(xs[entry] - left) * stripes_per_m}, 0, stripes - 1))[0]);
    };
    std::array<uint32_t, stripes> next{};
    for (const uint32_t entry : std::span(due, count)) ++next[stripe_of(entry)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), band.first);
    for (const uint32_t entry : std::span(due, count)) slots_[next[stripe_of(entry)]++] = slots[entry];
    return count;
}

}  // namespace hearsay
