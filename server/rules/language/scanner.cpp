#include "rules/language/scanner.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rules/language/literals.hpp"
#include "rules/yaml/diagnostic_sink.hpp"

namespace hearsay::loading {
namespace {

/// Includes the unit and any other trailing letters, so that `5m` is one invalid number.
size_t end_of_number(std::string_view text, size_t at) {
    for (++at; at < text.size(); ++at) {
        const bool exponent_sign = (text[at] == '-' || text[at] == '+') && (text[at - 1] == 'e' || text[at - 1] == 'E');
        if (!is_word_letter(text[at]) && text[at] != '.' && !exponent_sign) break;
    }
    return at;
}

std::string syntax_hint(std::string_view found) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 9> meant{{{"=", "=="},
                                                                                  {"&&", "and"},
                                                                                  {"||", "or"},
                                                                                  {"!", "not"},
                                                                                  {"AND", "and"},
                                                                                  {"OR", "or"},
                                                                                  {"<>", "!="},
                                                                                  {"=>", ">="},
                                                                                  {"=<", "<="}}};
    for (const auto& [habit, ours] : meant)
        if (found == habit) return "; did you mean " + in_quotes(ours) + "?";
    return {};
}

}  // namespace

Token Scanner::scan(size_t from) const {
    constexpr std::array<std::string_view, 13> pairs{
        "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "&&", "||", "<>", "=>", "=<"};
    from = std::min(text_.find_first_not_of(" \t\n", from), text_.size());
    const std::string_view rest = text_.substr(from);
    if (rest.empty()) return {Token::Type::end, rest, from};
    if (is_digit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])))
        return {Token::Type::number, rest.substr(0, end_of_number(rest, 0)), from};
    if (is_word_letter(rest[0]))
        return {Token::Type::word, {rest.begin(), std::ranges::find_if_not(rest, is_word_letter)}, from};
    const bool is_pair = std::ranges::find(pairs, rest.substr(0, 2)) != pairs.end();
    return {Token::Type::symbol, rest.substr(0, is_pair ? 2 : 1), from};
}

Token Scanner::take() {
    end_of_last_ = next_.to();
    return std::exchange(next_, scan(end_of_last_));
}

bool Scanner::accept(std::string_view text) {
    if (next_.text != text) return false;
    take();
    return true;
}

void Scanner::expect(std::string_view text) {
    if (!accept(text)) fail_expecting(in_quotes(text));
}

void Scanner::expect_end() const {
    if (next_.type != Token::Type::end) fail_expecting("an operator or the end");
}

Token Scanner::take_name() {
    const std::string_view rest = text_.substr(next_.from);
    const std::string_view name{
        rest.begin(), std::ranges::find_if(rest, [](char letter) { return !is_word_letter(letter) && letter != '-'; })};
    if (name.empty())
        fail_expecting(rest.starts_with('"') || rest.starts_with('\'') ? "a name without quotes" : "a name");
    next_ = {Token::Type::word, name, next_.from};
    return take();
}

void Scanner::fail_expecting(const std::string& expected) const {
    if (next_.type == Token::Type::end) next_.fail("expected " + expected + ", but the expression ends here");
    next_.fail("expected " + expected + ", not " + in_quotes(next_.text) + syntax_hint(next_.text));
}

}  // namespace hearsay::loading
