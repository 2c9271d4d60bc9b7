#include "replay/moments.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cctype>
#include <cmath>
#include <ctime>

#include "core/spelling.hpp"
#include "rules/loader.hpp"

namespace hearsay::replay {
namespace {

using Clock = Moment::Clock;

/// Takes a time apart from the front. Letter case and the spaces between its parts do not matter.
class TimeReader {
public:
    explicit TimeReader(std::string text) : text_(std::move(text)) {
        std::ranges::transform(text_, text_.begin(), [](unsigned char letter) { return std::tolower(letter); });
    }

    bool take(std::string_view word) {
        const bool is_there = rest().starts_with(word);
        if (is_there) at_ += word.size();
        return is_there;
    }

    /// Up to `most` digits.
    std::optional<int> number(size_t most = 2) {
        const std::string_view digits = rest().substr(0, std::min(rest().find_first_not_of("0123456789"), most));
        at_ += digits.size();
        return digits.empty() ? std::nullopt : std::optional(std::stoi(std::string(digits)));
    }

    /// `21:30`, `21:30:05` or `21:30:05.250`, as seconds.
    std::optional<double> time_of_day() {
        constexpr int missing = 99;
        const int hour = number().value_or(missing);
        const int minute = take(":") ? number().value_or(missing) : missing;
        const int second = take(":") ? number().value_or(missing) : 0;
        if (hour > 23 || minute > 59 || second > 59) return std::nullopt;
        double seconds = hour * 3600 + minute * 60 + second;
        if (!take(".")) return seconds;
        for (double place = 0.1; const std::optional<int> digit = number(1); place /= 10) seconds += *digit * place;
        return seconds;
    }

    /// `90s` or `1h 30min`, as seconds.
    std::optional<double> duration() {
        std::optional<double> total;
        while (!rest().empty() && !rest().starts_with("ago")) {
            std::string part = run_of("0123456789.");
            const std::string unit = run_of("hmins");
            const std::optional<double> seconds = unit.empty() ? std::nullopt : parse_seconds(part += unit);
            if (!seconds) return std::nullopt;
            total = total.value_or(0) + *seconds;
        }
        return total;
    }

    std::string run_of(std::string_view letters) {
        const std::string_view run = rest().substr(0, rest().find_first_not_of(letters));
        at_ += run.size();
        return std::string(run);
    }

    bool is_done() { return rest().empty(); }

private:
    std::string_view rest() {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return std::string_view(text_).substr(at_);
    }

