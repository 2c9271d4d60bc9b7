#include "rules/yaml/csv_reader.hpp"

#include <csv.h>
#include <memory>
#include <vector>

namespace hearsay::loading {
namespace {

struct CsvRow {
    std::vector<CsvCell> cells;
    size_t cell_start = 0, next_byte = 0;
    bool is_complete = false;
};

std::string_view without_padding(std::string_view text) {
    for (size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\t", "\n", "\u00A0"}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

void end_cell(void* bytes, size_t size, void* data) {
    CsvRow& row = *static_cast<CsvRow*>(data);
    row.cells.push_back({std::string(without_padding({static_cast<const char*>(bytes), size})), row.cell_start});
    row.cell_start = row.next_byte;
}

void end_row(int /*terminator*/, void* data) {
    CsvRow& row = *static_cast<CsvRow*>(data);
    row.is_complete = true;
    row.cell_start = row.next_byte;
}

}  // namespace

void read_csv(const SourceFile& file, size_t from, char separator, StrayQuotes stray_quotes,
              const CsvRowVisitor& visit) {
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | (stray_quotes == StrayQuotes::refused ? CSV_STRICT | CSV_STRICT_FINI : 0));
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    csv_set_blk_size(&parser, size_t{1} << 16U);

    const std::string_view text = file.text();
    CsvRow row{.cell_start = from, .next_byte = from};
    const auto refuse = [&](const char* message) {
        return InputError(file.locate(row.cell_start, row.cell_start + 1), message);
    };
    // A byte at a time, since libcsv does not tell where a cell starts.
    while (row.next_byte < text.size()) {
        if (csv_parse(&parser, &text[row.next_byte++], 1, end_cell, end_row, &row) != 1)
            throw refuse("this cell has a stray '\"'; put the whole cell in quotes, and double each one inside it");
        if (!row.is_complete) continue;
        if (!visit(row.cells, row.next_byte)) return;
        row.cells.clear();
        row.is_complete = false;
    }
    if (csv_fini(&parser, end_cell, end_row, &row) != 0) throw refuse("this cell's '\"' is never closed");
    if (row.is_complete) visit(row.cells, text.size());
}

}  // namespace hearsay::loading
