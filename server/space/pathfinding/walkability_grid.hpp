#pragma once

#include <cstdint>
#include <vector>

#include "space/bit_plane.hpp"

namespace hearsay {

/// The tiles that a body of one size may stand on, labelled by connected component for constant-time reachability.
class WalkabilityGrid {
public:
    explicit WalkabilityGrid(BitPlane blocked);

    const BitPlanes& blocked() const { return blocked_; }

    /// The same number for open tiles that are joined edge to edge. The tile must be open.
    uint32_t region(TileCoord tile) const { return region_of_run_[run_of(tile)]; }

    /// Keeps a copy of the tiles that the labels describe. Call it before `set_blocked`.
    void freeze_labels() { first_blocked_ = blocked_.rows; }

    /// Blocks a tile that was open at first, or unblocks it. The labels stay: RegionTree has those that follow it.
    void set_blocked(TileCoord tile, bool blocked) { blocked_.set(tile, blocked); }
    const BitPlane& as_labelled() const { return first_blocked_.width() == 0 ? blocked_.rows : first_blocked_; }

private:
    uint64_t run_starts(int x, int y) const;
    uint32_t run_of(TileCoord tile) const;
    void number_runs();
    void join_runs();

    BitPlanes blocked_;
    BitPlane first_blocked_;  ///< Empty until `freeze_labels`.
    // Labels are stored per run of open tiles in a row, which takes far less memory than one per tile.
    size_t words_per_row_;
    std::vector<uint32_t> runs_before_word_;
    std::vector<uint32_t> region_of_run_;
};

}  // namespace hearsay
