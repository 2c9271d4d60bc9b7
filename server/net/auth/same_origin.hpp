#pragma once

#include <string_view>

/// DNS rebinding and cross-origin checks. A server without a secret trusts whoever can reach it, and any web page can
/// make a browser connect to localhost.
namespace hearsay::net {

/// Whether a Host header is localhost or a loopback address, and not a domain that resolves to one. An empty header
/// passes, since browsers always send one.
bool names_loopback(std::string_view host);

/// Whether an Origin header matches the server's own pages, or is absent (the client is not a browser).
bool is_same_origin(std::string_view origin, std::string_view host);

}  // namespace hearsay::net
