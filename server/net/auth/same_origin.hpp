#pragma once

#include <string_view>

/// A server without a secret trusts whoever can reach it, and any web page can make a browser reach for localhost.
namespace hearsay::net {

/// Whether a Host header names this machine, and not some domain that has been pointed at it. Browsers always send one.
bool names_loopback(std::string_view host);

/// Whether an Origin header is that of the server's own pages, or absent as it is from what is not a browser.
bool is_same_origin(std::string_view origin, std::string_view host);

}  // namespace hearsay::net
