#include "space/pathfinding/walkability_grid.hpp"

#include <algorithm>
#include <numeric>

namespace hearsay {

WalkabilityGrid::WalkabilityGrid(BitPlane blocked)
    : blocked_(std::move(blocked)), words_per_row_((blocked_.rows.width() + 63) / 64) {
    number_runs();
    join_runs();
}

uint64_t WalkabilityGrid::run_starts(int x, int y) const {
    const uint64_t word = as_labelled().word(x, y);
    return ~word & (word << 1U | as_labelled().word(x - 64, y) >> 63U);
}

uint32_t WalkabilityGrid::run_of(TileCoord tile) const {
    const uint64_t started = run_starts(tile.x, tile.y) << (63 - tile.x % 64);
    return runs_before_word_[tile.y * words_per_row_ + tile.x / 64] + std::popcount(started) - 1;
}

void WalkabilityGrid::number_runs() {
    uint32_t runs = 0;
    for (int y = 0; y < blocked_.rows.height(); ++y) {
        for (int x = 0; x < blocked_.rows.width(); x += 64) {
            runs_before_word_.push_back(runs);
            runs += std::popcount(run_starts(x, y));
        }
    }
    region_of_run_.resize(runs);
    std::iota(region_of_run_.begin(), region_of_run_.end(), 0);
}

/// Union-find in which a run always points to an earlier one, so that one pass in order flattens it.
void WalkabilityGrid::join_runs() {
    const auto root = [&](TileCoord tile) {
        uint32_t run = run_of(tile);
        while (region_of_run_[run] != run) run = region_of_run_[run] = region_of_run_[region_of_run_[run]];
        return run;
    };
    for (int y = 1; y < blocked_.rows.height(); ++y) {
        for (int x = 0; x < blocked_.rows.width(); x += 64) {
            const uint64_t both_open = ~(blocked_.rows.word(x, y) | blocked_.rows.word(x, y - 1));
            for_each_lane(both_open & ~(both_open << 1U), [&](int bit) {
                const uint32_t above = root({x + bit, y - 1});
                const uint32_t below = root({x + bit, y});
                region_of_run_[std::max(above, below)] = std::min(above, below);
            });
        }
    }
    for (uint32_t& region : region_of_run_) region = region_of_run_[region];
}

}  // namespace hearsay
