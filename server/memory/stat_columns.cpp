#include "memory/stat_columns.hpp"

namespace hearsay {

void StatColumns::reset(size_t visible_stats) {
    groups_ = count_ = 0;
    visible_stats_ = static_cast<uint16_t>(visible_stats);
    group_shift_ = static_cast<uint16_t>(std::bit_width((std::max<size_t>(visible_stats, 1) - 1) / lane_count));
    columns_.clear();
}

[[gnu::noinline]] void StatColumns::add(int stat) {
    const int group = stat >> group_shift_;
    const int first = group << group_shift_;
    const auto added = static_cast<size_t>(end_of(group) - first);
    columns_.reserve(pages_ * (count_ + added));
    for (size_t page = pages_; page-- > 0;)
        columns_.insert(columns_.begin() + static_cast<ptrdiff_t>(page * count_ + position_of(first)), added, zeros);
    groups_ |= lane_bit(group);
    count_ = static_cast<uint16_t>(count_ + added);
}

}  // namespace hearsay
