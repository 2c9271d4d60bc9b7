#include "rules/language/literals.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/text/user_text.hpp"

namespace hearsay::loading {
namespace {

bool equals_in_any_case(std::string_view text, std::string_view lower_case) {
    return std::ranges::equal(text, lower_case, [](char a, char b) { return a == b || a == b - 'a' + 'A'; });
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<double> parse_time(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> milliseconds_in{
        {{"", 1000}, {"ms", 1}, {"s", 1000}, {"min", 60'000}, {"h", 3'600'000}}};
    const size_t number_end = text.find_last_of("0123456789.") + 1;
    const std::optional<double> number = parse_number(text.substr(0, number_end));
    const std::string_view unit = text.substr(std::min(text.find_first_not_of(' ', number_end), text.size()));
    if (!number || *number < 0) return std::nullopt;
    for (const auto& [name, milliseconds] : milliseconds_in) {
        const double seconds = milliseconds < 1000 ? *number / 1000 : *number * (milliseconds / 1000);
        if (equals_in_any_case(unit, name) && std::isfinite(seconds)) return seconds;
    }
    return std::nullopt;
}

std::optional<bool> parse_truth(std::string_view text) {
    if (equals_in_any_case(text, "true")) return true;
    if (equals_in_any_case(text, "false")) return false;
    return std::nullopt;
}

bool is_name(std::string_view text) {
    return !text.empty() && text.size() <= max_name_length && escaped(text) == text &&
           std::ranges::all_of(text, [](char letter) { return is_word_letter(letter) || letter == '-'; });
}

bool is_identifier(std::string_view text) {
    return is_name(text) && !is_digit(text.front()) && text.find('-') == std::string_view::npos;
}

bool is_reserved_word(std::string_view text) {
    constexpr std::array<std::string_view, 11> words{"me",  "target", "actor", "other", "home",    "route",
                                                     "and", "or",     "not",   "hour",  "progress"};
    return std::ranges::find(words, text) != words.end() || parse_truth(text).has_value();
}

}  // namespace hearsay::loading
