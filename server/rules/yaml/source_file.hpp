#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text/diagnostic.hpp"

namespace hearsay::loading {

/// A file's text, indexed so that a byte offset becomes a line and a column quickly, however long the lines.
class SourceFile {
public:
    SourceFile(std::string path, std::string text);

    const std::string& path() const { return path_; }
    std::string_view text() const { return text_; }

    /// The range is cut at the end of its first line.
    Location locate(size_t from, size_t to) const;

    /// Counted from 1, and without its line end.
    std::string_view line(int number) const;

private:
    int characters_before(size_t offset) const;

    std::string path_, text_;
    std::vector<size_t> line_starts_{0};
    std::vector<int> characters_before_block_{0};
};

}  // namespace hearsay::loading
