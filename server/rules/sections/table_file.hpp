#pragma once

#include "rules/sections/table_header.hpp"

namespace hearsay::loading {

enum class TableOf : uint8_t { kinds, spawns };

/// Reads a CSV file as the top level of a world file that says the same. Throws InputError, or reports to `sink`.
const YamlNode* read_table(const SourceFile& file, TableOf rows, const decltype(TableLayout::names_under)& names_under,
                           YamlDocuments& documents, const Limits& limits, DiagnosticSink& sink);

}  // namespace hearsay::loading
