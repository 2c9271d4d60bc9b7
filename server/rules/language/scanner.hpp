#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hearsay::loading {

/// An error in a byte range of an expression's text.
class ExpressionError : public std::runtime_error {
public:
    ExpressionError(size_t first, size_t end, const std::string& message)
        : std::runtime_error(message), from(first), to(end) {}

    size_t from, to;
};

struct Token {
    enum class Type : uint8_t { end, number, word, symbol };

    Type type = Type::end;
    std::string_view text;
    size_t from = 0;

    size_t to() const { return from + text.size(); }
    [[noreturn]] void fail(const std::string& message) const { throw ExpressionError(from, to(), message); }
};

/// The lexer: splits an expression's text into tokens, with one token of lookahead.
class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text), next_(scan(0)) {}

    std::string_view text() const { return text_; }
    const Token& peek() const { return next_; }
    Token peek_second() const { return scan(next_.to()); }
    size_t end_of_last() const { return end_of_last_; }

    Token take();
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void expect_end() const;

    /// The name of a kind, a concept or the like, which may have `-` in it.
    Token take_name();

    [[noreturn]] void fail_expecting(const std::string& expected) const;

private:
    Token scan(size_t from) const;

    std::string_view text_;
    Token next_;
    size_t end_of_last_ = 0;
};

}  // namespace hearsay::loading
