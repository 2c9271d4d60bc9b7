#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "store/folder.hpp"

/// Conversions between dates and Unix time in milliseconds.
namespace hearsay::replay {

double ms_of(store::WallTime time);
std::tm local_date_of(double ms);

/// `east_s` is the UTC offset. The default is the local time zone.
double ms_on(std::tm date, double time_of_day_s, std::optional<int> east_s = std::nullopt);

/// In the local time zone.
std::string rfc_3339(store::WallTime time);

}  // namespace hearsay::replay
