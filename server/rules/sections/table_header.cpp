#include "rules/sections/table_header.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

namespace hearsay::loading {
namespace {

constexpr size_t max_title_rows = 100, max_columns = 4096;

/// The same for "Think Rate" and "think_rate".
std::string folded(std::string_view name) {
    std::string text(name);
    for (char& letter : text)
        letter = letter == ' ' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

/// The separator that shows the key column soonest wins, and then the one that gives most columns.
TableHeader find_header(const SourceFile& file, const std::string& key_column) {
    TableHeader best;
    for (const char separator : {',', ';', '\t'}) {
        size_t rows = 0;
        read_csv(file, 0, separator, StrayQuotes::kept, [&](std::span<const CsvCell> cells, size_t end) {
            if (std::ranges::none_of(cells, [&](const CsvCell& cell) { return folded(cell.text) == key_column; }))
                return ++rows < max_title_rows;
            if (best.columns.empty() || end < best.end || (end == best.end && cells.size() > best.columns.size())) {
                best = {separator, end};
                for (const CsvCell& cell : cells) best.columns.push_back({cell});
            }
            return false;
        });
    }
    if (best.columns.empty())
        throw InputError(file.locate(0, 0), "this table needs a header with a column " + in_quotes(key_column) +
                                                ", within its first " + std::to_string(max_title_rows) + " rows");
    return best;
}

std::vector<std::string> spellings_of(std::string_view written, const std::vector<std::string>& known) {
    if (std::ranges::find(known, written) != known.end()) return {std::string(written)};
    std::vector<std::string> found;
    for (const std::string& name : known)
        if (folded(name) == folded(written)) found.push_back(name);
    return found;
}

std::vector<std::string> path_of(const CsvCell& title, const Location& where, const TableLayout& layout) {
    const std::string column = "the column " + in_quotes(title.text);
    std::vector<std::string> path;
    for (const auto part : std::views::split(title.text, '.')) {
        const std::string written(part.begin(), part.end());
        const auto known = path.empty() ? layout.keys : path.size() == 1 ? layout.names_under(path[0]) : std::nullopt;
        const std::vector<std::string> found = known ? spellings_of(written, *known) : std::vector{written};
        if (found.size() > 1)
            throw InputError(where, column + " could be " + in_quotes(found[0]) + " or " + in_quotes(found[1]));
        if (!found.empty() && !written.empty()) {
            path.push_back(found[0]);
            continue;
        }
        std::string advice = known ? suggestion(folded(written), *known) : "";
        const auto stats = spellings_of(written, layout.names_under("stats").value_or(path));
        if (path.empty() && !stats.empty()) advice = "; did you mean " + in_quotes("stats." + stats[0]) + "?";
        throw InputError(where,
                         column + " is unknown" + (advice.empty() ? "; start a column of notes with '#'" : advice));
    }
    return path;
}

/// Two columns clash if one is the other, or holds it, as `stats` does `stats.life`.
void refuse_clashes(const SourceFile& file, std::vector<TableColumn> columns) {
    std::erase_if(columns, [](const TableColumn& column) { return column.path.empty(); });
    std::ranges::stable_sort(columns, {}, &TableColumn::path);
    const auto clash = std::ranges::adjacent_find(columns, [](const TableColumn& outer, const TableColumn& inner) {
        return std::ranges::mismatch(outer.path, inner.path).in1 == outer.path.end();
    });
    if (clash == columns.end()) return;
    const CsvCell& second = clash[1].title;
    throw InputError(
        file.locate(second.offset, second.offset + second.text.size()),
        "the columns " + in_quotes(clash->title.text) + " and " + in_quotes(second.text) + " give the same key");
}

}  // namespace

TableHeader read_table_header(const SourceFile& file, const TableLayout& layout, const Limits& limits) {
    TableHeader header = find_header(file, layout.key_column);
    // A sheet that was once wider is saved with empty columns.
    while (header.columns.back().title.text.empty()) header.columns.pop_back();
    if (header.columns.size() > max_columns)
        throw InputError(file.locate(header.columns[0].title.offset, 0),
                         "a table may have up to " + std::to_string(max_columns) + " columns");
    for (TableColumn& column : header.columns) {
        const CsvCell& title = column.title;
        if (title.text.empty() || title.text.starts_with('#')) continue;
        const Location where = file.locate(title.offset, title.offset + title.text.size());
        if (static_cast<uint64_t>(std::ranges::count(title.text, '.')) >= limits.nesting_depth)
            throw InputError(where,
                             "the depth of this column is " + over_limit(limits.nesting_depth, "--max-nesting-depth"));
        column.path = path_of(title, where, layout);
    }
    refuse_clashes(file, header.columns);
    return header;
}

}  // namespace hearsay::loading
