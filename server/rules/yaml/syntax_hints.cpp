#include "rules/yaml/syntax_hints.hpp"

#include <optional>
#include <vector>

namespace hearsay::loading {
namespace {

constexpr size_t nowhere = std::string_view::npos;

bool follows_one_of(std::string_view text, size_t at, std::string_view characters) {
    return at == 0 || characters.find(text[at - 1]) != nowhere;
}

/// The first quote that runs past its line, or else the last bracket left open, among those that start before `end`.
std::optional<size_t> unclosed_opening(std::string_view text, size_t end) {
    std::vector<size_t> brackets;
    for (size_t at = 0; at < text.size(); ++at) {
        const char mark = text[at];
        if (mark == '#' && follows_one_of(text, at, " \t\n")) {
            at = text.find('\n', at);
            if (at == nowhere) break;
        } else if ((mark == '"' || mark == '\'') && follows_one_of(text, at, " \n[{,")) {
            const size_t closing = closing_quote(text, at);
            if (at <= end && (closing == nowhere || text.substr(at, closing - at).find('\n') != nowhere)) return at;
            if (closing == nowhere) break;
            at = closing;
        } else if (mark == '[' || mark == '{') {
            brackets.push_back(at);
        } else if ((mark == ']' || mark == '}') && !brackets.empty()) {
            if (text[brackets.back()] != (mark == ']' ? '[' : '{')) break;
            brackets.pop_back();
        }
    }
    while (!brackets.empty() && brackets.back() > end) brackets.pop_back();
    return brackets.empty() ? std::nullopt : std::optional(brackets.back());
}

/// The last one outside a comment, up to the end of that line.
std::optional<Location> no_break_space(const SourceFile& file, int last_line) {
    for (int number = last_line; number > 0; --number) {
        const std::string_view line = file.line(number);
        const size_t found = line.substr(0, line.find('#')).find("\xC2\xA0");
        if (found == nowhere) continue;
        const size_t offset = static_cast<size_t>(line.data() - file.text().data()) + found;
        return file.locate(offset, offset + 2);
    }
    return std::nullopt;
}

bool has_colon_in_call(std::string_view line) {
    const size_t call = line.find('(');
    return call != nowhere && line.find(": ", call) < line.find(')', call);
}

}  // namespace

size_t closing_quote(std::string_view text, size_t opening) {
    const char quote = text[opening];
    for (size_t at = opening + 1; at < text.size(); ++at) {
        if (quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''") {
            ++at;
        } else if (text[at] == quote) {
            return at;
        }
    }
    return nowhere;
}

Diagnostic explain_syntax_error(const SourceFile& file, size_t offset, const std::string& complaint) {
    const Location where = file.locate(offset, offset + 1);
    const std::string_view line = file.line(where.line);
    if (const size_t tab = line.find('\t'); tab < line.find_first_not_of(" \t"))
        return {{file.path(), where.line, static_cast<int>(tab) + 1, 1}, "YAML is indented with spaces, not tabs"};
    if (const auto odd = no_break_space(file, where.line))
        return {*odd, "this is a no-break space; replace it with an ordinary one"};
    if (const auto opening = unclosed_opening(file.text(), offset)) {
        const char mark = file.text()[*opening];
        const std::string what = mark == '[' || mark == '{' ? std::string{'\'', mark, '\''} : "quote";
        return {file.locate(*opening, *opening + 1), "this " + what + " is not closed"};
    }
    const std::string message = "this is not valid YAML (" + complaint + ")";
    if (file.text().substr(std::min(offset, file.text().size())).starts_with('?'))
        return {where, "inside {} or [], put quotes around text that has a '?' in it"};
    if (has_colon_in_call(line)) return {where, message + "; put quotes around an expression that has ': ' in it"};
    if (complaint == "illegal map value" || complaint == "end of map not found")
        return {where, message + "; check the indentation and the colons up to here, and quote text that has ': '"};
    return {where, message};
}

}  // namespace hearsay::loading
