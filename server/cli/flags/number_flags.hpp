#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.hpp"

namespace hearsay::cli {

/// Parses all of `text` as a finite number, ignoring surrounding spaces.
std::optional<float> finite_number_in(std::string_view text);

/// `X,Y` or `X,Y,Z`, in metres.
void add_point_flag(Flags& flags, std::string name, std::vector<float>& into, std::string help);

/// A point for each time that the flag is given.
void add_points_flag(Flags& flags, std::string name, std::vector<std::vector<float>>& into, std::string help);

/// `STAT=NUMBER,...`, which may be repeated.
void add_stats_flag(Flags& flags, std::string name, std::map<std::string, double>& into, std::string help);

/// `NAME,...`, which may be repeated.
void add_names_flag(Flags& flags, std::string name, std::string placeholder, std::vector<std::string>& into,
                    std::string help);

}  // namespace hearsay::cli
