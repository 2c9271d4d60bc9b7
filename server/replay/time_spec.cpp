#include "replay/time_spec.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "core/text/user_text.hpp"
#include "replay/wall_clock.hpp"

namespace hearsay::replay {
namespace {

/// The journal records wall time about every half second, and output shows whole seconds.
constexpr double wall_slack_ms = 1000;

double wall_ms_at(Tick tick, const History& history) {
    const std::optional<store::WallTime> time = history.reader().wall_time_at(tick);
    if (!time) throw HistoryError("the journal has no times by the wall clock; give a tick");
    return ms_of(*time);
}

double latest_with_time_of_day(double time_of_day_s, const History& history) {
    const double end_ms = wall_ms_at(history.kept().last, history) + wall_slack_ms;
    std::tm date = local_date_of(end_ms);
    if (ms_on(date, time_of_day_s) > end_ms) --date.tm_mday;
    return ms_on(date, time_of_day_s);
}

/// Returns minus or plus infinity outside the retained history.
double tick_by_wall_clock(double ms, const History& history) {
    const auto [first, last] = history.kept();
    if (ms < wall_ms_at(first, history) - wall_slack_ms) return -HUGE_VAL;
    if (ms > wall_ms_at(last, history) + wall_slack_ms) return HUGE_VAL;
    const store::WallTime time{std::chrono::milliseconds(std::llround(ms))};
    return static_cast<double>(std::clamp(history.reader().tick_at(time).value_or(last), first, last));
}

double ticks_an_hour(const Rulebook& rules) { return rules.day_length_s * rules.tick_rate / 24; }

double unchecked_tick_of(const TimeSpec& time_spec, const History& history) {
    const Rulebook& rules = history.rules();
    switch (time_spec.clock) {
        case TimeSpec::Clock::ticks:
            return time_spec.value;
        case TimeSpec::Clock::world_seconds:
            return std::round(time_spec.value * rules.tick_rate);
        case TimeSpec::Clock::world_hours:
            return std::round((time_spec.value - rules.start_hour) * ticks_an_hour(rules));
        case TimeSpec::Clock::wall_ms:
            return tick_by_wall_clock(time_spec.value, history);
        case TimeSpec::Clock::time_of_day:
            return tick_by_wall_clock(latest_with_time_of_day(time_spec.value, history), history);
        case TimeSpec::Clock::start:
            return static_cast<double>(history.kept().first);
        case TimeSpec::Clock::end:
            break;
    }
    return static_cast<double>(history.kept().last);
}

}  // namespace

Tick tick_of(const TimeSpec& time_spec, const History& history) {
    const double tick = unchecked_tick_of(time_spec, history);
    const bool is_early = tick < static_cast<double>(history.kept().first);
    if (!is_early && tick <= static_cast<double>(history.kept().last)) return static_cast<Tick>(tick);
    throw HistoryError(fmt::format("'{}' is {} what is kept, which is {}{}", printable(time_spec.text),
                                   is_early ? "before" : "after", format(history.kept(), history),
                                   is_early && history.kept().first > 0 ? "; --keep-history keeps more" : ""));
}

Timestamp timestamp_of(Tick tick, const History& history) {
    constexpr int64_t minutes_a_day = 24 * 60;
    constexpr double rounding_error = 1e-6;
    const Rulebook& rules = history.rules();
    const double hours = rules.start_hour + static_cast<double>(tick) / ticks_an_hour(rules);
    const auto minutes = static_cast<int64_t>(hours * 60 + rounding_error);
    // A tick's events are in the batch that ends at tick + 1.
    std::optional<store::WallTime> wall = history.reader().wall_time_at(tick + 1);
    if (!wall || tick == history.kept().first) wall = history.reader().wall_time_at(tick);
    return {tick, static_cast<double>(tick) / rules.tick_rate,
            fmt::format("day {} {:02}:{:02}", minutes / minutes_a_day + 1, minutes / 60 % 24, minutes % 60),
            wall ? rfc_3339(*wall) : ""};
}

std::string format_wall_clock(const Timestamp& timestamp) {
    std::string text = timestamp.wall_clock.substr(0, std::string_view("2031-05-17T21:30:05").size());
    std::ranges::replace(text, 'T', ' ');
    return text;
}

std::string format(const Timestamp& timestamp) {
    return fmt::format("tick {} ({:.10g} s, {}{}{})", timestamp.tick, std::round(timestamp.time_s * 1000) / 1000,
                       timestamp.world_clock, timestamp.wall_clock.empty() ? "" : ", ", format_wall_clock(timestamp));
}

std::string format(Span span, const History& history) {
    return format(timestamp_of(span.first, history)) + " to " + format(timestamp_of(span.last, history));
}

}  // namespace hearsay::replay
