#include "replay/wall_clock.hpp"

#include <fmt/core.h>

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
    const std::tm date = local_date_of(ms_of(time));
    const long east_min = date.tm_gmtoff / 60;
    return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}", date.tm_year + 1900, date.tm_mon + 1,
                       date.tm_mday, date.tm_hour, date.tm_min, date.tm_sec, east_min < 0 ? '-' : '+',
                       std::abs(east_min) / 60, std::abs(east_min) % 60);
}

}  // namespace hearsay::replay
