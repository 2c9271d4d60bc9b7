#include "model/cost_meter.hpp"

#include <algorithm>
#include <array>

namespace hearsay {

CostMeter::CostMeter(CostClock clock) : clock_(clock) {
    // The median, since a thread may be preempted and a clock may be coarse.
    constexpr int readings = 16;
    std::array<int64_t, 101> trials{};
    for (int64_t& trial : trials) {
        const int64_t start = clock_();
        for (int reading = 1; reading < readings; ++reading) clock_();
        trial = (clock_() - start) / readings;
    }
    std::ranges::sort(trials);
    overhead_ = trials[trials.size() / 2];
}

void CostMeter::enter(const CostSite& site, uint64_t count) {
    stop();
    stack_.push_back(site);
    start(count);
}

void CostMeter::switch_to(const CostSite& site, uint64_t count) {
    stop();
    stack_.back() = site;
    start(count);
}

void CostMeter::leave() {
    stop();
    stack_.pop_back();
    start(0);
}

void CostMeter::stop() {
    const int64_t spent = clock_() - since_ - overhead_;
    if (!stack_.empty()) costs_[stack_.back()].nanoseconds += spent;
}

void CostMeter::start(uint64_t count) {
    if (count > 0) costs_[stack_.back()].count += count;
    since_ = clock_();  // Read again, so that the meter's own work is charged to nobody.
}

}  // namespace hearsay
