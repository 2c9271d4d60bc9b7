#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "core/text/diagnostic.hpp"
#include "core/text/user_text.hpp"

// What the readers of every map format share.
namespace hearsay {

std::string lower_case(std::string_view text);

/// Without white space at either end.
std::string_view trimmed(std::string_view text);

/// The number that is all of `text`.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// Throws InputError for a map with no tiles or too many. Call it before allocating them.
void check_map_size(double width, double height, const Limits& limits, const Location& where);

/// The lines of a text that are not blank, trimmed.
class NonBlankLines {
public:
    /// `start` is where the text begins. Every line is taken to be indented as far.
    NonBlankLines(std::string_view text, Location start) : rest_(text), start_(std::move(start)) {}

    std::optional<std::string_view> next();

    /// A range in the last line that `next` returned.
    Location where(size_t offset, size_t length) const;
    Location where() const { return where(0, line_.size()); }

private:
    std::string_view rest_, line_;
    Location start_;
    int lines_read_ = 0, lines_before_ = 0;
    size_t indent_ = 0;
};

}  // namespace hearsay
