#pragma once

#include <string_view>

#include "cli/flags/flags.hpp"

namespace hearsay::cli {

/// Sends the log to standard error, and declares --log-level and --log-format.
void add_log_flags(Flags& flags);

/// Whether `--log-format json` was given. A collector then expects nothing else, on either stream.
bool logs_json();

/// Why a command failed, or a warning about its input, in the log's format and whatever its level.
void print_problem(std::string_view text, bool is_warning = false);

}  // namespace hearsay::cli