    std::string text_;
    size_t at_ = 0;
};

double ms_of(store::WallTime time) { return static_cast<double>(time.time_since_epoch().count()); }

std::tm local_date_of(double ms) {
    const auto seconds = static_cast<std::time_t>(ms / 1000);
    std::tm date{};
    localtime_r(&seconds, &date);
    return date;
}

/// `east_s` is the zone's offset; without one it is the local zone.
double ms_on(std::tm date, double time_of_day_s, std::optional<int> east_s = std::nullopt) {
    const auto whole = static_cast<int>(time_of_day_s);
    date.tm_hour = whole / 3600;
    date.tm_min = whole / 60 % 60;
    date.tm_sec = whole % 60;
    date.tm_isdst = -1;
    const std::time_t seconds = east_s ? timegm(&date) - *east_s : std::mktime(&date);
    return (static_cast<double>(seconds) + time_of_day_s - whole) * 1000;
}

// Each of these reads one form, and what it leaves unread fails it.

std::optional<Moment> read_landmark(TimeReader& reader, double /*now_ms*/) {
    if (reader.take("start")) return Moment{Clock::start};
    return reader.take("end") || reader.take("now") ? std::optional(Moment{Clock::end}) : std::nullopt;
}

std::optional<Moment> read_tick(TimeReader& reader, double /*now_ms*/) {
    reader.take("tick");
    std::string digits = reader.run_of("0123456789");
    while (!digits.empty() && reader.take(",")) {
        const std::string group = reader.run_of("0123456789");
        if (group.size() != 3) return std::nullopt;
        digits += group;
    }
    return digits.empty() ? std::nullopt : std::optional(Moment{Clock::ticks, std::strtod(digits.c_str(), nullptr)});
}

std::optional<Moment> read_duration(TimeReader& reader, double now_ms) {
    const std::optional<double> seconds = reader.duration();
    if (!seconds) return std::nullopt;
    if (reader.take("ago")) return Moment{Clock::wall_ms, now_ms - *seconds * 1000};
    return Moment{Clock::world_seconds, *seconds};
}

std::optional<Moment> read_world_clock(TimeReader& reader, double /*now_ms*/) {
    const int day = reader.take("day") ? reader.number(9).value_or(-1) : -1;
    reader.take(",");
    const std::optional<double> time_s = reader.time_of_day();
    if (day < 0 || !time_s) return std::nullopt;
    return Moment{Clock::world_hours, (day - 1) * 24.0 + *time_s / 3600};
}

std::optional<Moment> read_recent(TimeReader& reader, double now_ms) {
    const bool is_yesterday = reader.take("yesterday");
    const bool has_day = is_yesterday || reader.take("today");
    const std::optional<double> time_s = reader.time_of_day();
    if (!time_s) return std::nullopt;
    if (!has_day) return Moment{Clock::time_of_day, *time_s};
    std::tm date = local_date_of(now_ms);
    date.tm_mday -= is_yesterday ? 1 : 0;
    return Moment{Clock::wall_ms, ms_on(date, *time_s)};
}

std::optional<Moment> read_date(TimeReader& reader, double /*now_ms*/) {
    const int year = reader.number(4).value_or(0);
    const int month = reader.take("-") ? reader.number().value_or(0) : 0;
    const int day = reader.take("-") ? reader.number().value_or(0) : 0;
    reader.take("t");
    const std::optional<double> time_s = reader.time_of_day();
    if (year < 1970 || !(std::chrono::year(year) / month / day).ok() || !time_s) return std::nullopt;

    std::optional<int> east_s;
    if (reader.take("z") || reader.take("utc")) east_s = 0;
    if (const bool is_east = reader.take("+"); is_east || reader.take("-")) {
        const std::optional<int> hours = reader.number();
        reader.take(":");
        const int minutes = reader.number().value_or(0);
        if (!hours || *hours > 23 || minutes > 59) return std::nullopt;
        east_s = (is_east ? 60 : -60) * (*hours * 60 + minutes);
    }
    std::tm date{};
    date.tm_year = year - 1900;
    date.tm_mon = month - 1;
    date.tm_mday = day;
    return Moment{Clock::wall_ms, ms_on(date, *time_s, east_s)};
}

/// The journal has a time for each half second or so, and people are shown whole seconds.
constexpr double wall_slack_ms = 1000;

double wall_ms_at(Tick tick, const History& history) {
    const std::optional<store::WallTime> time = history.archive().wall_time_at(tick);
    if (!time) throw Unanswerable("the journal has no times by the wall clock; give a tick");
    return ms_of(*time);
}

double latest_with_time_of_day(double time_of_day_s, const History& history) {
    const double end_ms = wall_ms_at(history.kept().last, history) + wall_slack_ms;
    std::tm date = local_date_of(end_ms);
    if (ms_on(date, time_of_day_s) > end_ms) --date.tm_mday;
    return ms_on(date, time_of_day_s);
}

/// Minus or plus infinity outside what is kept.
double tick_by_wall_clock(double ms, const History& history) {
    const auto [first, last] = history.kept();
    if (ms < wall_ms_at(first, history) - wall_slack_ms) return -HUGE_VAL;
    if (ms > wall_ms_at(last, history) + wall_slack_ms) return HUGE_VAL;
    const store::WallTime time{std::chrono::milliseconds(std::llround(ms))};
    return static_cast<double>(std::clamp(history.archive().tick_at(time).value_or(last), first, last));
}

double ticks_an_hour(const Rulebook& rules) { return rules.day_length_s * rules.tick_rate / 24; }

double unchecked_tick_of(const Moment& moment, const History& history) {
    const Rulebook& rules = history.rules();
    switch (moment.clock) {
        case Clock::ticks:
            return moment.value;
        case Clock::world_seconds:
            return std::round(moment.value * rules.tick_rate);
        case Clock::world_hours:
            return std::round((moment.value - rules.start_hour) * ticks_an_hour(rules));
        case Clock::wall_ms:
            return tick_by_wall_clock(moment.value, history);
        case Clock::time_of_day:
            return tick_by_wall_clock(latest_with_time_of_day(moment.value, history), history);
        case Clock::start:
            return static_cast<double>(history.kept().first);
        case Clock::end:
            break;
    }
    return static_cast<double>(history.kept().last);
}

std::string rfc_3339(store::WallTime time) {
    const std::tm date = local_date_of(ms_of(time));
    const long east_min = date.tm_gmtoff / 60;
    return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}", date.tm_year + 1900, date.tm_mon + 1,
                       date.tm_mday, date.tm_hour, date.tm_min, date.tm_sec, east_min < 0 ? '-' : '+',
                       std::abs(east_min) / 60, std::abs(east_min) % 60);
}

}  // namespace

