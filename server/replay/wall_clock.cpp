#include "replay/wall_clock.hpp"

#include <date/date.h>
#include <chrono>
#include <sstream>

namespace hearsay::replay {

double ms_of(store::WallTime time) { return static_cast<double>(time.time_since_epoch().count()); }

std::tm local_date_of(double ms) {
    const auto seconds = static_cast<std::time_t>(ms / 1000);
    std::tm date{};
    localtime_r(&seconds, &date);
    return date;
}

double ms_on(std::tm date, double time_of_day_s, std::optional<int> east_s) {
    const auto whole = static_cast<int>(time_of_day_s);
    date.tm_hour = whole / 3600;
    date.tm_min = whole / 60 % 60;
    date.tm_sec = whole % 60;
    date.tm_isdst = -1;
    const std::time_t seconds = east_s ? timegm(&date) - *east_s : std::mktime(&date);
    return (static_cast<double>(seconds) + time_of_day_s - whole) * 1000;
}

std::string rfc_3339(store::WallTime time) {
    // The C library gives the zone's offset: unlike date's own time zones, it honours TZ and needs no tzdata.
    const std::chrono::seconds offset(local_date_of(ms_of(time)).tm_gmtoff);
    const date::local_seconds local(std::chrono::floor<std::chrono::seconds>(time.time_since_epoch()) + offset);
    std::ostringstream out;
    date::to_stream(out, "%FT%T%Ez", local, nullptr, &offset);
    return out.str();
}

}  // namespace hearsay::replay
