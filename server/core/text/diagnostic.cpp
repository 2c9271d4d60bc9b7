#include "core/text/diagnostic.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/text/unicode.hpp"
#include "core/text/user_text.hpp"

namespace hearsay {
namespace {

/// Removes and returns the first `count` characters, made safe for a terminal.
std::string take_characters(std::string_view& text, int count) {
    std::string taken;
    for (; count > 0 && !text.empty(); --count) {
        const size_t size = std::max<size_t>(character_size(text), 1);
        taken += text[0] == '\t' ? " " : escaped(text.substr(0, size));
        text.remove_prefix(size);
    }
    return taken;
}

/// A long line is cut to the part around the range.
std::string underlined(std::string_view line, const Location& where) {
    constexpr int context = 100;
    const int lead = std::max(where.column - 1, 0);
    const int skipped = std::max(lead - context, 0);
    take_characters(line, skipped);
    const std::string before = (skipped > 0 ? "..." : "") + take_characters(line, lead - skipped);
    const std::string stretch = take_characters(line, std::clamp(where.length, 1, context));
    const std::string rest = take_characters(line, context);

    std::string number = std::to_string(where.line);
    if (number.size() < 5) number.insert(0, 5 - number.size(), ' ');
    std::string text = "\n" + number + " | " + before + stretch + rest + (line.empty() ? "" : "...");
    if (where.column == 0) return text;
    text += "\n" + std::string(number.size(), ' ') + " | ";
    text.append(static_cast<size_t>(character_count(before)), ' ').append("^");
    return text.append(static_cast<size_t>(std::max(character_count(stretch) - 1, 0)), '~');
}

std::string describe_all(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + describe(diagnostic);
    return text;
}

}  // namespace

std::string describe(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    std::string text = escaped(where.file);
    if (where.line > 0) text += ":" + std::to_string(where.line);
    if (where.line > 0 && where.column > 0) text += ":" + std::to_string(where.column);
    if (!text.empty()) text += ": ";
    text += diagnostic.severity == Severity::error ? "error: " : "warning: ";
    text += escaped(diagnostic.message);
    return diagnostic.source_line.empty() ? text : text + underlined(diagnostic.source_line, where);
}

InputError::InputError(Location where, std::string message)
    : InputError(std::vector<Diagnostic>{{.where = std::move(where), .message = std::move(message)}}) {}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(describe_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace hearsay
