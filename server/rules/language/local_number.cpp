#include "rules/language/local_number.hpp"

#include <algorithm>

#include "rules/language/literals.hpp"

namespace hearsay::loading {
namespace {

/// Takes the digits before the decimal mark off `text`. Any groups of them have three each, after a first of up to
/// three.
std::string take_whole_part(std::string_view& text, std::string_view group_mark) {
    const auto digits_in = [](std::string_view rest) {
        return std::min(rest.find_first_not_of("0123456789"), rest.size());
    };
    std::string whole(text.substr(0, digits_in(text)));
    text.remove_prefix(whole.size());
    if (whole.empty() || whole.size() > 3 || whole.front() == '0') return whole;
    for (const std::string_view mark :
         std::initializer_list<std::string_view>{group_mark, " ", "'", "\u00A0", "\u202F", "\u2019"}) {
        if (!text.starts_with(mark)) continue;
        for (; text.starts_with(mark) && digits_in(text.substr(mark.size())) == 3; text.remove_prefix(mark.size() + 3))
            whole += text.substr(mark.size(), 3);
        break;
    }
    return whole;
}

std::optional<std::string> reading_of(std::string_view text, char decimal_mark, std::string_view group_mark) {
    std::string plain;
    for (const std::string_view minus : {"-", "\u2212"}) {
        if (!text.starts_with(minus) || !plain.empty()) continue;
        text.remove_prefix(minus.size());
        plain = "-";
    }
    plain += take_whole_part(text, group_mark);
    if (text.starts_with(decimal_mark)) {
        text.remove_prefix(1);
        plain += '.';
    }
    if (text.find_first_of(".,") != std::string_view::npos) return std::nullopt;
    plain += text;
    return parse_number(plain) || parse_time(plain) ? std::optional(plain) : std::nullopt;
}

}  // namespace

LocalNumber::LocalNumber(std::string_view text)
    : with_point(reading_of(text, '.', ",")), with_comma(reading_of(text, ',', ".")) {}

}  // namespace hearsay::loading
