#include "net/transport/address.hpp"

#include <charconv>

namespace hearsay::net {

std::optional<Address> parse_address(std::string_view text) {
    const size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || colon == 0) return std::nullopt;
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.begin() + colon + 1, text.end(), port);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return Address{std::string(host), port};
}

}  // namespace hearsay::net
