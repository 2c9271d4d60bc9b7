#pragma once

#include <string>

#include "rules/yaml/source_file.hpp"

namespace hearsay::loading {

/// Turns a yaml-cpp error, which often points at a later line and is obscure, into the likely mistake.
Diagnostic explain_syntax_error(const SourceFile& file, size_t offset, const std::string& complaint);

/// Where the quote that opens at `opening` closes, or npos.
size_t closing_quote(std::string_view text, size_t opening);

}  // namespace hearsay::loading
