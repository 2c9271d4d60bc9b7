#pragma once

#include <cstdint>
#include <vector>

#include "space/bit_plane.hpp"

namespace hearsay {

/// Which tiles a body of one size may stand on, and which of them it can walk between.
class WalkabilityGrid {
public:
    explicit WalkabilityGrid(BitPlane blocked);

    const BitPlanes& blocked() const { return blocked_; }

    /// The same number for open tiles that are joined edge to edge. The tile must be open.
    uint32_t region(TileCoord tile) const { return region_of_run_[run_of(tile)]; }

    /// Blocks a tile that was open at first, or opens it again. The regions stay as they were first labelled.
    void set_blocked(TileCoord tile, bool blocked);
    const BitPlane& as_labelled() const { return first_blocked_.width() == 0 ? blocked_.rows : first_blocked_; }

private:
    uint64_t run_starts(int x, int y) const;
    uint32_t run_of(TileCoord tile) const;
    void number_runs();
    void join_runs();

    BitPlanes blocked_;
    BitPlane first_blocked_;  ///< Empty until a tile changes.
    // Labelling each run of open tiles in a row takes a small part of the memory that a label a tile would.
    size_t words_per_row_;
    std::vector<uint32_t> runs_before_word_;
    std::vector<uint32_t> region_of_run_;
};

}  // namespace hearsay
