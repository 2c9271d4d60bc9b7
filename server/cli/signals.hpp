#pragma once

namespace hearsay::cli {

/// From now on SIGINT and SIGTERM only make `is_stop_requested` true. A second SIGINT ends the process.
void catch_stop_signals();
bool is_stop_requested();

/// From now on a write past `ulimit -f` fails, as on a full disk, and does not end the process.
void survive_file_size_limit();

/// From now on SIGHUP only makes the next `take_hangup` true.
void catch_hangups();
bool take_hangup();

}  // namespace hearsay::cli
