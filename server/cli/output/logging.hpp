#pragma once

#include <string_view>

#include "cli/flags/flags.hpp"

namespace hearsay::cli {

/// Sends the log to standard error, and declares --log-level and --log-format.
void add_log_flags(Flags& flags);

/// Whether `--log-format json` was given. A log collector then expects only JSON on both streams.
bool logs_json();

/// Prints a command's error or a warning about its input. Uses the log's format, but ignores the log level.
void print_problem(std::string_view text, bool is_warning = false);

/// Prints how far a long step has come, on standard error.
void print_progress(std::string_view text);

}  // namespace hearsay::cli
