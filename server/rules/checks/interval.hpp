#pragma once

#include <functional>

#include "core/math/exact_math.hpp"
#include "rules/expression.hpp"

namespace hearsay::loading {

/// Interval arithmetic: conservative bounds on an expression's value.
struct Interval {
    double low = -infinity, high = infinity;
    bool may_be_nan = true;

    static constexpr Interval exactly(double value) { return {value, value, false}; }
    static constexpr Interval truth(bool may_hold, bool may_fail) {
        return {may_fail ? 0.0 : 1.0, may_hold ? 1.0 : 0.0, false};
    }

    constexpr bool may_hold() const { return low < 0 || high > 0; }
    constexpr bool may_fail() const { return may_be_nan || (low <= 0 && high >= 0); }
};

/// Gives the bounds of a node whose op `is_query`.
using QueryInterval = std::function<Interval(const Node&)>;

/// Among beliefs, so it rounds to 32 bits where they do. A condition that was left out holds.
Interval interval_of(const Expression& expression, const QueryInterval& query_interval,
                     const QueryInterval& same_entity_interval = {});

}  // namespace hearsay::loading
