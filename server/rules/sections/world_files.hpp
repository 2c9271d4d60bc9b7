#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "rules/sections/table_file.hpp"
#include "rules/yaml/value.hpp"

namespace hearsay::loading {

/// A world's root file and all that it includes, seen as one top level. What a file includes comes before it.
class WorldFiles {
public:
    /// Throws InputError when some file cannot be read, since the names that it defines would all seem misspelt.
    WorldFiles(const std::string& path, Files& files, YamlDocuments& documents, DiagnosticSink& sink);

    const Fields& root() const { return tops_.back(); }

    /// A key that only one file may have.
    Value single(std::string_view key) const;

    /// A section of named things. Reports, and leaves out, a name that is malformed or defined twice.
    std::vector<Definition> definitions(std::string_view key) const;

    std::vector<Value> list(std::string_view key) const;

private:
    /// A table is read after all the YAML, whose names tell how its columns are spelt.
    struct PendingTable {
        std::string path;
        Location asked_at;
        TableOf rows;
        size_t top;  ///< Its index in `tops_`.
    };

    void read(const std::string& path, const Location& asked_at);
    void read(const PendingTable& table);
    void include(const Value& entry, const std::string& from);
    std::optional<std::vector<std::string>> names_under(const std::string& key) const;

    Files& files_;
    YamlDocuments& documents_;
    DiagnosticSink& sink_;
    std::vector<Fields> tops_;
    std::vector<PendingTable> tables_;
    std::vector<std::string> including_;
    std::set<std::string> seen_;
    bool all_read_ = true;
};

/// Reports a name that has anything but letters, digits, `_` and `-`.
bool check_name(const Value& name);

/// "wolves.yaml:12"
std::string file_and_line(const Location& where);

}  // namespace hearsay::loading
