#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/pool_allocator.hpp"
#include "core/simd/lane_mask.hpp"
#include "core/simd/prefetch.hpp"

namespace hearsay {

struct alignas(64) StatColumn {
    std::array<float, lane_count> values{};
};

/// The visible stats of a mind's sightings, as a column for each page and stat. A stat has columns only once the mind
/// has seen a kind that has it, and reads as 0 until then. Stats go by their `visible_index`.
class StatColumns {
public:
    StatColumns() = default;
    StatColumns(size_t visible_stats, BlockPool* pool) : columns_(pool) { reset(visible_stats); }

    /// Makes every stat 0.
    void reset(size_t visible_stats);

    /// Allocates the first column now.
    void reserve() { columns_.reserve(std::min<size_t>(visible_stats_, 1)); }

    void set_page_count(size_t pages) {
        pages_ = static_cast<uint16_t>(pages);
        columns_.resize(pages * count_);
    }

    /// 64 aligned values.
    const float* column(size_t page, int stat) const {
        return (holds(stat) ? columns_[page * count_ + position_of(stat)] : zeros).values.data();
    }

    /// Gives the stat its columns, if it has none.
    void hold(int stat) {
        if (!holds(stat)) add(stat);
    }

    void set(size_t page, int lane, int stat, float value) {
        hold(stat);
        columns_[page * count_ + position_of(stat)].values[lane] = value;
    }

    /// Copies the stats that are held from `values`, which has all.
    void write(size_t page, int lane, const float* values) {
        StatColumn* next = of_page(page);
        for_each_held([&](int stat) { next++->values[lane] = values[stat]; });
    }

    /// Calls `visit(stat)` for each of a page's columns in turn.
    template <class Visit>
    void for_each_held(Visit&& visit) const {
        if (group_shift_ == 0) [[likely]]
            return for_each_lane(groups_, visit);
        for_each_lane(groups_, [&](int group) {
            for (int stat = group << group_shift_; stat < end_of(group); ++stat) visit(stat);
        });
    }

    size_t visible_stats() const { return visible_stats_; }
    size_t count() const { return count_; }  ///< For each page.
    StatColumn* of_page(size_t page) { return columns_.data() + page * count_; }

    void prefetch_first() const {
        if (!columns_.empty()) prefetch_bytes(columns_.data(), sizeof(StatColumn));
    }

private:
    static constexpr StatColumn zeros{};

    bool holds(int stat) const { return has_lane(groups_, stat >> group_shift_); }
    int end_of(int group) const { return std::min((group + 1) << group_shift_, int{visible_stats_}); }
    size_t position_of(int stat) const {
        const int group = stat >> group_shift_;
        const int before = std::popcount(groups_ & (lane_bit(group) - 1));
        return static_cast<unsigned>(stat - ((group - before) << group_shift_));
    }
    void add(int stat);

    /// Those that are held. A group is one stat, unless the world has over 64.
    LaneMask groups_ = 0;
    uint16_t group_shift_ = 0, visible_stats_ = 0, count_ = 0, pages_ = 0;
    PooledVector<StatColumn> columns_;  ///< Page by page.
};

}  // namespace hearsay
