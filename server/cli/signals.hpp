#pragma once

namespace hearsay::cli {

/// For graceful shutdown: SIGINT and SIGTERM only set `is_stop_requested`. A second SIGINT kills the process.
void catch_stop_signals();
bool is_stop_requested();

/// Ignores SIGXFSZ, so that a write past `ulimit -f` fails as on a full disk instead of killing the process.
void survive_file_size_limit();

/// Makes SIGHUP only set a flag, which `take_hangup` reads and clears.
void catch_hangups();
bool take_hangup();

}  // namespace hearsay::cli
