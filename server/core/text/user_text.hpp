#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hearsay {

/// "; did you mean 'prey'?" for the nearest of `known`, or nothing when none is near.
std::string suggestion(std::string_view written, std::span<const std::string> known);

/// A user's text made safe for one line of a log or a terminal: control characters escaped, and cut when long.
std::string printable(std::string_view text);

/// As `printable`, at any length.
std::string escaped(std::string_view text);

/// `printable`, between single quotes.
inline std::string in_quotes(std::string_view text) { return "'" + printable(text) + "'"; }

}  // namespace hearsay
