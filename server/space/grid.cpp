#include "space/grid.hpp"

#include <numeric>

#include "core/exact_math.hpp"

namespace hearsay {

void Grid::rebuild(const Box& bounds, std::span<const Entry> entries) {
    const Vec2 size_m = bounds.high - bounds.low;
    corner_ = bounds.low;
    const auto count = static_cast<float>(std::max<size_t>(entries.size(), 16));
    cell_size_m_ = 2;
    while (square(cell_size_m_) * count < size_m.x * size_m.y) cell_size_m_ *= 2;
    rows_per_m_ = 1 / cell_size_m_;
    columns_per_m_ = rows_per_m_ * tallness;
    columns_ = static_cast<uint32_t>(size_m.x * columns_per_m_) + 1;
    rows_ = static_cast<uint32_t>(size_m.y * rows_per_m_) + 1;

    // Counting two places ahead leaves each cell's start in its own place once the entries have been dealt out.
    starts_.assign(size_t{columns_} * rows_ + 2, 0);
    cells_.resize(entries.size());
    for (size_t i = 0; i < entries.size(); ++i) {
        cells_[i] = cell_of(entries[i].place);
        ++starts_[cells_[i] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    xs_.resize(entries.size() + padding);
    ys_.resize(entries.size() + padding);
    slots_.resize(entries.size() + padding);
    for (size_t i = 0; i < entries.size(); ++i) {
        const uint32_t to = starts_[cells_[i] + 1]++;
        xs_[to] = entries[i].place.x;
        ys_[to] = entries[i].place.y;
        slots_[to] = entries[i].slot;
    }
}

void Grid::strike(Vec2 place, Slot slot) {
    const uint32_t cell = cell_of(place);
    for (uint32_t entry = starts_[cell]; entry < starts_[cell + 1]; ++entry)
        if (slots_[entry] == slot) xs_[entry] = not_a_number;
}

}  // namespace hearsay
