#include <date/date.h>
#include <algorithm>
#include <cctype>
#include <sstream>

#include "replay/time_spec.hpp"
#include "replay/wall_clock.hpp"
#include "rules/loader.hpp"

namespace hearsay::replay {
namespace {

using Clock = TimeSpec::Clock;

/// Reads a time from left to right. Letter case and the spaces between its parts do not matter.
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

    /// Up to `maximum` digits.
    std::optional<int> number(size_t maximum = 2) {
        const std::string_view digits = rest().substr(0, std::min(rest().find_first_not_of("0123456789"), maximum));
        at_ += digits.size();
        return digits.empty() ? std::nullopt : std::optional(std::stoi(std::string(digits)));
    }

    /// `2031-05-17`. Empty for a day that the calendar does not have.
    std::optional<date::year_month_day> calendar_date() {
        std::istringstream in{std::string(rest())};
        date::year_month_day day{};
        if (!date::from_stream(in, "%Y - %m - %d", day)) return std::nullopt;
        at_ = in.eof() ? text_.size() : at_ + static_cast<size_t>(in.tellg());
        return day;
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
        for (double digit_weight = 0.1; const std::optional<int> digit = number(1); digit_weight /= 10)
            seconds += *digit * digit_weight;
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

// Each of these reads one form. The form matches only if no text is left over.

std::optional<TimeSpec> read_landmark(TimeReader& reader, double /*now_ms*/) {
    if (reader.take("start")) return TimeSpec{Clock::start};
    return reader.take("end") || reader.take("now") ? std::optional(TimeSpec{Clock::end}) : std::nullopt;
}

std::optional<TimeSpec> read_tick(TimeReader& reader, double /*now_ms*/) {
    reader.take("tick");
    std::string digits = reader.run_of("0123456789");
    while (!digits.empty() && reader.take(",")) {
        const std::string group = reader.run_of("0123456789");
        if (group.size() != 3) return std::nullopt;
        digits += group;
    }
    return digits.empty() ? std::nullopt : std::optional(TimeSpec{Clock::ticks, std::strtod(digits.c_str(), nullptr)});
}

std::optional<TimeSpec> read_duration(TimeReader& reader, double now_ms) {
    const std::optional<double> seconds = reader.duration();
    if (!seconds) return std::nullopt;
    if (reader.take("ago")) return TimeSpec{Clock::wall_ms, now_ms - *seconds * 1000};
    return TimeSpec{Clock::world_seconds, *seconds};
}

std::optional<TimeSpec> read_world_clock(TimeReader& reader, double /*now_ms*/) {
    const int day = reader.take("day") ? reader.number(9).value_or(-1) : -1;
    reader.take(",");
    const std::optional<double> time_s = reader.time_of_day();
    if (day < 0 || !time_s) return std::nullopt;
    return TimeSpec{Clock::world_hours, (day - 1) * 24.0 + *time_s / 3600};
}

std::optional<TimeSpec> read_recent(TimeReader& reader, double now_ms) {
    const bool is_yesterday = reader.take("yesterday");
    const bool has_day = is_yesterday || reader.take("today");
    const std::optional<double> time_s = reader.time_of_day();
    if (!time_s) return std::nullopt;
    if (!has_day) return TimeSpec{Clock::time_of_day, *time_s};
    std::tm date = local_date_of(now_ms);
    date.tm_mday -= is_yesterday ? 1 : 0;
    return TimeSpec{Clock::wall_ms, ms_on(date, *time_s)};
}

std::optional<TimeSpec> read_date(TimeReader& reader, double /*now_ms*/) {
    const std::optional<date::year_month_day> day = reader.calendar_date();
    reader.take("t");
    const std::optional<double> time_s = reader.time_of_day();
    if (!day || day->year() < date::year(1970) || !time_s) return std::nullopt;

    std::optional<int> east_s;
    if (reader.take("z") || reader.take("utc")) east_s = 0;
    if (const bool is_east = reader.take("+"); is_east || reader.take("-")) {
        const std::optional<int> hours = reader.number();
        reader.take(":");
        const int minutes = reader.number().value_or(0);
        if (!hours || *hours > 23 || minutes > 59) return std::nullopt;
        east_s = (is_east ? 60 : -60) * (*hours * 60 + minutes);
    }
    std::tm fields{};
    fields.tm_year = static_cast<int>(day->year()) - 1900;
    fields.tm_mon = static_cast<int>(static_cast<unsigned>(day->month())) - 1;
    fields.tm_mday = static_cast<int>(static_cast<unsigned>(day->day()));
    return TimeSpec{Clock::wall_ms, ms_on(fields, *time_s, east_s)};
}

}  // namespace

std::optional<TimeSpec> parse_time_spec(const std::string& text, store::WallTime now) {
    for (const auto read : {read_landmark, read_tick, read_duration, read_world_clock, read_recent, read_date}) {
        TimeReader reader(text);
        if (const std::optional<TimeSpec> time_spec = read(reader, ms_of(now)); time_spec && reader.is_done())
            return TimeSpec{time_spec->clock, time_spec->value, text};
    }
    return std::nullopt;
}

}  // namespace hearsay::replay
