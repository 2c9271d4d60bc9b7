#include "rules/sections/table_file.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "rules/language/local_number.hpp"
#include "rules/sections/keys.hpp"

namespace hearsay::loading {
namespace {

constexpr std::string_view axes = "xyz";

bool is_blank_or_comment(std::span<const CsvCell> cells) {
    const auto first = std::ranges::find_if(cells, [](const CsvCell& cell) { return !cell.text.empty(); });
    return first == cells.end() || (first == cells.begin() && first->text.starts_with('#'));
}

class TableReader {
public:
    TableReader(const SourceFile& file, TableOf rows, const TableLayout& layout, YamlDocuments& documents,
                const Limits& limits, DiagnosticSink& sink)
        : file_(file),
          rows_(rows),
          header_(read_table_header(file, layout, limits)),
          documents_(documents),
          limits_(limits),
          sink_(sink),
          at_key_(scalar("at", 0)) {
        for (const TableColumn& column : header_.columns) {
            std::vector<const YamlNode*>& keys = keys_.emplace_back();
            for (const std::string& part : column.path) keys.push_back(scalar(part, column.title));
        }
    }

    const YamlNode* read() {
        find_decimal_marks();
        YamlNode& all = add(rows_ == TableOf::kinds ? YamlNode::Type::mapping : YamlNode::Type::list, 0);
        for_each_row([&](std::span<const CsvCell> cells) { read_row(cells, all); });
        YamlNode& top = add(YamlNode::Type::mapping, 0);
        top.entries.push_back({scalar(rows_ == TableOf::kinds ? "kinds" : "spawn", 0), &all});
        return &top;
    }

private:
    template <class Visit>
    void for_each_row(Visit visit) const {
        read_csv(file_, header_.end, header_.separator, StrayQuotes::refused,
                 [&](std::span<const CsvCell> cells, size_t) {
                     if (!is_blank_or_comment(cells)) visit(cells);
                     return true;
                 });
    }

    /// Also counts the rows, so that too many are refused before any is kept.
    void find_decimal_marks() {
        uint64_t rows = 0;
        for_each_row([&](std::span<const CsvCell> cells) {
            if (++rows > limits_.entities)
                throw InputError(where(cells[0]),
                                 "the rows of this table are " + over_limit(limits_.entities, "--max-entities"));
            for (size_t at = 0; at < std::min(cells.size(), keys_.size()); ++at) {
                if (keys_[at].empty()) continue;
                const LocalNumber number(cells[at].text);
                has_points_ |= number.with_point && !number.with_comma;
                has_commas_ |= number.with_comma && !number.with_point;
            }
        });
    }

    void read_row(std::span<const CsvCell> cells, YamlNode& all) {
        YamlNode& row = add(YamlNode::Type::mapping, cells[0].offset);
        inner_mappings_.clear();
        const YamlNode* name = nullptr;
        std::array<const YamlNode*, axes.size()> place{};
        for (size_t at = 0; at < cells.size(); ++at) {
            const CsvCell& cell = cells[at];
            if (cell.text.empty()) continue;
            if (at >= keys_.size() || header_.columns[at].title.text.empty())
                return sink_.error(
                    where(cell),
                    in_quotes(cell.text) + " is under no column's name; a cell that holds the separator needs quotes");
            if (keys_[at].empty()) continue;
            const TableColumn& column = header_.columns[at];
            const std::string& key = column.path.back();
            if (column.path.size() == 1 && rows_ == TableOf::kinds && key == "name") {
                name = scalar(cell.text, cell.offset);
            } else if (column.path.size() == 1 && key.size() == 1 && axes.find(key) != std::string_view::npos) {
                place[axes.find(key)] = value_of(cell, column);
            } else {
                put(row, keys_[at], value_of(cell, column));
            }
        }
        if (place != decltype(place){}) put_place(row, place);
        if (rows_ == TableOf::kinds && name == nullptr) return sink_.error(where(cells[0]), "this row has no 'name'");
        all.entries.push_back({name, &row});
    }

