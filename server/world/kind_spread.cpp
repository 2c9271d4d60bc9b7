#include "world/kind_spread.hpp"

#include <algorithm>

namespace hearsay {

KindSpread::KindSpread(const Rulebook& rules, const Table<KindId, uint32_t>& population,
                       float (*value_of)(const Kind&)) {
    for (const Kind& kind : rules.kinds) {
        const uint32_t count = population[rules.kinds.id_of(kind)];
        if (count == 0 || !(value_of(kind) > 0)) continue;
        counts_.emplace_back(value_of(kind), count);
        total_ += count;
    }
    std::ranges::sort(counts_);
}

float KindSpread::largest_up_to(float limit) const {
    float largest = 0;
    for (const auto& [value, count] : counts_) largest = value <= limit ? value : largest;
    return largest;
}

float KindSpread::quantile(double share) const {
    uint64_t covered = 0;
    for (const auto& [value, count] : counts_) {
        covered += count;
        if (static_cast<double>(covered) >= share * static_cast<double>(total_)) return value;
    }
    return 0;
}

}  // namespace hearsay