std::optional<Moment> parse_moment(const std::string& text, store::WallTime now) {
    for (const auto read : {read_landmark, read_tick, read_duration, read_world_clock, read_recent, read_date}) {
        TimeReader reader(text);
        if (const std::optional<Moment> moment = read(reader, ms_of(now)); moment && reader.is_done())
            return Moment{moment->clock, moment->value, text};
    }
    return std::nullopt;
}

Tick tick_of(const Moment& moment, const History& history) {
    const double tick = unchecked_tick_of(moment, history);
    const bool is_early = tick < static_cast<double>(history.kept().first);
    if (!is_early && tick <= static_cast<double>(history.kept().last)) return static_cast<Tick>(tick);
    throw Unanswerable(fmt::format("'{}' is {} what is kept, which is {}{}", printable(moment.text),
                                   is_early ? "before" : "after", spell(history.kept(), history),
                                   is_early && history.kept().first > 0 ? "; --keep-history keeps more" : ""));
}

Timestamp timestamp_of(Tick tick, const History& history) {
    constexpr int64_t minutes_a_day = 24 * 60;
    constexpr double rounding_error = 1e-6;
    const Rulebook& rules = history.rules();
    const double hours = rules.start_hour + static_cast<double>(tick) / ticks_an_hour(rules);
    const auto minutes = static_cast<int64_t>(hours * 60 + rounding_error);
    // What happens on a tick is in the batch that counts it as run.
    std::optional<store::WallTime> wall = history.archive().wall_time_at(tick + 1);
    if (!wall || tick == history.kept().first) wall = history.archive().wall_time_at(tick);
    return {tick, static_cast<double>(tick) / rules.tick_rate,
            fmt::format("day {} {:02}:{:02}", minutes / minutes_a_day + 1, minutes / 60 % 24, minutes % 60),
            wall ? rfc_3339(*wall) : ""};
}

std::string spell_wall_clock(const Timestamp& timestamp) {
    std::string text = timestamp.wall_clock.substr(0, std::string_view("2031-05-17T21:30:05").size());
    std::ranges::replace(text, 'T', ' ');
    return text;
}

std::string spell(const Timestamp& timestamp) {
    return fmt::format("tick {} ({:.10g} s, {}{}{})", timestamp.tick, std::round(timestamp.time_s * 1000) / 1000,
                       timestamp.world_clock, timestamp.wall_clock.empty() ? "" : ", ", spell_wall_clock(timestamp));
}

std::string spell(Span span, const History& history) {
    return spell(timestamp_of(span.first, history)) + " to " + spell(timestamp_of(span.last, history));
}

}  // namespace hearsay::replay