    void put(YamlNode& row, std::span<const YamlNode* const> keys, const YamlNode* value) {
        YamlNode* holder = &row;
        for (const YamlNode* key : keys.first(keys.size() - 1)) {
            YamlNode*& inner = inner_mappings_[{holder, key->text}];
            if (inner == nullptr) {
                inner = &add(YamlNode::Type::mapping, value->offset);
                holder->entries.push_back({key, inner});
            }
            holder = inner;
        }
        holder->entries.push_back({keys.back(), value});
    }

    void put_place(YamlNode& row, std::span<const YamlNode* const> place) {
        if (place[0] == nullptr || place[1] == nullptr)
            return sink_.error(row.where(), "a place needs both 'x' and 'y'");
        if (row.find("at") != nullptr) return sink_.error(row.where(), "give 'at', or 'x' and 'y', not both");
        YamlNode& list = add(YamlNode::Type::list, place[0]->offset);
        for (const YamlNode* number : place)
            if (number != nullptr) list.entries.push_back({nullptr, number});
        row.entries.push_back({at_key_, &list});
    }

    const YamlNode* value_of(const CsvCell& cell, const TableColumn& column) {
        if (cell.text.starts_with('[') || cell.text.starts_with('{')) return parsed(cell.text, cell);
        if (column.path == std::vector<std::string>{"tags"}) {
            std::string tags = "[" + cell.text + "]";
            std::ranges::replace(tags, ';', ',');
            return parsed(tags, cell);
        }
        const LocalNumber number(cell.text);
        bool takes_comma = !number.with_point;
        if (number.is_ambiguous()) {
            takes_comma = has_commas_;
            // A program that writes commas between cells writes points in numbers.
            const bool is_plain = header_.separator == ',' && !has_commas_ && *number.with_point == cell.text;
            if (has_points_ == has_commas_ && !is_plain)
                sink_.error(where(cell), in_quotes(cell.text) + " in the column " + in_quotes(column.title.text) +
                                             " could be " + *number.with_point + " or " + *number.with_comma +
                                             "; write it with no mark between thousands, or with a fourth decimal");
        }
        return scalar((takes_comma ? number.with_comma : number.with_point).value_or(cell.text), cell);
    }

    const YamlNode* parsed(const std::string& yaml, const CsvCell& cell) {
        return documents_.parse_value(yaml, file_, cell.offset, where(cell), limits_, sink_);
    }

    Location where(const CsvCell& cell) const { return file_.locate(cell.offset, cell.offset + cell.text.size()); }

    YamlNode& add(YamlNode::Type type, size_t offset) {
        return documents_.add({.type = type, .file = &file_, .offset = offset});
    }

    YamlNode* scalar(const std::string& text, size_t offset) {
        return &documents_.add({.type = YamlNode::Type::scalar, .text = text, .file = &file_, .offset = offset});
    }

    /// Text that is not as it was written cannot be found in the file, and so carries its place.
    const YamlNode* scalar(const std::string& text, const CsvCell& cell) {
        YamlNode* node = scalar(text, cell.offset);
        if (text != cell.text) node->outside_yaml = documents_.keep(where(cell));
        return node;
    }

    const SourceFile& file_;
    TableOf rows_;
    TableHeader header_;
    YamlDocuments& documents_;
    const Limits& limits_;
    DiagnosticSink& sink_;
    const YamlNode* at_key_;
    std::vector<std::vector<const YamlNode*>> keys_;  ///< Each column's path, which all rows share.
    std::map<std::pair<const YamlNode*, std::string_view>, YamlNode*> inner_mappings_;  ///< Of the present row.
    bool has_points_ = false, has_commas_ = false;  ///< As the decimal mark, in a number that has one reading.
};

}  // namespace

const YamlNode* read_table(const SourceFile& file, TableOf rows, const decltype(TableLayout::names_under)& names_under,
                           YamlDocuments& documents, const Limits& limits, DiagnosticSink& sink) {
    const bool of_kinds = rows == TableOf::kinds;
    TableLayout layout{of_kinds ? "name" : "kind", keys_of(of_kinds ? "kind" : "spawn").keys, names_under};
    if (of_kinds) {
        layout.keys.emplace_back("name");
    } else {
        layout.keys.insert(layout.keys.end(), {"x", "y", "z"});
    }
    return TableReader(file, rows, layout, documents, limits, sink).read();
}

}  // namespace hearsay::loading
