#include "rules/yaml/source_file.hpp"

#include <algorithm>
#include <utility>

#include "core/text/unicode.hpp"

namespace hearsay::loading {
namespace {

constexpr size_t block_bytes = 256;

}  // namespace

SourceFile::SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
    for (size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
        line_starts_.push_back(end + 1);
    for (size_t start = 0; start < text_.size(); start += block_bytes) {
        const int in_block = character_count(std::string_view(text_).substr(start, block_bytes));
        characters_before_block_.push_back(characters_before_block_.back() + in_block);
    }
}

int SourceFile::characters_before(size_t offset) const {
    const size_t rest = offset % block_bytes;
    return characters_before_block_[offset / block_bytes] + character_count(text().substr(offset - rest, rest));
}

Location SourceFile::locate(size_t from, size_t to) const {
    from = std::min(from, text_.empty() ? 0 : text_.size() - (text_.back() == '\n' ? 1 : 0));
    const auto number = static_cast<int>(std::ranges::upper_bound(line_starts_, from) - line_starts_.begin());
    const size_t start = line_starts_[static_cast<size_t>(number - 1)];
    to = std::clamp(to, from, start + line(number).size());
    const int before = characters_before(from);
    return {path_, number, before - characters_before(start) + 1, characters_before(to) - before};
}

std::string_view SourceFile::line(int number) const {
    const auto next = static_cast<size_t>(number);
    const size_t start = line_starts_[next - 1];
    return text().substr(start, (next < line_starts_.size() ? line_starts_[next] - 1 : text_.size()) - start);
}

}  // namespace hearsay::loading
