// rcBuildLayerRegions sweeps a nav tile row by row. It gives each *run* (spans joined along the row, on any storey) an
// entry in a buffer of max(width, height), counting from 1. It then gives the run the 15-bit id of a run in the row
// before, or a new one. It checks neither count, so both are computed here first.
#include "space/mesh/layer_regions.hpp"

#include <recastnavigation/Recast.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace hearsay {
namespace {

struct RunCounts {
    int max_in_a_row = 0;
    int max_ids = 0;  ///< An upper bound on the ids that Recast assigns.
};

/// Two runs that touch only each other always share an id. Each link is a run, and one in the row before.
int count_sole_links(std::vector<std::pair<int, int>>& links, int runs) {
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
    std::vector<int> back(runs + 1);
    std::vector<int> onward(runs + 1);
    for (const auto& [run, earlier] : links) {
        ++back[run];
        ++onward[earlier];
    }
    return static_cast<int>(
        std::ranges::count_if(links, [&](const auto& link) { return back[link.first] + onward[link.second] == 2; }));
}

RunCounts count_runs(const rcCompactHeightfield& ground, int border_cells) {
    constexpr int west = 0, north = 3;
    std::vector<int> run_of(ground.spanCount);  // 0 in the border, and where there is no ground.
    const auto run_beside = [&](int x, int y, const rcCompactSpan& span, int side) {
        const int link = rcGetCon(span, side);
        if (link == RC_NOT_CONNECTED) return 0;
        const int cell = x + rcGetDirOffsetX(side) + (y + rcGetDirOffsetY(side)) * ground.width;
        return run_of[ground.cells[cell].index + link];
    };
    std::vector<std::pair<int, int>> links;
    RunCounts counts;
    int runs = 0;
    for (int y = border_cells; y < ground.height - border_cells; ++y) {
        const int runs_before = runs;
        for (int x = border_cells; x < ground.width - border_cells; ++x) {
            const rcCompactCell cell = ground.cells[x + y * ground.width];
            for (unsigned at = cell.index; at < unsigned{cell.index} + cell.count; ++at) {
                if (ground.areas[at] == RC_NULL_AREA) continue;
                const int continued = run_beside(x, y, ground.spans[at], west);
                run_of[at] = continued != 0 ? continued : ++runs;
                const std::pair link{run_of[at], run_beside(x, y, ground.spans[at], north)};
                if (link.second != 0 && (links.empty() || links.back() != link)) links.push_back(link);
            }
        }
        counts.max_in_a_row = std::max(counts.max_in_a_row, runs - runs_before);
    }
    counts.max_ids = runs - count_sole_links(links, runs);
    return counts;
}

/// Scope guard: inserts empty rows before the heightfield's last border, so that Recast allocates a longer buffer.
class ExtraRows {
public:
    ExtraRows(rcCompactHeightfield& ground, int border_cells, int rows)
        : ground_(ground), own_cells_(ground.cells), rows_(rows) {
        const std::span all(ground.cells, static_cast<size_t>(ground.width) * ground.height);
        const std::span border = all.last(static_cast<size_t>(ground.width) * border_cells);
        cells_.assign(all.begin(), border.begin());
        // They keep the border's indices, so that links from the last row of ground still lead to the same spans.
        for (int row = 0; row < rows; ++row)
            for (const rcCompactCell cell : border.first(ground.width)) cells_.push_back({cell.index, 0});
        cells_.insert(cells_.end(), border.begin(), border.end());
        ground.cells = cells_.data();
        ground.height += rows;
    }
    ExtraRows(const ExtraRows&) = delete;
    ExtraRows& operator=(const ExtraRows&) = delete;
    ~ExtraRows() {
        ground_.cells = own_cells_;
        ground_.height -= rows_;
    }

private:
    rcCompactHeightfield& ground_;
    rcCompactCell* own_cells_;
    int rows_;
    std::vector<rcCompactCell> cells_;
};

/// Recast's layer regions run across areas, so this numbers them again: one for each connected part of one area.
bool split_regions_by_area(rcCompactHeightfield& ground) {
    struct Span {
        int cell;
        unsigned index;
    };
    std::vector<bool> is_numbered(ground.spanCount);
    std::vector<Span> waiting;
    const auto flood = [&](Span seed, unsigned short id) {
        const std::pair kind{ground.spans[seed.index].reg, ground.areas[seed.index]};
        for (waiting = {seed}; !waiting.empty();) {
            const auto [cell, index] = waiting.back();
            waiting.pop_back();
            rcCompactSpan& span = ground.spans[index];
            if (is_numbered[index] || std::pair(span.reg, ground.areas[index]) != kind) continue;
            is_numbered[index] = true;
            span.reg = id;
            for (int side = 0; side < 4; ++side) {
                if (rcGetCon(span, side) == RC_NOT_CONNECTED) continue;
                const int next = cell + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * ground.width;
                waiting.push_back({next, ground.cells[next].index + static_cast<unsigned>(rcGetCon(span, side))});
            }
        }
    };
    ground.maxRegions = 0;
    for (int cell = 0; cell < ground.width * ground.height; ++cell) {
        const rcCompactCell spans = ground.cells[cell];
        for (unsigned at = spans.index; at < unsigned{spans.index} + spans.count; ++at) {
            if (is_numbered[at] || ground.spans[at].reg == 0 || ground.spans[at].reg >= RC_BORDER_REG) continue;
            if (++ground.maxRegions == RC_BORDER_REG) return false;
            flood({cell, at}, ground.maxRegions);
        }
    }
    return true;
}

bool has_several_areas(const rcCompactHeightfield& ground) {
    uint64_t seen = 0;
    for (const unsigned char area : std::span(ground.areas, ground.spanCount)) seen |= uint64_t{1} << area;
    return std::popcount(seen >> 1U) > 1;
}

}  // namespace

bool build_layer_regions(rcContext& log, rcCompactHeightfield& ground, int border_cells, int min_area_cells) {
    constexpr int first_free_id = 5;  // After 0, and one for each side's border.
    const RunCounts counts = count_runs(ground, border_cells);
    if (first_free_id + counts.max_ids >= RC_BORDER_REG) return false;
    if (const ExtraRows longer(ground, border_cells, std::max(counts.max_in_a_row + 1 - ground.height, 0));
        !rcBuildLayerRegions(&log, ground, border_cells, min_area_cells))
        return false;
    return !has_several_areas(ground) || split_regions_by_area(ground);
}

}  // namespace hearsay
