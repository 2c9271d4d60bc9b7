#pragma once

#include <optional>
#include <string_view>

namespace hearsay::loading {

/// Decimal and finite, and nothing else: `010` is ten, and `.nan` is no number.
std::optional<double> parse_number(std::string_view text);

/// A number with `ms`, `s`, `min`, `h` or no unit, as seconds. Never negative.
std::optional<double> parse_time(std::string_view text);

/// `true` or `false`, in any letter case.
std::optional<bool> parse_truth(std::string_view text);

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Every byte of a character beyond ASCII counts as a letter.
constexpr bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || is_digit(letter) || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

constexpr size_t max_name_length = 128;

/// Letters, digits, `_` and `-`.
bool is_name(std::string_view text);

/// A name that can appear in an expression: it has no `-`, and does not start with a digit.
bool is_identifier(std::string_view text);

/// Whether an expression would read it as something other than a spawn name. Adding a word would break worlds.
bool is_reserved_word(std::string_view text);

}  // namespace hearsay::loading
