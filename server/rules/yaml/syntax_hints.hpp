#pragma once

#include <string>

#include "rules/yaml/source_file.hpp"

namespace hearsay::loading {

/// Turns yaml-cpp's complaint, which is often about a later line and in its own terms, into the likely slip.
Diagnostic explain_syntax_error(const SourceFile& file, size_t offset, const std::string& complaint);

/// Where the quote that opens at `opening` closes, or npos.
size_t closing_quote(std::string_view text, size_t opening);

}  // namespace hearsay::loading
