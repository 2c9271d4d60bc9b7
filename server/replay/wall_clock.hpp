#pragma once

#include <ctime>
#include <optional>
#include <string>

#include "store/folder.hpp"

/// Dates, and milliseconds since 1970.
namespace hearsay::replay {

double ms_of(store::WallTime time);
std::tm local_date_of(double ms);

/// `east_s` is the zone's offset; without one it is the local zone.
double ms_on(std::tm date, double time_of_day_s, std::optional<int> east_s = std::nullopt);

/// In the local zone.
std::string rfc_3339(store::WallTime time);

}  // namespace hearsay::replay
