#include "rules/yaml/tree.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "rules/yaml/tree_builder.hpp"

namespace hearsay::loading {

const YamlNode* YamlNode::find(std::string_view key) const {
    if (type != Type::mapping) return nullptr;
    for (const YamlEntry& entry : entries)
        if (entry.key->text == key) return entry.value;
    return nullptr;
}

Location YamlNode::where(size_t from, size_t to) const {
    if (outside_yaml != nullptr) return *outside_yaml;
    // Quoting and folding add characters and change white space, but keep the others in order.
    size_t start = std::string_view::npos;
    size_t next = offset;
    for (size_t index = 0; index < std::min(to, text.size()); ++index) {
        if (text[index] == ' ' || text[index] == '\n' || text[index] == '\t') continue;
        const size_t found = file->text().find(text[index], next);
        if (found == std::string_view::npos) break;
        if (index >= from) start = std::min(start, found);
        next = found + 1;
    }
    return file->locate(std::min(start, next), next);
}

const YamlNode* YamlDocuments::parse(std::string path, std::string text, const Limits& limits, DiagnosticSink& sink) {
    return build_tree(keep(std::move(path), std::move(text)), nodes_, limits, sink);
}

const YamlNode* YamlDocuments::parse_value(std::string text, const SourceFile& file, size_t offset,
                                           const Location& place, Limits limits, DiagnosticSink& sink) {
    limits.alias_nodes = 0;  // The limit is for a file, and a table may have millions of cells.
    const size_t first = nodes_.size();
    const YamlNode* root = nullptr;
    try {
        DiagnosticSink own;
        root = build_tree(SourceFile(file.path(), std::move(text)), nodes_, limits, own);
        own.stop_on_errors();
    } catch (const InputError& failure) {
        sink.error(place, failure.diagnostics().front().message);
    }
    if (root == nullptr) root = &add({});
    const Location* kept = keep(place);
    for (size_t at = first; at < nodes_.size(); ++at) {
        nodes_[at].file = &file;
        nodes_[at].offset = offset;
        nodes_[at].outside_yaml = kept;
    }
    return root;
}

const YamlNode* YamlDocuments::merge(const YamlNode* under, const YamlNode* over) {
    if (under->type != YamlNode::Type::mapping) return over;
    if (over->type != YamlNode::Type::mapping && over->type != YamlNode::Type::nothing) return over;

    YamlNode merged = *over;
    merged.type = YamlNode::Type::mapping;
    merged.entries = under->entries;
    std::map<std::string_view, size_t> indexes;
    for (const YamlEntry& entry : under->entries) indexes.emplace(entry.key->text, indexes.size());
    for (const YamlEntry& entry : over->entries) {
        if (const auto entry_at = indexes.find(entry.key->text); entry_at != indexes.end()) {
            YamlEntry& shared = merged.entries[entry_at->second];
            shared = {entry.key, merge(shared.value, entry.value)};
        } else {
            merged.entries.push_back(entry);
        }
    }
    return &nodes_.emplace_back(std::move(merged));
}

}  // namespace hearsay::loading
