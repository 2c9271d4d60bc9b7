#include "space/map_text.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/text/user_text.hpp"
#include "space/terrain.hpp"

namespace hearsay {

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

void check_map_size(double width, double height, const Limits& limits, const Location& where) {
    std::string problem;
    if (!(width >= 1 && height >= 1))
        problem = "; it needs at least one";
    else if (width * height > static_cast<double>(limits.map_tiles))
        problem = fmt::format(", over the limit of {} tiles; raise it with --max-map-tiles", limits.map_tiles);
    else if (std::max(width, height) > Terrain::max_side)
        problem = fmt::format(", and no side can be longer than {}; use larger tiles", Terrain::max_side);
    else
        return;
    throw InputError(where, fmt::format("the map is {:.15g} by {:.15g} tiles{}", width, height, problem));
}

std::optional<std::string_view> NonBlankLines::next() {
    while (!rest_.empty()) {
        const std::string_view whole = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(whole.size() + 1, rest_.size()));
        ++lines_read_;
        if (trimmed(whole).empty()) continue;
        line_ = trimmed(whole);
        indent_ = line_.data() - whole.data();
        lines_before_ = lines_read_ - 1;
        return line_;
    }
    return std::nullopt;
}

Location NonBlankLines::where(size_t offset, size_t length) const {
    return {start_.file, start_.line + lines_before_, start_.column + static_cast<int>(indent_ + offset),
            static_cast<int>(length)};
}

}  // namespace hearsay
