#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/bake_hooks.hpp"
#include "core/limits.hpp"
#include "core/text/diagnostic.hpp"

namespace hearsay {

/// Bytes by path.
using FileContents = std::map<std::string, std::string>;

/// Reads a world's files, from disk or from memory, and caches them. All loading goes through it.
class Files {
public:
    /// Reads the disk.
    explicit Files(Limits limits = {});

    /// Reads `contents` and never the disk.
    explicit Files(FileContents contents, Limits limits = {});

    /// Throws InputError at `asked_at` when the file is missing, unreadable or over the limit.
    const std::string& bytes(const std::string& path, const Location& asked_at = {});

    /// The bytes of `path` as written inside the file `from`. Throws InputError at `from`, and opens nothing, if it
    /// leads out of that file's folder, even by a symbolic link.
    const std::string& bytes_beside(const std::string& from, const std::string& path);

    /// As UTF-8 with \n line ends and no byte order mark, whatever it was saved as. Refuses a binary file.
    std::string text(const std::string& path, const Location& asked_at = {});

    /// The paths in `folder` that end in `suffix`, normalised and sorted. None for a folder that cannot be listed.
    std::vector<std::string> list(const std::string& folder, std::string_view suffix) const;

    /// Fills in the source line of each diagnostic whose file was read here.
    void quote(std::vector<Diagnostic>& diagnostics) const;

    const FileContents& read() const { return read_; }
    const Limits& limits() const { return limits_; }

    BakeHooks bake_hooks;  ///< For a 3D level among the files.

private:
    Limits limits_;
    bool on_disk_;
    FileContents available_;
    FileContents read_;
};

/// `path` as written inside the file `from`: relative to that file's folder, and normalised.
std::string resolve_relative_path(std::string_view from, std::string_view path);

}  // namespace hearsay
