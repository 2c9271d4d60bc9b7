#pragma once

#include <span>
#include <vector>

#include "space/tiled/objects.hpp"
#include "space/tiled/warnings.hpp"

namespace hearsay::tiled {

/// The tiles of row `y` from `first` up to, but not including, `end`. Never empty.
struct TileRun {
    int64_t y, first, end;

    friend auto operator<=>(const TileRun&, const TileRun&) = default;
};

/// Rasterizes a polygon to the tiles whose centres it covers. Throws InputError at `object` when over the budget.
std::vector<TileRun> covered_runs(std::span<const Point> polygon, int width, int height, WorkBudget& budget,
                                  const Element& object);

/// The tiles of the map that a solid object covers, with a warning when a grid cannot hold it.
std::vector<TileRun> runs_of_object(const PlacedObject& placed, const Layout& layout, WorkBudget& budget,
                                    Warnings& warnings);

}  // namespace hearsay::tiled
