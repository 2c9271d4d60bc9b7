#pragma once

#include <functional>
#include <span>
#include <string>

#include "rules/yaml/source_file.hpp"

namespace hearsay::loading {

struct CsvCell {
    std::string text;   ///< Without quotes, or white space at its ends.
    size_t offset = 0;  ///< Of its start in the file.
};

/// Returns whether to go on. `end` is the offset after the row.
using CsvRowVisitor = std::function<bool(std::span<const CsvCell> cells, size_t end)>;

enum class StrayQuotes : bool { refused, kept };

/// Visits each row from the offset `from`. Throws InputError at a quote that is refused.
void read_csv(const SourceFile& file, size_t from, char separator, StrayQuotes stray_quotes,
              const CsvRowVisitor& visit);

}  // namespace hearsay::loading
