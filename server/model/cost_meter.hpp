#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "rules/names.hpp"

namespace hearsay {

struct Effect;

/// What a stretch of time was spent on. `decide` is the part of a think that belongs to no one option.
enum class CostType : uint8_t { see, decide, option, witness, stats, paths, effect };
constexpr size_t cost_type_count = raw(CostType::effect) + 1;

struct CostSite {
    CostType type{};
    KindId kind = none<KindId>;
    OptionId option = none<OptionId>;
    const Effect* effect = nullptr;

    auto operator<=>(const CostSite&) const = default;
};

struct Cost {
    uint64_t count = 0;
    int64_t nanoseconds = 0;
};

/// Reads a monotonic clock, in nanoseconds.
using CostClock = int64_t (*)();

/// An instrumenting profiler for one thread. Each moment is charged to one site, so a nested site's time is its own.
class CostMeter {
public:
    explicit CostMeter(CostClock clock);

    /// Both add `count` visits to the site.
    void enter(const CostSite& site, uint64_t count);
    void switch_to(const CostSite& site, uint64_t count);
    void leave();

    const std::map<CostSite, Cost>& costs() const { return costs_; }
    void clear() { costs_.clear(); }

private:
    void stop();
    void start(uint64_t count);

    CostClock clock_;
    int64_t overhead_ = 0;  ///< Of one reading of the clock.
    int64_t since_ = 0;
    std::vector<CostSite> stack_;
    std::map<CostSite, Cost> costs_;
};

/// Charges its lifetime to a site. With no meter it does nothing.
class CostScope {
public:
    CostScope(CostMeter* meter, CostSite site, uint64_t count = 1) : meter_(meter) {
        if (meter != nullptr) [[unlikely]]
            meter->enter(CostSite(site), count);
    }
    CostScope(const CostScope&) = delete;
    CostScope& operator=(const CostScope&) = delete;
    ~CostScope() {
        if (meter_ != nullptr) [[unlikely]]
            meter_->leave();
    }

private:
    CostMeter* meter_;
};

/// Moves on to another site within a CostScope.
inline void charge_to(CostMeter* meter, CostSite site, uint64_t count = 1) {
    if (meter != nullptr) [[unlikely]]
        meter->switch_to(CostSite(site), count);  // A copy, or `site` would be built in memory even with no meter.
}

}  // namespace hearsay
