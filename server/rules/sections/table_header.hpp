#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/yaml/csv_reader.hpp"
#include "rules/yaml/tree.hpp"

namespace hearsay::loading {

/// What the columns of one sort of table may be.
struct TableLayout {
    std::string key_column;         ///< The one that it must have, by which its header is found.
    std::vector<std::string> keys;  ///< What a column's name may start with.
    /// What may follow a key and a dot. Nothing, where the table may make up names.
    std::function<std::optional<std::vector<std::string>>(const std::string& key)> names_under;
};

struct TableColumn {
    CsvCell title;
    std::vector<std::string> path;  ///< `stats.life` has two parts. None for a column of notes, or with no title.
};

struct TableHeader {
    char separator = ',';
    size_t end = 0;  ///< The offset of the first row below it.
    std::vector<TableColumn> columns;
};

/// Finds the separator and the header row, and spells each column as the world does. Throws InputError.
TableHeader read_table_header(const SourceFile& file, const TableLayout& layout, const Limits& limits);

}  // namespace hearsay::loading
