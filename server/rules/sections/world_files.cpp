#include "rules/sections/world_files.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/text/user_text.hpp"
#include "rules/language/literals.hpp"
#include "rules/sections/keys.hpp"

namespace hearsay::loading {

WorldFiles::WorldFiles(const std::string& path, Files& files, YamlDocuments& documents, DiagnosticSink& sink)
    : files_(files), documents_(documents), sink_(sink) {
    read(path, {});
    if (!all_read_) sink.stop_on_errors();
    const size_t errors_before = sink.error_count();
    for (const PendingTable& table : tables_) read(table);
    if (sink.error_count() > errors_before) sink.stop_on_errors();
}

void WorldFiles::read(const PendingTable& table) {
    try {
        const SourceFile& file = documents_.keep(table.path, files_.text(table.path, table.asked_at));
        const auto names = [this](const std::string& key) { return names_under(key); };
        const Value top(read_table(file, table.rows, names, documents_, files_.limits(), sink_), "", sink_);
        tops_[table.top] = top.fields(keys_of("world"));
    } catch (const InputError& failure) {
        sink_.add(failure);
    }
}

std::optional<std::vector<std::string>> WorldFiles::names_under(const std::string& key) const {
    for (const char* mapping : {"sight", "memory", "far_think", "rays", "steering", "every"})
        if (key == mapping) return keys_of(key).keys;
    if (key != "stats" && key != "drift" && key != "replace") return std::nullopt;
    std::vector<std::string> names;
    for (const Definition& entry : definitions(key == "replace" ? "behaviors" : "stats")) names.push_back(entry.name());
    return names;
}

void WorldFiles::read(const std::string& path, const Location& asked_at) {
    const YamlNode* node = nullptr;
    try {
        node = documents_.parse(path, files_.text(path, asked_at), files_.limits(), sink_);
    } catch (const InputError& failure) {
        sink_.add(failure);
    }
    const Value top(node, "", sink_);
    const bool is_root = including_.empty();
    if (!top.is(YamlNode::Type::mapping)) {
        if (!top.is(YamlNode::Type::nothing)) {
            top.error("a world file is a mapping, with keys such as 'format', 'map' and 'kinds'");
        } else if (is_root) {
            sink_.error({path, 1, 1}, "the file is empty; a world needs at least 'format: 1' and a 'map'");
        } else {
            return;
        }
        all_read_ = false;
        return;
    }

    if (const Value format = top.peek("format"); format && parse_number(format.node().text) != 1) {
        format.must_be("1, the only format that this version reads");
        all_read_ = false;
        return;
    }
    const Fields fields = top.fields(keys_of("world"));
    including_.push_back(resolve_relative_path("", path));
    const Value includes = fields["include"];
    for (const Value& name : includes.is(YamlNode::Type::scalar) ? std::vector{includes} : includes.list())
        include(name, path);
    including_.pop_back();
    tops_.push_back(fields);
}

void WorldFiles::include(const Value& entry, const std::string& from) {
    Value name = entry;
    std::optional<size_t> table_of;
    if (entry.is(YamlNode::Type::mapping)) {
        const Fields fields = entry.fields(keys_of("included_table"));
        name = fields.required("file");
        table_of = fields.required("as").choice({"kinds", "spawn"});
        all_read_ = all_read_ && table_of;
    }
    const std::optional<std::string_view> written = name.text("a file's name");
    const std::string path = resolve_relative_path(from, written.value_or(""));
    const uint64_t limit = files_.limits().include_depth;
    if (!written) {
        all_read_ = false;
    } else if (entry.is(YamlNode::Type::mapping)) {
        if (!table_of || !seen_.insert(path + "\n" + std::to_string(*table_of)).second) return;
        tables_.push_back({path, name.where(), table_of == 0U ? TableOf::kinds : TableOf::spawns, tops_.size()});
        tops_.emplace_back(Value(nullptr, "", sink_), true);
    } else if (path.ends_with(".csv") || path.ends_with(".tsv")) {
        name.error("say what a table holds, as in {file: " + printable(*written) + ", as: kinds}, or 'as: spawn'");
        all_read_ = false;
    } else if (auto open = std::ranges::find(including_, path); open != including_.end()) {
        std::string loop;
        for (; open != including_.end(); ++open) loop += printable(*open) + " -> ";
        name.error("these files include each other in a cycle: " + loop + printable(path));
    } else if (including_.size() > limit) {
        name.error("the depth of includes here is " + over_limit(limit, "--max-include-depth"));
        all_read_ = false;
    } else if (seen_.insert(path).second) {
        read(path, name.where());
    }
}

Value WorldFiles::single(std::string_view key) const {
    Value first = tops_.front()[key];
    for (const Fields& top : std::span(tops_).subspan(1)) {
        if (first) {
            top[key].error(in_quotes(key) + " is given twice; the first is at " + file_and_line(first.where()));
        } else {
            first = top[key];
        }
    }
    return first;
}

std::vector<Definition> WorldFiles::definitions(std::string_view key) const {
    std::vector<Definition> all;
    std::map<std::string_view, const YamlNode*> first_keys;
    for (const Fields& top : tops_) {
        for (const Definition& entry : top[key].definitions()) {
            if (!check_name(entry.key)) continue;
            if (const auto [first, is_first] = first_keys.emplace(entry.name(), &entry.key.node()); is_first) {
                all.push_back(entry);
            } else {
                entry.key.error(in_quotes(entry.name()) + " is defined twice; the first is at " +
                                file_and_line(first->second->where()));
            }
        }
    }
    return all;
}

std::vector<Value> WorldFiles::list(std::string_view key) const {
    std::vector<Value> all;
    for (const Fields& top : tops_) {
        const std::vector<Value> items = top[key].list();
        all.insert(all.end(), items.begin(), items.end());
    }
    return all;
}

bool check_name(const Value& name) {
    const std::optional<std::string_view> text = name.text("a name");
    if (!text) return false;
    if (is_name(*text)) return true;
    name.error(in_quotes(*text) + " cannot be a name; use up to " + std::to_string(max_name_length) +
               " letters, digits, '_' and '-'");
    return false;
}

std::string file_and_line(const Location& where) { return printable(where.file) + ":" + std::to_string(where.line); }

}  // namespace hearsay::loading
