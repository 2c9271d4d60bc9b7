#pragma once

#include <algorithm>
#include <string_view>

namespace hearsay {

constexpr std::string_view zone_name_rule = "up to 63 letters, digits, '-' and '_'";

/// A name becomes part of the broker's subjects and keys, which allow little else.
constexpr bool is_zone_name(std::string_view name) {
    return !name.empty() && name.size() <= 63 && std::ranges::all_of(name, [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
    });
}

}  // namespace hearsay
