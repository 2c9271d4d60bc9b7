#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The server includes this too, so that it and the SDK accept the same addresses. It is not installed.
namespace hearsay {

struct Address {
    std::string host;  ///< Without the brackets of an IPv6 address.
    uint16_t port = 0;
};

/// Empty for what is not HOST:PORT.
inline std::optional<Address> parse_address(std::string_view text) {
    const size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), port);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return Address{std::string(host), port};
}

}  // namespace hearsay
