#pragma once

#include <optional>
#include <string>

#include "replay/history.hpp"

namespace hearsay::replay {

/// A parsed time argument, not yet resolved to a tick of a history.
struct TimeSpec {
    enum class Clock : uint8_t {
        ticks,
        world_seconds,
        world_hours,  ///< From the midnight that began the world's first day.
        wall_ms,
        time_of_day,  ///< Local seconds since midnight, on the history's latest day with that time.
        start,
        end,
    };
    Clock clock = Clock::start;
    double value = 0;
    std::string text;
};

constexpr const char* forms_of_time =
    "a tick (1200), world time (90s, 'day 2 21:30'), or a time by the wall clock ('2031-05-17 21:30', "
    "'yesterday 21:30', 21:30, '10min ago')";

/// Returns nullopt unless the text matches one of `forms_of_time`.
std::optional<TimeSpec> parse_time_spec(const std::string& text, store::WallTime now);

/// Throws HistoryError if the time is outside the retained history.
Tick tick_of(const TimeSpec& time_spec, const History& history);

/// One tick, as simulation time, world clock and wall clock.
struct Timestamp {
    Tick tick = 0;
    double time_s = 0;
    std::string world_clock;  ///< `day 2 21:30`.
    std::string wall_clock;   ///< RFC 3339, in the local zone. Empty when the journal does not say.
};

Timestamp timestamp_of(Tick tick, const History& history);

/// `2031-05-17 21:30:05`.
std::string format_wall_clock(const Timestamp& timestamp);

/// `tick 1200 (60 s, day 1 13:00, 2031-05-17 21:30:05)`.
std::string format(const Timestamp& timestamp);

/// `tick 0 (...) to tick 1200 (...)`.
std::string format(Span span, const History& history);

}  // namespace hearsay::replay
