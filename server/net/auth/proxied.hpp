#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// Reverse proxy detection. A server without a secret refuses forwarded requests, which may come from anywhere.
namespace hearsay::net {

/// Whether proxies add an HTTP header of this name.
bool is_proxy_header(std::string_view name);

/// The length of the PROXY protocol header (version 1 or 2) at the start of a TCP stream. 0 if there is none; nullopt
/// if more bytes are needed.
std::optional<size_t> proxy_protocol_bytes(std::string_view stream);

/// The refusal message for the client and the log. `sign` names the header that revealed the proxy.
std::string proxy_refusal(std::string_view sign);

}  // namespace hearsay::net
