#include "core/text/user_text.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "core/text/unicode.hpp"

namespace hearsay {
namespace {

constexpr char folded(char letter) {
    if (letter == '-' || letter == ' ') return '_';
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Damerau-Levenshtein distance: insertions, deletions, substitutions and adjacent swaps. Ignores case.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1);
    std::vector<size_t> last(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(last);
        last.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

/// Control codes, no-break and zero-width spaces, bidirectional marks and line separators.
bool disturbs_a_line(std::string_view character) {
    const auto first = static_cast<uint8_t>(character[0]);
    return first < 0x20 || first == 0x7F || (character >= "\xC2\x80" && character <= "\xC2\xA0") ||
           character == "\xE2\x80\x8B" || character == "\xEF\xBB\xBF" ||
           (character >= "\xE2\x80\xA8" && character <= "\xE2\x80\xAE") ||
           (character >= "\xE2\x81\xA6" && character <= "\xE2\x81\xA9");
}

std::string escaped_byte(char byte) {
    if (byte == '\n') return "\\n";
    if (byte == '\r') return "\\r";
    if (byte == '\t') return "\\t";
    return fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
}

}  // namespace

std::string suggestion(std::string_view written, std::span<const std::string> known) {
    constexpr size_t longest_compared = 100;
    if (written.size() > longest_compared) return {};
    const std::string* nearest = nullptr;
    size_t to_beat = std::clamp<size_t>((written.size() + 2) / 3, 1, 4) + 1;
    for (const std::string& name : known) {
        const auto [shorter, longer] = std::minmax({name.size(), written.size()});
        if (name == written || longer - shorter >= to_beat) continue;
        const size_t edits = edit_distance(written, name);
        if (edits >= to_beat || edits >= longer) continue;
        to_beat = edits;
        nearest = &name;
    }
    return nearest == nullptr ? "" : "; did you mean '" + printable(*nearest) + "'?";
}

std::string escaped(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const size_t size = character_size(text);
        const std::string_view character = text.substr(0, std::max<size_t>(size, 1));
        if (size == 0 || disturbs_a_line(character)) {
            for (const char byte : character) safe += escaped_byte(byte);
        } else {
            safe += character;
        }
        text.remove_prefix(character.size());
    }
    return safe;
}

std::string printable(std::string_view text) {
    constexpr size_t longest = 200;
    size_t kept = 0;
    while (kept < std::min(text.size(), longest)) kept += std::max<size_t>(character_size(text.substr(kept)), 1);
    return escaped(text.substr(0, kept)) + (kept < text.size() ? "..." : "");
}

}  // namespace hearsay
