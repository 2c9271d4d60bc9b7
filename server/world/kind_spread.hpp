#pragma once

#include "rules/rulebook.hpp"

namespace hearsay {

/// How a number, such as a radius, is spread over the living. Searches are sized for the usual values, and the few
/// entities with larger ones are handled apart. Each value is 0 if no living kind has a positive one.
class KindSpread {
public:
    KindSpread(const Rulebook& rules, const Table<KindId, uint32_t>& population, float (*value_of)(const Kind&));

    float largest() const { return largest_up_to(infinity); }
    float largest_up_to(float limit) const;

    /// The lowest value that at least that share of the entities do not exceed.
    float quantile(double share) const;

private:
    std::vector<std::pair<float, uint32_t>> counts_;  ///< By rising value.
    uint64_t total_ = 0;
};

}  // namespace hearsay
