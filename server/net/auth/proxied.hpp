#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// The signs that a proxy forwarded a request. A server without a secret refuses it, since it may be from anywhere.
namespace hearsay::net {

/// Whether proxies add an HTTP header of this name.
bool is_proxy_header(std::string_view name);

/// The length of the PROXY protocol header, of version 1 or 2, that starts a TCP stream. 0 when there is none, and
/// empty until enough has come to tell and to skip it.
std::optional<size_t> proxy_protocol_bytes(std::string_view stream);

/// What the client and the log are told. `sign` names what gave the proxy away.
std::string proxy_refusal(std::string_view sign);

}  // namespace hearsay::net
