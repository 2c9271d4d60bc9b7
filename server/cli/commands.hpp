#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.hpp"

namespace hearsay::cli {

constexpr int exit_ok = 0;
constexpr int exit_failed = 1;  ///< A failed check, or bad input.
constexpr int exit_usage = 2;

/// Runs the command that the first argument names, reports whatever it throws, and returns the exit status.
int dispatch(const std::vector<std::string>& arguments);

// Each command is in commands/NAME.cpp and has a row in commands.cpp. It declares and parses its flags, then runs.
int new_command(Flags& flags);
int serve_command(Flags& flags);
int bots_command(Flags& flags);
int why_command(Flags& flags);
int reload_command(Flags& flags);
int health_command(Flags& flags);
int token_command(Flags& flags);
int path_command(Flags& flags);
int check_command(Flags& flags);
int bake_command(Flags& flags);
int test_command(Flags& flags);
int run_command(Flags& flags);
int train_command(Flags& flags);
int backup_command(Flags& flags);
int replay_command(Flags& flags);

}  // namespace hearsay::cli
