#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hearsay::net {

struct Address {
    std::string host;  ///< Without the brackets of an IPv6 address.
    uint16_t port = 0;
};

/// Empty for what is not HOST:PORT.
std::optional<Address> parse_address(std::string_view text);

}  // namespace hearsay::net
