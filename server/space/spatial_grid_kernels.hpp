#pragma once

#include <array>

#include "space/spatial_grid.hpp"

namespace hearsay {

/// The keys of one pass of a counting sort, for a batch of points.
using SortKeys = std::array<uint32_t, 256>;

// Each takes at most a batch. The columns of coordinates must have SpatialGrid::padding after them.
void find_strips(const SpatialGrid& grid, std::span<const SpatialGrid::Entry> entries, SortKeys& strips);
void find_bins(const SpatialGrid& grid, size_t strip, std::span<const float> xs, SortKeys& bins);
void find_cells(const SpatialGrid& grid, size_t strip, std::span<const float> xs, const float* ys, SortKeys& cells);

}  // namespace hearsay
